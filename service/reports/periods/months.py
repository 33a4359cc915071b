"""A property's closed days, gathered into months."""

from collections import defaultdict
from collections.abc import Sequence

from service.books.calendar import Period
from service.money import Currency
from service.reports.days.revision import DayTotals
from service.reports.figures import Figures, over_days
from service.reports.periods.results import Results
from service.reports.periods.trade import Month

Months = dict[Currency, dict[str, Month]]
"""By currency, then by the month's name."""


def closed_months(days: Sequence[DayTotals], currencies: Sequence[Currency]) -> Months:
    """A month with no closed day is left out."""
    by_month = defaultdict(list)
    for each in days:
        by_month[Period.month_of(each.day).name].append(each)

    def month(own: Sequence[DayTotals], currency: Currency) -> Month:
        return Month(Results.of(over_days([each.totals.get(currency, Figures()) for each in own])), len(own))

    return {currency: {name: month(own, currency) for name, own in by_month.items()} for currency in currencies}
