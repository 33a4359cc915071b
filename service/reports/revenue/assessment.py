"""The arithmetic of tax. A month is named by its first day."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction

from service.books.calendar import add_months
from service.money import Amount, nearest
from service.reports.revenue.figures import Earnings
from service.reports.revenue.schedule import Schedule
from service.reports.revenue.taxes import Losses, Tax, TaxedPlay

Terms = tuple[tuple[str, Amount], ...]
"""What adds up to a month's base, each part with its name."""


@dataclass(frozen=True, slots=True)
class Reckoning:
    """A tax's period as it stands after one month. `loss` came from earlier periods, and is zero or negative."""

    tax: Tax
    terms: Terms
    loss: Amount = 0
    earlier_base: Amount = 0
    earlier_tax: Amount = 0

    @property
    def base(self) -> Amount:
        return sum(amount for _, amount in self.terms)

    @property
    def taxable(self) -> Amount:
        return self.loss + self.earlier_base + self.base

    def slices(self) -> Iterator[tuple[Decimal, Amount]]:
        """Each rate that is reached, and the part of what is taxable that bears it."""
        floor, taxable = 0, self.taxable
        for bracket in self.tax.brackets:
            top = taxable if bracket.up_to is None else min(bracket.up_to, taxable)
            if top > floor:
                yield bracket.rate, top - floor
                floor = top

    @property
    def due(self) -> Amount:
        """The period's tax so far. It is rounded once, so that the months add up to the period's."""
        exact = Fraction()
        for rate, amount in self.slices():
            exact += amount * Fraction(rate) / (1 + Fraction(rate) if self.tax.included else 1)
        return nearest(exact / self.tax.step) * self.tax.step

    @property
    def amount(self) -> Amount:
        return self.due - self.earlier_tax

    def next_month(self, terms: Terms) -> "Reckoning":
        return Reckoning(self.tax, terms, self.loss, self.earlier_base + self.base, self.due)

    def next_period(self, tax: Tax, terms: Terms) -> "Reckoning":
        return Reckoning(tax, terms, min(self.taxable, 0) if self.tax.losses is Losses.CARRY else 0)


@dataclass(frozen=True, slots=True)
class Charge:
    """What baccarat bears of one tax in one month: the tax on all games, less that on the others alone."""

    all_games: Reckoning
    other_games: Reckoning

    @property
    def tax(self) -> Tax:
        return self.all_games.tax

    @property
    def base(self) -> Amount:
        return self.all_games.base - self.other_games.base

    @property
    def amount(self) -> Amount:
        return self.all_games.amount - self.other_games.amount


def assess(
    schedule: Schedule, earned: Mapping[date, Earnings], other_revenue: Mapping[date, Amount], last: date
) -> dict[date, list[Charge]]:
    """Every month's charges from the first tax up to the day `last`, since each month rests on those before it."""
    months = list(_months(min((tax.starts for tax in schedule.versions), default=date.max), last))
    together, alone = (_reckon(schedule, months, own, other_revenue) for own in (earned, {}))
    return {
        month: [Charge(all_games[name], other_games[name]) for name in sorted(all_games)]
        for month, all_games, other_games in zip(months, together, alone, strict=True)
    }


def _months(month: date, last: date) -> Iterator[date]:
    while month <= last:
        yield month
        month = add_months(month, 1)


def _reckon(
    schedule: Schedule, months: Sequence[date], earned: Mapping[date, Earnings], other_revenue: Mapping[date, Amount]
) -> Iterator[dict[str, Reckoning]]:
    before: dict[str, Reckoning] = {}
    for month in months:
        now: dict[str, Reckoning] = {}
        for tax in schedule.in_month(month):
            taken_first = [now[name] for name in tax.net_of if name in now]
            terms = tuple(_terms(tax, earned.get(month, Earnings()), other_revenue.get(month, 0), taken_first))
            if tax.id not in before:
                now[tax.id] = Reckoning(tax, terms)
            elif tax.starts < month and tax.period.months_gone(month, schedule.calendar):
                now[tax.id] = before[tax.id].next_month(terms)
            else:
                now[tax.id] = before[tax.id].next_period(tax, terms)
        yield now
        before = now


def _terms(tax: Tax, earned: Earnings, other: Amount, taken_first: Iterable[Reckoning]) -> Iterator[tuple[str, Amount]]:
    match tax.play:
        case TaxedPlay.ALL:
            yield "gross revenue", earned.gross_revenue
        case TaxedPlay.ROLLING:
            yield "rolling win", earned.rolling_win
        case TaxedPlay.NON_ROLLING:
            yield "non-rolling gross revenue", earned.gross_revenue - earned.rolling_win
    for sign, adjustments in ((1, tax.add), (-1, tax.less)):
        for name in adjustments:
            yield name.replace("_", " "), sign * getattr(earned, name)
    if tax.play is not TaxedPlay.ROLLING:  # Other games have no rolling chips, as far as these books know.
        yield "other games", other
    for reckoning in taken_first:
        yield f"tax {reckoning.tax.id}", -reckoning.amount
