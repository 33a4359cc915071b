"""Every account's opening balance, debits, credits and closing balance. A debit balance is positive."""

from datetime import date, datetime

from service.books.accounts import Account
from service.reports.days.as_of import cutoffs_as_of
from service.reports.days.summing import bounds
from service.reports.ledgers.general import ledger_report
from service.reports.report import Report, as_known
from service.reports.sheets import CURRENCY, Row, Sheet, money, text
from service.store.database import Database
from service.store.properties import read_property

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
    with database.session() as session:
        casino = read_property(session, property_id)
        cutoffs = cutoffs_as_of(session, property_id, as_of)
        found = session.rows("trial_balance", first=first or date.min, last=last or date.max, **bounds(cutoffs))
    sums = {(row.table_id, row.account): row for row in found if row.opening or row.debit or row.credit}
    rows: list[Row] = []
    for setup in sorted((cutoff.setup for cutoff in cutoffs), key=lambda setup: setup.currency.code):
        for account in Account:
            if row := sums.get((setup.table, account)):
                amounts = (row.opening, row.debit, row.credit, row.opening + row.debit - row.credit)
                place = {"currency": setup.currency.code, "table": setup.table, "account": account.value}
                rows.append({**place, **dict(zip(_AMOUNTS, map(setup.currency.major, amounts), strict=True))})
    remarks = ["A debit balance is positive.", *as_known(as_of)]
    return ledger_report(casino, TRIAL_BALANCE.filled(rows), first, last, *remarks)
