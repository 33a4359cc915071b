"""What leaves the tables for other books: the general ledger's lines, and the patrons who brought much cash."""

from datetime import date
from decimal import Decimal
from fractions import Fraction

from service.books.accounts import Account
from service.reports.report import LedgerHeading, Report
from service.reports.sheets import CURRENCY, DAY_COLUMN, Column, Kind, Row, Sheet, count, money, text
from service.store.database import Database
from service.store.properties import Property, read_property
from service.store.tables import list_tables

GENERAL_LEDGER = Sheet(
    "general_ledger",
    "General ledger",
    (DAY_COLUMN, CURRENCY, text("account"), text("code"), money("debit"), money("credit")),
)
CASH_IN = Sheet(
    "cash_in",
    "Cash in by patron",
    (
        Column("gaming_day", "Gaming day", Kind.DAY),
        text("patron"),
        CURRENCY,
        money("buy_ins", "Buy-ins"),
        money("markers_repaid", "Markers repaid in cash"),
        money("cash_in"),
        count("transactions"),
        count("tables"),
    ),
)


def ledger_report(home: Property, sheet: Sheet, first: date | None, last: date | None, *remarks: str) -> Report:
    period = " ".join([f"from {first}"] * bool(first) + [f"to {last}"] * bool(last)) or "all days"
    heading = LedgerHeading(property=home.id, property_name=home.name, period=period, remarks=remarks)
    return Report(sheet.title, heading, [sheet])


def general_ledger(database: Database, property_id: str, first: date | None = None, last: date | None = None) -> Report:
    """One line for each account that a day changed. Each day balances in each currency."""
    with database.snapshot() as session:
        home = read_property(session, property_id)
        setups = [cover.setup for cover in list_tables(session, property_id)]
        found = session.rows(
            "general_ledger",
            tables=[setup.table for setup in setups],
            currencies=[setup.currency.code for setup in setups],
            first=first or date.min,
            last=last or date.max,
        )
    major = {setup.currency.code: setup.currency.major for setup in setups}
    found.sort(key=lambda row: (row.booked_day, row.currency, list(Account).index(row.account)))
    rows: list[Row] = [
        {
            "day": day,
            "currency": currency,
            "account": account,
            "code": home.account_codes.get(account),
            "debit": major[currency](max(amount, 0)),
            "credit": major[currency](max(-amount, 0)),
        }
        for day, currency, account, amount in found
    ]
    locked = f"Days up to {home.locked_through} are locked." if home.locked_through else "No day is locked."
    return ledger_report(home, GENERAL_LEDGER.filled(rows), first, last, locked, "Lines of open days may still change.")


def cash_in(
    database: Database,
    property_id: str,
    first: date | None = None,
    last: date | None = None,
    threshold: Decimal | None = None,
) -> Report:
    """The threshold is in major units of each currency, since currencies are never added together."""
    with database.snapshot() as session:
        home = read_property(session, property_id)
        limit = home.cash_threshold if threshold is None else threshold
        setups = [cover.setup for cover in list_tables(session, property_id)]
        found = session.rows(
            "cash_in",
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
    return ledger_report(home, CASH_IN.filled(rows), first, last, about, "An aid to reporting, not a filing.")
