"""Every account's opening balance, debits, credits and closing balance. A debit balance is positive."""

from datetime import date

from service.books.accounts import Account
from service.reports.sheets import Column, Kind, Row, Sheet, text
from service.reports.summing import bounds
from service.store.database import Database
from service.store.properties import read_property
from service.store.tables import list_tables

_AMOUNTS = ("opening", "debit", "credit", "closing")
COLUMNS = (
    text("currency"),
    text("table"),
    text("account"),
    *(Column(name, name.capitalize(), Kind.MONEY) for name in _AMOUNTS),
)


def trial_balance(database: Database, property_id: str, first: date | None, last: date | None) -> Sheet:
    with database.session() as session:
        read_property(session, property_id)
        covers = list_tables(session, property_id)
        found = session.rows("trial_balance", first=first or date.min, last=last or date.max, **bounds(covers))
    sums = {(row.table_id, row.account): row for row in found if row.opening or row.debit or row.credit}
    rows: list[Row] = []
    for setup in sorted((cover.setup for cover in covers), key=lambda setup: setup.currency.code):
        for account in Account:
            if row := sums.get((setup.table, account)):
                amounts = (row.opening, row.debit, row.credit, row.opening + row.debit - row.credit)
                place = {"currency": setup.currency.code, "table": setup.table, "account": account.value}
                rows.append({**place, **dict(zip(_AMOUNTS, map(setup.currency.major, amounts), strict=True))})
    return Sheet("trial_balance", "Trial balance", COLUMNS, rows)
