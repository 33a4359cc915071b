"""The patrons who brought much cash."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from service.reports.ledgers.general import ledger_report
from service.reports.report import Report
from service.reports.sheets import CURRENCY, CellType, Column, Row, Sheet, count, money, text
from service.store.books import list_tables
from service.store.database import Database
from service.store.properties import read_property

CASH_IN = Sheet(
    "cash_in",
    "Cash in by patron",
    (
        Column("gaming_day", "Gaming day", CellType.DAY),
        text("patron"),
        CURRENCY,
        money("buy_ins", "Buy-ins"),
        money("markers_repaid", "Markers repaid in cash"),
        money("cash_in"),
        count("transactions"),
        count("tables"),
    ),
)


class Aliases(StrEnum):
    """Whether a locked day gathers the ids that were one patron at its lock, or those that are now."""

    LOCKED = "locked"
    CURRENT = "current"


def cash_in(
    database: Database,
    property_id: str,
    first: date | None = None,
    last: date | None = None,
    threshold: Decimal | None = None,
    aliases: Aliases = Aliases.LOCKED,
) -> Report:
    """The threshold is in major units of each currency, since currencies are never added together."""
    with database.snapshot() as session:
        casino = read_property(session, property_id)
        limit = casino.cash_threshold if threshold is None else threshold
        setups = [cutoff.setup for cutoff in list_tables(session, property_id)]
        found = session.rows(
            "cash_in",
            property=property_id,
            current_aliases=aliases is Aliases.CURRENT,
            tables=[setup.table for setup in setups],
            currencies=[setup.currency.code for setup in setups],
            thresholds=[int(Fraction(limit) * 10**setup.currency.digits) for setup in setups],
            first=first or date.min,
            last=last or date.max,
        )
    major = {setup.currency.code: setup.currency.major for setup in setups}
    rows: list[Row] = [
        {
            "gaming_day": row.gaming_day,
            "patron": row.patron,
            "currency": row.currency,
            "buy_ins": major[row.currency](row.buy_ins),
            "markers_repaid": major[row.currency](row.cash_in - row.buy_ins),
            "cash_in": major[row.currency](row.cash_in),
            "transactions": row.transactions,
            "tables": row.tables,
        }
        for row in found
    ]
    about = f"Named patrons who brought more than {limit:,f} in cash to these tables in one gaming day."
    if aliases is Aliases.CURRENT:
        about += " Locked days too are gathered by today's aliases."
    return ledger_report(casino, CASH_IN.filled(rows), first, last, about, "An aid to reporting, not a filing.")
