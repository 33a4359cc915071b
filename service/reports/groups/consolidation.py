"""A group's figures: each property's month is translated once, and all the rest is sums of those."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from service.books.calendar import Period
from service.money import Currency
from service.refusals import Conflict
from service.reports.finality import some_of
from service.reports.groups.group import PAR, Group, Rate, Rates
from service.reports.groups.translation import needs_rate, translated
from service.reports.periods.months import Months
from service.reports.periods.results import NOTHING, PeriodResults
from service.reports.periods.trade import BUDGET, CURRENT, Month, Trade, periods_compared


@dataclass(frozen=True, slots=True, order=True)
class MissingRate:
    month: str
    currency: str

    def __str__(self) -> str:
        return f"{self.currency} in {self.month}"


def rate_missing(group: Group, missing: Sequence[MissingRate]) -> Conflict:
    return Conflict(
        "rate_missing",
        f"There are figures but no rate into {group.currency.code} for {some_of(missing)}. "
        f"Finance enters each with a POST to /v1/groups/{group.id}/rates.",
        missing_rates=[{"month": each.month, "currency": each.currency} for each in missing],
    )


@dataclass(frozen=True, slots=True)
class TranslatedMonth:
    """One property's month in one `source` currency, translated. Only a month with no amounts has no `rate`."""

    property: str
    month: Period
    source: Currency
    rate: Rate | None
    figures: Month


@dataclass(frozen=True, slots=True)
class Consolidation:
    """`members` has the months of each property."""

    group: Group
    rates: Rates
    members: Mapping[str, Months]

    def missing_rates(self, period: Period | None = None) -> list[MissingRate]:
        """Those that the period's report has a use for, with all that it is set against. With no period, all."""
        if period:
            compared = periods_compared(self.group.calendar, period).items()
            return sorted({each for basis, span in compared for each in self._missing(basis, span)})
        return self._without_rates(
            (Period.month_of(month), currency, results)
            for months in self.members.values()
            for figures in (months.booked, months.loaded, months.budget)
            for (month, currency), results in figures.items()
        )

    def lines(self, period: Period, basis: str = CURRENT) -> list[TranslatedMonth]:
        """By property, then by month."""
        if missing := self._missing(basis, period):
            raise rate_missing(self.group, missing)
        lines = []
        for member, month, source, figures in self._untranslated(basis, period):
            if rate := self._rate(month, source):
                figures = replace(figures, results=translated(figures.results, source, self.group.currency, rate))
            lines.append(TranslatedMonth(member, month, source, rate, figures))
        return lines

    def by_property(self, period: Period) -> dict[str, PeriodResults]:
        months = _by_property(self.lines(period))
        return {
            member: PeriodResults.over_months([each.results for each in months[member]] or [NOTHING])
            for member in self.group.properties
        }

    def total(self, period: Period) -> PeriodResults:
        return PeriodResults.total(list(self.by_property(period).values()))

    def trades(self, period: Period) -> dict[str, Trade]:
        """By basis. An earlier period or a budget that lacks a rate has no figures, rather than only some."""
        trades = {}
        for basis, span in periods_compared(self.group.calendar, period).items():
            lacking = basis != CURRENT and self._missing(basis, span)
            lines = [] if lacking else self.lines(span, basis)
            if lines or lacking or basis != BUDGET:
                months = [month for own in _by_property(lines).values() for month in own]
                trades[basis] = Trade.of(basis, span, months, len(self.group.properties))
        return trades

    def _untranslated(self, basis: str, period: Period) -> Iterator[tuple[str, Period, Currency, Month]]:
        months = period.months()
        for member in self.group.properties:
            own = self.members[member]
            currencies = own.currencies() or [self.group.currency]
            for month in months:
                for currency in currencies:
                    if figures := own.month(basis, month, currency):
                        yield member, month, currency, figures

    def _missing(self, basis: str, period: Period) -> list[MissingRate]:
        found = self._untranslated(basis, period)
        return self._without_rates((month, currency, figures.results) for _, month, currency, figures in found)

    def _without_rates(self, found: Iterable[tuple[Period, Currency, PeriodResults]]) -> list[MissingRate]:
        lacking = {
            MissingRate(month.name, currency.code)
            for month, currency, results in found
            if needs_rate(results) and not self._rate(month, currency)
        }
        return sorted(lacking)

    def _rate(self, month: Period, currency: Currency) -> Rate | None:
        return PAR if currency.code == self.group.currency.code else self.rates.get((month.first, currency.code))


def _by_property(lines: Iterable[TranslatedMonth]) -> dict[str, list[Month]]:
    """A property's currencies are added up, and its days counted once."""
    parts = defaultdict(list)
    for line in lines:
        parts[line.property, line.month].append(line.figures)
    months = defaultdict(list)
    for (member, _), own in parts.items():
        loaded = max(each.days_loaded for each in own)
        closed = 0 if loaded else max(each.days_closed for each in own)
        months[member].append(Month(PeriodResults.total([each.results for each in own]), closed, loaded))
    return months
