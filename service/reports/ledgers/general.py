"""The lines that leave for the general ledger."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum

from service.books.accounts import Account
from service.reports.days.obstacles import unfinished
from service.reports.finality import Obstacle
from service.reports.periods.fixed import Fixed
from service.reports.report import LedgerHeading, Report, Status
from service.reports.sheets import CURRENCY, DAY_COLUMN, Row, Sheet, money, text
from service.store.books import list_books
from service.store.database import Database
from service.store.properties import Property

GENERAL_LEDGER = Sheet(
    "general_ledger",
    "General ledger",
    (DAY_COLUMN, CURRENCY, text("account"), text("code"), money("debit"), money("credit")),
)


class Codes(StrEnum):
    LOCKED = "locked"
    CURRENT = "current"


def ledger_report(
    fixed: Fixed, sheet: Sheet, first: date | None, last: date | None, obstacles: Sequence[Obstacle], *remarks: str
) -> Report:
    end = last or date.max
    heading = LedgerHeading(
        property=fixed.casino.id,
        property_name=fixed.settings_on(end).name,
        period=" ".join([f"from {first}"] * bool(first) + [f"to {last}"] * bool(last)) or "all days",
        status=Status.LOCKED if fixed.casino.is_locked(end) else Status.OPEN,
        remarks=remarks,
    )
    return Report(sheet.title, heading, [sheet], obstacles, fixed.dated(end))


def general_ledger(
    database: Database,
    property_id: str,
    first: date | None = None,
    last: date | None = None,
    codes: Codes = Codes.LOCKED,
) -> Report:
    """One line for each account that a day changed. Each day balances in each currency."""
    with database.snapshot() as session:
        fixed = Fixed.read(session, property_id)
        casino = fixed.casino
        obstacles = unfinished(session, casino, first or date.min, last or date.max).obstacles
        setups = [cutoff.setup for cutoff in list_books(session, property_id)]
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
            "code": (casino if codes is Codes.CURRENT else fixed.settings_on(day)).account_codes.get(account),
            "debit": major[currency](max(amount, 0)),
            "credit": major[currency](max(-amount, 0)),
        }
        for day, currency, account, amount in found
    ]
    remarks = [_locked_days(casino, last or date.max)]
    if codes is Codes.CURRENT:
        remarks.append("The codes are today's, also on locked days.")
    return ledger_report(fixed, GENERAL_LEDGER.filled(rows), first, last, obstacles, *remarks)


def _locked_days(casino: Property, last: date) -> str:
    if casino.is_locked(last):
        return "These days are locked."
    locked = f"Days up to {casino.locked_through} are locked." if casino.locked_through else "No day is locked."
    return f"{locked} Lines of open days may still change."
