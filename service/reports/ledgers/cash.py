"""The patrons who brought much cash, or took much away."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from service.books.cage.state import CageSetup
from service.books.calendar import DAY
from service.reports.days.obstacles import unfinished
from service.reports.ledgers.general import ledger_report
from service.reports.periods.fixed import Fixed
from service.reports.report import Report
from service.reports.sheets import CURRENCY, CellType, Column, Row, Sheet, count, money, text
from service.store.books import list_books
from service.store.database import Database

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
        money("booked_later", "Of which entered after the lock"),
        money("cage_in", "Of cash in, at the cage"),
        money("cash_out"),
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
    *,
    late: bool = False,
) -> Report:
    """The threshold is in major units of each currency, since currencies are never added together.

    Cash that is entered for a locked day is booked on a later one. The patron's whole gaming day is then listed
    again among the days on which it was booked, and with `late` also among its own.
    """
    first_day, last_day = first or date.min, last or date.max
    with database.snapshot() as session:
        fixed = Fixed.read(session, property_id)
        obstacles = unfinished(session, fixed.casino, first_day, last_day).obstacles

        def limit_on(day: date) -> Decimal:
            return fixed.settings_on(day).cash_threshold if threshold is None else threshold

        lowest = min(map(limit_on, [date.max, *(lock.through for lock in fixed.locks)]))
        setups = [cutoff.setup for cutoff in list_books(session, property_id)]
        cages = [setup.table for setup in setups if isinstance(setup, CageSetup)]
        found = session.rows(
            "cash_in",
            property=property_id,
            current_aliases=aliases is Aliases.CURRENT,
            tables=[setup.table for setup in setups],
            cages=cages,
            currencies=[setup.currency.code for setup in setups],
            thresholds=[int(Fraction(lowest) * 10**setup.currency.digits) for setup in setups],
            first=first_day,
            last=last_day,
            booked_by=date.max if late else last_day,
        )
    major = {setup.currency.code: setup.currency.major for setup in setups}
    rows: list[Row] = [
        {
            "gaming_day": row.gaming_day,
            "patron": row.patron,
            "currency": row.currency,
            "buy_ins": major[row.currency](row.buy_ins),
            "markers_repaid": major[row.currency](row.cash_in - row.buy_ins - row.cage_in),
            "cash_in": major[row.currency](row.cash_in),
            "transactions": row.transactions,
            "tables": row.tables,
            "booked_later": major[row.currency](row.booked_later),
            "cage_in": major[row.currency](row.cage_in),
            "cash_out": major[row.currency](row.cash_out),
        }
        for row in found
        if major[row.currency](max(row.cash_in, row.cash_out)) > limit_on(row.gaming_day)
    ]
    starts = [first_day, *(lock.through + DAY for lock in fixed.locks if first_day <= lock.through < last_day)]
    changes = "".join(
        f" From {day} it is {limit_on(day):,f}."
        for before, day in pairwise(starts)
        if limit_on(day) != limit_on(before)
    )
    about = (
        f"Named patrons who brought more than {limit_on(first_day):,f} in cash to the tables and the cage in one "
        "gaming day, or took more than that from the cage. The two are never netted."
    )
    remarks = [about + changes]
    if aliases is Aliases.CURRENT:
        remarks.append("Locked days too are gathered by today's aliases.")
    if late:
        remarks.append("Cash that was entered after a day's lock is included.")
    sheet = CASH_IN.filled(rows)
    return ledger_report(fixed, sheet, first, last, obstacles, *remarks, "An aid to reporting, not a filing.")
