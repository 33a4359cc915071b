"""A group of properties, and the rates at which their figures come into its currency."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum

from service.books.calendar import Calendar, Period
from service.books.format.documents import from_document
from service.money import Currency
from service.reports.finance.settings import Setting, in_force

RATE = "rate"
"""Their sort of setting, whose key is the currency's code."""


@dataclass(frozen=True, slots=True)
class Group:
    """It never changes."""

    id: str
    name: str
    currency: Currency
    properties: tuple[str, ...]
    fiscal_year_starts: int
    created_at: datetime
    created_by: str

    @property
    def calendar(self) -> Calendar:
        """Only for naming periods. Each property keeps its own gaming day."""
        return Calendar("UTC", time(), self.fiscal_year_starts)


class PeriodLength(Enum):
    """How long a report's period is, in months."""

    MONTH = 1
    QUARTER = 3
    YEAR = 12

    def period(self, calendar: Calendar, name: str) -> Period:
        return {
            PeriodLength.MONTH: Period.month,
            PeriodLength.QUARTER: calendar.quarter,
            PeriodLength.YEAR: calendar.year,
        }[self](name)


@dataclass(frozen=True, slots=True)
class Rate:
    """So much of the group's currency for one unit of another."""

    average: Decimal
    closing: Decimal


PAR = Rate(Decimal(1), Decimal(1))

Rates = dict[tuple[date, str], Rate]
"""By a month's first day and a currency's code."""


def rates_in(settings: Iterable[Setting]) -> Rates:
    standing = in_force(settings, RATE)
    return {(Period.month(each.month).first, each.key): from_document(each.value, Rate) for each in standing}
