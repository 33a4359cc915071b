"""Why the win moved: more or less was staked, it was staked on other bets, or the cards fell otherwise."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from service.money import Amount, nearest
from service.reports.figures import cells, figure
from service.reports.periods.results import PeriodResults
from service.reports.periods.trade import BUDGET, CURRENT, Trades
from service.reports.sheets import CURRENCY, Row, Sheet, text

_NEEDED = ("handle", "win", "theoretical_win")
STEPS = (figure("earlier_win"), figure("volume"), figure("mix"), figure("luck"), figure("win"), figure("change"))
BRIDGE = Sheet(
    "bridge", "Why the win moved", (text("basis"), text("period", "Since"), CURRENCY, text("coverage"), *STEPS)
)


@dataclass(frozen=True, slots=True)
class Bridge:
    earlier_win: Amount
    win: Amount
    volume: Amount
    luck: Amount

    @classmethod
    def between(cls, earlier: PeriodResults, now: PeriodResults) -> Self | None:
        """None if either lacks a figure that it needs."""
        if any(key not in each.known for each in (earlier, now) for key in _NEEDED):
            return None
        earlier_handle, earlier_win, earlier_theoretical = (earlier.known[key] for key in _NEEDED)
        handle, win, theoretical = (now.known[key] for key in _NEEDED)
        if earlier_handle:
            volume = nearest(Fraction((handle - earlier_handle) * earlier_theoretical, earlier_handle))
        else:  # There is no earlier edge, and all of this period's play is new.
            volume = theoretical if handle else 0
        return cls(earlier_win, win, volume, luck=(win - theoretical) - (earlier_win - earlier_theoretical))

    @property
    def change(self) -> Amount:
        return self.win - self.earlier_win

    @property
    def mix(self) -> Amount:
        return self.change - self.volume - self.luck


def bridge_sheet(trades: Trades) -> Sheet:
    return BRIDGE.filled(_rows(trades))


def _rows(trades: Trades) -> Iterator[Row]:
    for currency, by_basis in trades.items():
        for basis, earlier in by_basis.items():
            if basis not in (CURRENT, BUDGET):
                bridge = Bridge.between(earlier.results, by_basis[CURRENT].results)
                yield {
                    "basis": basis,
                    "period": earlier.period.name,
                    "currency": currency.code,
                    "coverage": earlier.coverage.value,
                    **(cells(bridge, currency, STEPS) if bridge else {step.key: None for step in STEPS}),
                }
