"""A period's trade, and the earlier periods and the budget that it is set against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from service.books.calendar import Calendar, Period, add_months
from service.money import Currency
from service.reports.periods.results import Results

CURRENT, PREVIOUS, YEAR_EARLIER, BUDGET = "current", "previous_quarter", "year_earlier", "budget"


class Coverage(StrEnum):
    FULL = "full"
    PARTIAL = "partial"
    LOADED = "loaded"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Month:
    """One property's month in one currency: the sum of its closed days, or else figures that finance loaded."""

    results: Results
    days_closed: int = 0
    days_loaded: int = 0


@dataclass(frozen=True, slots=True)
class Trade:
    period: Period
    results: Results
    coverage: Coverage
    days_closed: int
    days_loaded: int

    @classmethod
    def of(cls, basis: str, period: Period, months: Sequence[Month]) -> Self:
        closed, loaded = sum(each.days_closed for each in months), sum(each.days_loaded for each in months)
        if loaded and basis != BUDGET:
            coverage = Coverage.LOADED
        elif covered := closed + loaded:
            coverage = Coverage.FULL if covered == period.days else Coverage.PARTIAL
        else:
            coverage = Coverage.NONE
        return cls(period, Results.over_months([each.results for each in months]), coverage, closed, loaded)

    @property
    def days_covered(self) -> int:
        return self.days_closed + self.days_loaded

    @property
    def is_whole(self) -> bool:
        return self.days_covered == self.period.days


Trades = Mapping[Currency, Mapping[str, Trade]]
"""By currency, then by basis."""


def earlier_periods(calendar: Calendar, period: Period) -> dict[str, Period]:
    """By basis, what a month, a quarter or a year is set against."""
    year_ago = add_months(period.first, -12)
    match len(period.months()):
        case 1:
            previous = Period.month_of(add_months(period.first, -1))
            return {"previous_month": previous, YEAR_EARLIER: Period.month_of(year_ago)}
        case 3:
            previous = calendar.quarter_of(add_months(period.first, -3))
            return {PREVIOUS: previous, YEAR_EARLIER: calendar.quarter_of(year_ago)}
        case _:
            return {YEAR_EARLIER: calendar.year_of(year_ago)}
