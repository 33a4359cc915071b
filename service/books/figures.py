"""What an entry adds to the reports. Every report is a plain sum of these.

A figure is declared here once: its SQL sums, its report columns and its label follow from its name and type.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cache
from operator import add, attrgetter, neg, sub
from typing import Annotated, Self

from service.books.format.versions import added_after
from service.money import Amount

SquaredAmount = Annotated[int, "squared smallest units"]
"""A variance. It outgrows a JSON number, so it is written out as a string of digits."""


def _field_getter(cls: type) -> Callable[[object], tuple[int, ...]]:
    return attrgetter(*(field.name for field in fields(cls)))


_getter: Callable[[type], Callable[[object], tuple[int, ...]]] = cache(_field_getter)


@dataclass(frozen=True, slots=True)
class Additive:
    """A record of integers that is added and negated field by field."""

    @classmethod
    def total(cls, records: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*map(_getter(cls), records), strict=True)))

    def values(self) -> tuple[int, ...]:
        return _getter(type(self))(self)

    def under(self, format_number: int) -> Self:
        """Without the figures that later formats added."""
        later = {name: 0 for name in added_after(format_number).figures if hasattr(self, name)}
        return replace(self, **later) if later else self

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(add, self.values(), other.values()))

    def __sub__(self, other: Self) -> Self:
        return type(self)(*map(sub, self.values(), other.values()))

    def __neg__(self) -> Self:
        return type(self)(*map(neg, self.values()))

    def __bool__(self) -> bool:
        return any(self.values())


@dataclass(frozen=True, slots=True)
class Play(Additive):
    """The figures that come from hands and tabs. They are reported on their entry's booked day."""

    hands: int = 0
    ties: int = 0
    wagers: int = 0
    voids: int = 0
    handle: Amount = 0
    pushes: int = 0
    pushed: Amount = 0
    gross_win: Amount = 0
    commission_charged: Amount = 0
    commission_collected: Amount = 0
    commission_forgiven: Amount = 0
    mispaid: Amount = 0
    cagnotte: Amount = 0
    variance: SquaredAmount = 0
    rolling_wagered: Amount = 0
    rolling_volume: Amount = 0
    rolling_win: Amount = 0
    promo_played: Amount = 0
    promo_taken: Amount = 0
    promo_paid: Amount = 0

    @property
    def win(self) -> Amount:
        return self.gross_win + self.commission_charged - self.commission_forgiven


@dataclass(frozen=True, slots=True)
class Counted(Additive):
    """The figures that come from counting chips and cash. They are reported on their shift's day."""

    opener: Amount = 0
    closer: Amount = 0
    fills: Amount = 0
    credits: Amount = 0
    drop: Amount = 0
    counted_win: Amount = 0
    over_short: Amount = 0
    cagnotte_counted: Amount = 0
    uncounted_shifts: int = 0
    counted_rolling_win: Amount = 0
