"""Who holds the wagers of a hand by now, where that is not who the hand says."""

from dataclasses import dataclass, replace
from typing import Any, cast

from service.books.entry import Body


@dataclass(frozen=True, slots=True)
class GivenWager:
    """`wager` is its index in the hand, and `actor` is who gave it to this patron and seat."""

    wager: int
    patron: str | None
    seat: int | None
    actor: str


@dataclass(frozen=True, slots=True)
class GivenWagers:
    """The last reassignment of each of one hand's wagers."""

    wagers: tuple[GivenWager, ...] = ()

    def find(self, wager: int) -> GivenWager | None:
        return next((given for given in self.wagers if given.wager == wager), None)

    def after(self, new: GivenWager) -> "GivenWagers":
        return GivenWagers((*(given for given in self.wagers if given.wager != new.wager), new))

    def applied_to(self, hand: Body) -> Body:
        for given in self.wagers:
            hand = with_holder(hand, given.wager, given.patron, given.seat)
        return hand


def with_holder(hand: Body, index: int, patron: str | None, seat: int | None) -> Body:
    """The hand of any game, with one of its wagers in another name."""
    either: Any = hand
    wagers = list(either.wagers)
    wagers[index] = replace(wagers[index], patron=patron, seat=seat)
    return cast(Body, replace(either, wagers=tuple(wagers)))
