"""A property's revenue and tax, month by month. Reports, ledgers, locks and the verifier all take theirs from here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from service.books.calendar import Calendar
from service.money import Currency
from service.reports.figures import Figures
from service.reports.finance.settings import Setting
from service.reports.revenue.assessment import Charge, assess
from service.reports.revenue.figures import Earnings, Revenue
from service.reports.revenue.schedule import Schedule
from service.reports.revenue.taxes import other_revenue_in, taxes_in


class Earned(dict[tuple[date, Currency], Earnings]):
    """By month, named by its first day, and currency."""

    @classmethod
    def total(cls, parts: Iterable["Earned"]) -> Self:
        total = cls()
        for part in parts:
            for (month, currency), earnings in part.items():
                total.add(month, currency, earnings)
        return total

    def within(self, first: date, last: date) -> "Earned":
        return Earned({place: earnings for place, earnings in self.items() if first <= place[0] <= last})

    def add(self, day: date, currency: Currency, earnings: Earnings) -> None:
        place = day.replace(day=1), currency
        self[place] = self.get(place, Earnings()) + earnings

    def add_totals(self, day: date, totals: Mapping[Currency, Figures]) -> None:
        for currency, figures in totals.items():
            self.add(day, currency, Earnings.of_play(figures))


@dataclass(frozen=True, slots=True)
class MonthRevenue:
    """`month` is its first day."""

    month: date
    currency: Currency
    earnings: Earnings
    charges: Sequence[Charge]

    @property
    def name(self) -> str:
        return f"{self.month:%Y-%m}"

    @property
    def revenue(self) -> Revenue:
        return Revenue.of(self.earnings, sum(charge.amount for charge in self.charges))


def months_of(earned: Earned, settings: Sequence[Setting], calendar: Calendar, last: date) -> list[MonthRevenue]:
    """Each month up to the day `last` that has books or bears tax, by month and then by currency.

    `earned` must reach back to the first month of any tax.
    """
    taxes, others = taxes_in(settings), other_revenue_in(settings)
    found = []
    for currency in {currency for _, currency in earned}:
        own = {month: each for (month, of), each in earned.items() if of == currency and month <= last}
        schedule = Schedule((tax for tax in taxes if tax.currency == currency), calendar)
        other = {each.month: each.amount for each in others if each.currency == currency}
        charges = assess(schedule, own, other, last)
        taxed = {month for month, each in charges.items() if any(charge.amount for charge in each)}
        found += [
            MonthRevenue(month, currency, own.get(month, Earnings()), charges.get(month, ()))
            for month in {*own, *taxed}
        ]
    return sorted(found, key=lambda each: (each.month, each.currency.code))


def by_currency(months: Iterable[MonthRevenue]) -> dict[Currency, list[MonthRevenue]]:
    grouped = defaultdict(list)
    for each in months:
        grouped[each.currency].append(each)
    return {currency: grouped[currency] for currency in sorted(grouped, key=lambda currency: currency.code)}
