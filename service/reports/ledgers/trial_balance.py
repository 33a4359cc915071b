"""Every account's opening balance, debits, credits and closing balance. A debit balance is positive."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from service.books.accounts import Account
from service.books.book import Setup
from service.reports.days.as_of import as_they_were
from service.reports.days.obstacles import unfinished
from service.reports.days.summing import bounds
from service.reports.finality import SUPERSEDED, Pending
from service.reports.ledgers.general import ledger_report
from service.reports.periods.fixed import Fixed
from service.reports.report import Report, as_known
from service.reports.sheets import CURRENCY, Row, Sheet, money, text
from service.store.books import Cutoff, list_books
from service.store.database import Database, Session

_AMOUNTS = ("opening", "debit", "credit", "closing")
TRIAL_BALANCE = Sheet(
    "trial_balance", "Trial balance", (CURRENCY, text("table"), text("account"), *map(money, _AMOUNTS))
)


def trial_balance(
    database: Database,
    property_id: str,
    first: date | None = None,
    last: date | None = None,
    as_of: datetime | None = None,
) -> Report:
    first_day, last_day = first or date.min, last or date.max
    with database.snapshot() as session:
        fixed = Fixed.read(session, property_id)
        cutoffs = as_they_were(session, list_books(session, property_id), as_of)
        sums = _sums(session, cutoffs, first_day, last_day)
        # The opening balances rest on every earlier day.
        obstacles = unfinished(session, fixed.casino, date.min, last_day).obstacles
        if as_of and sums != _sums(session, list_books(session, property_id), first_day, last_day):
            obstacles = (SUPERSEDED, *(each for each in obstacles if each.pending is not Pending.STALE))
    rows: list[Row] = []
    for setup in sorted((cutoff.setup for cutoff in cutoffs), key=lambda setup: setup.currency.code):
        for account in Account:
            if row := sums.get((setup.table, account)):
                amounts = (row.opening, row.debit, row.credit, row.opening + row.debit - row.credit)
                place = {"currency": setup.currency.code, "table": setup.table, "account": account.value}
                rows.append({**place, **dict(zip(_AMOUNTS, map(setup.currency.major, amounts), strict=True))})
    remarks = ["A debit balance is positive.", *as_known(as_of)]
    return ledger_report(fixed, TRIAL_BALANCE.filled(rows), first, last, obstacles, *remarks)


def _sums(session: Session, cutoffs: Sequence[Cutoff[Setup]], first: date, last: date) -> dict[tuple[str, str], Any]:
    found = session.rows("trial_balance", first=first, last=last, **bounds(cutoffs))
    return {(row.table_id, row.account): row for row in found if row.opening or row.debit or row.credit}
