"""The lines that leave for the general ledger."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from service.books.accounts import Account
from service.books.book import Setup
from service.books.calendar import Period
from service.money import Amount, Currency
from service.reports.finality import Obstacle
from service.reports.finance.stored import read_settings
from service.reports.periods.fixed import Fixed
from service.reports.report import LedgerHeading, Report, Status
from service.reports.revenue.reading import revenue_by_month
from service.reports.revenue.standing import unfinished_with_tax
from service.reports.revenue.taxes import TAX
from service.reports.sheets import CURRENCY, DAY_COLUMN, Row, Sheet, money, text
from service.store.books import list_books, list_tables
from service.store.database import Database, Session
from service.store.placings import read_placings
from service.store.properties import Property

GENERAL_LEDGER = Sheet(
    "general_ledger",
    "General ledger",
    (DAY_COLUMN, CURRENCY, text("account"), text("code"), money("debit"), money("credit")),
)
_ACCOUNTS = {account: place for place, account in enumerate(Account)}


class Codes(StrEnum):
    LOCKED = "locked"
    CURRENT = "current"


class CostCentre(StrEnum):
    PIT = "pit"
    TABLE = "table"
    GAME = "game"


class _LedgerLine(NamedTuple):
    day: date
    currency: Currency
    centre: str | None
    account: Account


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
    by: CostCentre | None = None,
) -> Report:
    """One line for each account that a day changed. Each day balances in each currency, and in each cost centre."""
    with database.snapshot() as session:
        fixed = Fixed.read(session, property_id)
        casino = fixed.casino
        obstacles = unfinished_with_tax(session, casino, first or date.min, last or date.max).obstacles
        amounts = _posted(session, property_id, first or date.min, last or date.max, by)
        amounts.update(_taxes(session, casino, first or date.min, last or date.max))
    rows: list[Row] = [
        {
            "day": line.day,
            "currency": line.currency.code,
            "account": line.account.value,
            "code": (casino if codes is Codes.CURRENT else fixed.settings_on(line.day)).account_codes.get(line.account),
            "debit": line.currency.major(max(amount, 0)),
            "credit": line.currency.major(max(-amount, 0)),
            **({by.value: line.centre} if by else {}),
        }
        for line in sorted(amounts, key=_in_order)
        if (amount := amounts[line])
    ]
    sheet = replace(GENERAL_LEDGER, columns=(*GENERAL_LEDGER.columns, text(by.value))) if by else GENERAL_LEDGER
    remarks = [_locked_days(casino, last or date.max)]
    if codes is Codes.CURRENT:
        remarks.append("The codes are today's, also on locked days.")
    return ledger_report(fixed, sheet.filled(rows), first, last, obstacles, *remarks)


def _posted(
    session: Session, property_id: str, first: date, last: date, by: CostCentre | None
) -> dict[_LedgerLine, Amount]:
    setups = {cutoff.setup.table: cutoff.setup for cutoff in list_books(session, property_id)}
    placings = read_placings(session, list_tables(session, property_id)) if by is CostCentre.PIT else {}

    def centre(setup: Setup, day: date) -> str | None:
        if by is CostCentre.TABLE:
            return setup.table
        if by is CostCentre.PIT:
            return placings[setup.table].pit_on(day) if setup.table in placings else None
        return setup.game.value if by and setup.game else None

    # The database adds up the books whose lines always go together, each under the id of one of them.
    alike = {
        name: (setup.currency, name if by is CostCentre.PIT else centre(setup, first)) for name, setup in setups.items()
    }
    leaders = {likeness: name for name, likeness in alike.items()}
    groups = [leaders[likeness] for likeness in alike.values()]
    amounts: dict[_LedgerLine, Amount] = defaultdict(int)
    for row in session.stream("general_ledger", tables=list(setups), leaders=groups, first=first, last=last):
        setup = setups[row.leader]
        amounts[_LedgerLine(row.booked_day, setup.currency, centre(setup, row.booked_day), Account(row.account))] += (
            row.amount
        )
    return amounts


def _taxes(session: Session, casino: Property, first: date, last: date) -> Iterator[tuple[_LedgerLine, Amount]]:
    """A month's tax is on its last day. It is of all the play together, and so of no cost centre."""
    months = Period("", first.replace(day=1), last)
    for each in revenue_by_month(session, casino, months) if read_settings(session, casino.id, TAX, limit=1) else ():
        if (day := Period.month_of(each.month).last) <= last:
            yield _LedgerLine(day, each.currency, None, Account.GAMING_TAX), each.revenue.gaming_tax
            yield _LedgerLine(day, each.currency, None, Account.TAX_PAYABLE), -each.revenue.gaming_tax


def _in_order(line: _LedgerLine) -> tuple[object, ...]:
    return line.day, line.currency.code, line.centre is None, line.centre, _ACCOUNTS[line.account]


def _locked_days(casino: Property, last: date) -> str:
    if casino.is_locked(last):
        return "These days are locked."
    locked = f"Days up to {casino.locked_through} are locked." if casino.locked_through else "No day is locked."
    return f"{locked} Lines of open days may still change."
