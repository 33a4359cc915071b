"""How unlikely a patron's best run of hands is. Pure.

An onlooker puts a part of a purse on each of the patron's hands, at fair odds. Whatever the patron bets, the purse is
expected to stay as it is, so its chance of ever growing n-fold is at most 1 in n (Ville's inequality). That holds
however often one looks, and for long shots and for bets that win together, where a normal curve is far out.
A purse that falls below its start begins again, so that a run is found wherever in the day it lies (a CUSUM).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

_PARTS = (0.15, 0.4, 0.9)
"""Small parts find a slight, lasting advantage, and large ones a few hands that were certain."""

_PURSES = 2 * len(_PARTS)
"""Each part is staked evenly, and again in step with the patron's stakes, for luck that comes only to large bets."""

_FULLEST = 1e15


class Return(NamedTuple):
    """What one hand gave back to a patron, stakes included, and what it gives back on average."""

    actual: int
    expected: float


@dataclass(frozen=True, slots=True)
class Streak:
    """The hands from index `start` up to `end`, over which a purse has grown `growth`-fold."""

    start: int = 0
    end: int = 0
    growth: float = 1.0


@dataclass(frozen=True, slots=True)
class Purses:
    """It comes to the same whether the hands are added singly or all at once."""

    largest: float = 0.0
    runs: tuple[Streak, ...] = (Streak(),) * _PURSES
    best: Streak = Streak()

    @property
    def odds(self) -> int:
        """From any one hand on, chance alone gives a run like the best at most once in so many times."""
        return int(self.best.growth / _PURSES)

    def after(self, hands: Sequence[Return]) -> Self:
        largest, even, in_step = self.largest, [], []
        for actual, expected in hands:
            largest = max(largest, expected)
            even.append(actual / expected - 1 if expected else 0.0)
            in_step.append((actual - expected) / largest if expected else 0.0)
        ways = [(part, gains) for gains in (even, in_step) for part in _PARTS]
        followed = [_follow(run, *way) for run, way in zip(self.runs, ways, strict=True)]
        best = max(self.best, *(best for _, best in followed), key=lambda run: (run.growth, -run.end, -run.start))
        return type(self)(largest, tuple(run for run, _ in followed), best)


def _follow(run: Streak, part: float, gains: Sequence[float]) -> tuple[Streak, Streak]:
    """The run that is under way after these hands, and the best that ended at one of them."""
    start, end, growth = run.start, run.end, run.growth
    best, most = (0, 0), 1.0
    for end, gain in enumerate(gains, start=run.end + 1):
        growth *= 1 + part * gain
        if growth <= 1:
            start, growth = end, 1.0
        elif growth > most:
            most = growth = min(growth, _FULLEST)
            best = start, end
    return Streak(start, end, growth), Streak(*best, most)
