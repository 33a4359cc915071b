"""The lines that leave for the general ledger."""

from datetime import date

from service.books.accounts import Account
from service.reports.report import LedgerHeading, Report
from service.reports.sheets import CURRENCY, DAY_COLUMN, Row, Sheet, money, text
from service.store.books import list_tables
from service.store.database import Database
from service.store.properties import Property, read_property

GENERAL_LEDGER = Sheet(
    "general_ledger",
    "General ledger",
    (DAY_COLUMN, CURRENCY, text("account"), text("code"), money("debit"), money("credit")),
)


def ledger_report(casino: Property, sheet: Sheet, first: date | None, last: date | None, *remarks: str) -> Report:
    period = " ".join([f"from {first}"] * bool(first) + [f"to {last}"] * bool(last)) or "all days"
    heading = LedgerHeading(property=casino.id, property_name=casino.name, period=period, remarks=remarks)
    return Report(sheet.title, heading, [sheet])


def general_ledger(database: Database, property_id: str, first: date | None = None, last: date | None = None) -> Report:
    """One line for each account that a day changed. Each day balances in each currency."""
    with database.snapshot() as session:
        casino = read_property(session, property_id)
        setups = [cutoff.setup for cutoff in list_tables(session, property_id)]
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
            "code": casino.account_codes.get(account),
            "debit": major[currency](max(amount, 0)),
            "credit": major[currency](max(-amount, 0)),
        }
        for day, currency, account, amount in found
    ]
    locked = f"Days up to {casino.locked_through} are locked." if casino.locked_through else "No day is locked."
    return ledger_report(
        casino, GENERAL_LEDGER.filled(rows), first, last, locked, "Lines of open days may still change."
    )
