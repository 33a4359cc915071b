"""Luck, apart from business: how far the win lies from what the bets placed should have won."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import nsmallest
from math import isqrt
from typing import Self, TypeVar

from service.money import Amount, Currency
from service.reports.days.revision import DayTotals
from service.reports.figures import Figures, cells, figure, named_figures, ratio
from service.reports.sheets import CURRENCY, DAY_COLUMN, CellType, Row, Sheet, count, money, text

K = TypeVar("K")

LARGEST = 5
_DEVIATIONS_IN_95_PERCENT = Fraction("1.959964")


@dataclass(frozen=True, slots=True)
class Luck:
    """The range is that of a normal distribution with the win's exact mean and variance."""

    handle: Amount
    win: Amount
    theoretical_win: Amount
    variance: int

    @classmethod
    def of(cls, figures: Figures) -> Self:
        # Voiding a locked period's hand takes variance out of a period that never had it.
        return cls(figures.play.handle, figures.play.win, figures.theoretical_win, max(figures.play.variance, 0))

    @property
    def luck(self) -> Amount:
        return self.win - self.theoretical_win

    @property
    def win_rate(self) -> float | None:
        return ratio(self.win, self.handle)

    @property
    def theoretical_rate(self) -> float | None:
        return ratio(self.theoretical_win, self.handle)

    @property
    def standard_deviation(self) -> Amount:
        return _root(Fraction(self.variance))

    @property
    def range_low(self) -> Amount:
        return self.theoretical_win - self._reach

    @property
    def range_high(self) -> Amount:
        return self.theoretical_win + self._reach

    @property
    def verdict(self) -> str:
        return "below" if self.win < self.range_low else "above" if self.win > self.range_high else "within"

    @property
    def _reach(self) -> Amount:
        return _root(self.variance * _DEVIATIONS_IN_95_PERCENT**2)


def _root(square: Fraction) -> int:
    """The square root, to the nearest whole number."""
    return (isqrt(int(4 * square)) + 1) // 2


_RANGE = (figure("range_low", "95% range from"), figure("range_high", "95% range to"))
_LUCK_FIGURES = (
    figure("win"),
    figure("theoretical_win"),
    figure("luck", "Win less theoretical"),
    figure("win_rate", kind=CellType.RATIO),
    figure("theoretical_rate", kind=CellType.RATIO),
    figure("standard_deviation"),
    *_RANGE,
)
_DAY_FIGURES = named_figures("hands", "handle", "win", "theoretical_win", "drop", "counted_win", "over_short")

LUCK = Sheet("luck", "Luck", (CURRENCY, *_LUCK_FIGURES, text("verdict", "Against the range")))
DAYS = Sheet(
    "days",
    "By day",
    (
        DAY_COLUMN,
        CURRENCY,
        *_DAY_FIGURES,
        money("cumulative_win"),
        money("cumulative_theoretical_win", "Cumulative theoretical"),
        *_RANGE,
    ),
)
_RANKED = (CURRENCY, text("result", "House"), count("rank"))
LARGEST_PATRONS = Sheet(
    "largest_patrons", "Largest wins and losses by patron", (*_RANKED, text("patron"), money("win"))
)
LARGEST_DAYS = Sheet("largest_days", "Largest wins and losses by day", (*_RANKED, DAY_COLUMN, money("win")))


def luck_sheet(totals: Mapping[Currency, Figures]) -> Sheet:
    lucks = {currency: Luck.of(figures) for currency, figures in totals.items()}
    return LUCK.filled(
        {"currency": currency.code, **cells(luck, currency, _LUCK_FIGURES), "verdict": luck.verdict}
        for currency, luck in lucks.items()
    )


def days_sheet(days: Sequence[DayTotals], currencies: Sequence[Currency]) -> Sheet:
    return DAYS.filled(row for currency in currencies for row in _day_rows(days, currency))


def _day_rows(days: Sequence[DayTotals], currency: Currency) -> Iterator[Row]:
    so_far = Figures()
    for each in days:
        figures = each.totals.get(currency, Figures())
        so_far += figures
        luck = Luck.of(so_far)
        yield {
            "day": each.day,
            "currency": currency.code,
            **cells(figures, currency, _DAY_FIGURES),
            "cumulative_win": currency.major(luck.win),
            "cumulative_theoretical_win": currency.major(luck.theoretical_win),
            **cells(luck, currency, _RANGE),
        }


def largest_sheets(days: Sequence[DayTotals], patrons: Mapping[Currency, Mapping[str, Amount]]) -> list[Sheet]:
    by_day = {
        currency: {each.day: each.totals[currency].play.win for each in days if currency in each.totals}
        for currency in patrons
    }
    return [
        LARGEST_PATRONS.filled({**row, "patron": patron} for patron, row in _ranked(patrons)),
        LARGEST_DAYS.filled({**row, "day": day} for day, row in _ranked(by_day)),
    ]


def _ranked(wins: Mapping[Currency, Mapping[K, Amount]]) -> Iterator[tuple[K, Row]]:
    for currency, by_key in wins.items():
        for result, sign in (("won", 1), ("lost", -1)):
            largest = nsmallest(LARGEST, ((-sign * win, key) for key, win in by_key.items() if sign * win > 0))
            for rank, (_, key) in enumerate(largest, start=1):
                win = currency.major(by_key[key])
                yield key, {"currency": currency.code, "result": result, "rank": rank, "win": win}
