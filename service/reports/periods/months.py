"""A property's figures month by month: from its closed days, from earlier books, and from its budget."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from service.books.calendar import Period
from service.money import Currency
from service.reports.days.revision import DayTotals
from service.reports.figures import Figures, over_days
from service.reports.finance.comparatives import Comparative, ComparativeBasis
from service.reports.periods.results import NOTHING, PeriodResults
from service.reports.periods.trade import BUDGET, CURRENT, Month
from service.reports.revenue.figures import Revenue
from service.reports.revenue.months import MonthRevenue

Place = tuple[date, Currency]
"""A month is named by its first day."""


@dataclass(frozen=True, slots=True)
class Months:
    """`days_closed` has only the months with a closed day, and `booked` only the currencies that those days have."""

    days_closed: Mapping[date, int]
    booked: Mapping[Place, PeriodResults]
    loaded: Mapping[Place, PeriodResults]
    budget: Mapping[Place, PeriodResults]

    @classmethod
    def gather(
        cls, days: Sequence[DayTotals], revenue: Iterable[MonthRevenue], comparatives: Iterable[Comparative]
    ) -> Self:
        by_month = defaultdict(list)
        for day in days:
            by_month[day.day.replace(day=1)].append(day.totals)
        earned = {(each.month, each.currency): each.revenue for each in revenue}
        played = {(day.day.replace(day=1), currency) for day in days for currency in day.totals}
        booked = {
            (month, currency): PeriodResults.of(
                over_days([totals.get(currency, Figures()) for totals in by_month.get(month, ())]),
                earned.get((month, currency), Revenue()),
            )
            for month, currency in {*played, *earned}
        }
        in_books = {month for (month, _), results in booked.items() if any(results.known.values())}
        loaded, budget = {}, {}
        for each in comparatives:
            if each.basis is ComparativeBasis.BUDGET:
                budget[each.month, each.currency] = PeriodResults(each.figures)
            elif each.month not in in_books:  # Its hands may have been imported since.
                loaded[each.month, each.currency] = PeriodResults(each.figures)
        return cls({month: len(own) for month, own in by_month.items()}, booked, loaded, budget)

    def currencies(self, period: Period | None = None) -> list[Currency]:
        """Those of the period's books and budget, or else all."""
        places = [*self.booked, *self.budget, *(() if period else self.loaded)]
        found = {currency for month, currency in places if not period or period.first <= month <= period.last}
        return sorted(found, key=lambda currency: currency.code)

    def month(self, basis: str, month: Period, currency: Currency) -> Month | None:
        """A period's own figures come from the books alone, so that they agree with its other sections."""
        place, closed = (month.first, currency), self.days_closed.get(month.first, 0)
        given = self.budget if basis == BUDGET else {} if basis == CURRENT else self.loaded
        if place in given:
            return Month(given[place], days_loaded=month.days)
        if basis != BUDGET and (closed or place in self.booked):
            return Month(self.booked.get(place, NOTHING), closed)
        return None
