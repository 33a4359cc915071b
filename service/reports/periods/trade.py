"""A period's trade, and the earlier periods and the budget that it is set against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from service.books.calendar import Calendar, Period, add_months
from service.money import Currency
from service.reports.periods.results import PeriodResults

CURRENT, PREVIOUS, YEAR_EARLIER, BUDGET = "current", "previous_quarter", "year_earlier", "budget"


class Coverage(StrEnum):
    FULL = "full"
    PARTIAL = "partial"
    LOADED = "loaded"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Month:
    """A month in one currency: the sum of its closed days, or else figures that finance loaded."""

    results: PeriodResults
    days_closed: int = 0
    days_loaded: int = 0


@dataclass(frozen=True, slots=True)
class Trade:
    """In a group's, the days of all its properties are added up."""

    period: Period
    results: PeriodResults
    coverage: Coverage
    days_closed: int
    days_loaded: int
    days: int

    @classmethod
    def of(cls, basis: str, period: Period, months: Sequence[Month], properties: int = 1) -> Self:
        days = period.days * properties
        closed, loaded = sum(each.days_closed for each in months), sum(each.days_loaded for each in months)
        if loaded and basis != BUDGET:
            coverage = Coverage.LOADED
        elif covered := closed + loaded:
            coverage = Coverage.FULL if covered == days else Coverage.PARTIAL
        else:
            coverage = Coverage.NONE
        return cls(period, PeriodResults.over_months([each.results for each in months]), coverage, closed, loaded, days)

    @property
    def days_covered(self) -> int:
        return self.days_closed + self.days_loaded

    @property
    def is_whole(self) -> bool:
        return self.days_covered == self.days


Trades = Mapping[Currency, Mapping[str, Trade]]
"""By currency, then by basis."""


def periods_compared(calendar: Calendar, period: Period) -> dict[str, Period]:
    """By basis: a month, a quarter or a year, and what it is set against."""
    year_ago = add_months(period.first, -12)
    match len(period.months()):
        case 1:
            previous = Period.month_of(add_months(period.first, -1))
            earlier = {"previous_month": previous, YEAR_EARLIER: Period.month_of(year_ago)}
        case 3:
            previous = calendar.quarter_of(add_months(period.first, -3))
            earlier = {PREVIOUS: previous, YEAR_EARLIER: calendar.quarter_of(year_ago)}
        case _:
            earlier = {YEAR_EARLIER: calendar.year_of(year_ago)}
    return {CURRENT: period, **earlier, BUDGET: period}


def since_a_year_before(period: Period) -> Period:
    """All the days that a period's report rests on."""
    return Period(period.name, add_months(period.first, -12), period.last)
