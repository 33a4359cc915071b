"""Punto banco's drawing rules, on totals alone, and every way in which they let a hand end."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

NATURAL = 8
VALUES = range(10)

# The values of Player's third card against which Banker draws, by Banker's total.
_BANKER_DRAWS_AGAINST = {
    0: frozenset(VALUES),
    1: frozenset(VALUES),
    2: frozenset(VALUES),
    3: frozenset(VALUES) - {8},
    4: frozenset(range(2, 8)),
    5: frozenset(range(4, 8)),
    6: frozenset({6, 7}),
}


class Outcome(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"


class Ending(NamedTuple):
    """The final totals, and how many cards each hand took."""

    player: int
    banker: int
    player_cards: int
    banker_cards: int

    @property
    def outcome(self) -> Outcome:
        return compare(self.player, self.banker)

    @property
    def natural(self) -> bool:
        return self.player_cards == self.banker_cards == 2 and max(self.player, self.banker) >= NATURAL


def compare(player: int, banker: int) -> Outcome:
    if player == banker:
        return Outcome.TIE
    return Outcome.PLAYER if player > banker else Outcome.BANKER


def player_draws(player: int, banker: int) -> bool:
    """Whether Player takes a third card, given both two-card totals."""
    return player <= 5 and banker < NATURAL


def banker_draws(player: int, banker: int, third: int | None) -> bool:
    """Whether Banker takes a third card, given both two-card totals and the value of any that Player took."""
    if third is None:
        return banker <= 5 and player < NATURAL
    return third in _BANKER_DRAWS_AGAINST.get(banker, ())


def continuations(player: int, banker: int) -> Iterator[tuple[tuple[int, ...], Ending]]:
    """Every way to go on from two-card totals: the values then drawn, in order, and how the hand ends."""
    for third in VALUES if player_draws(player, banker) else (None,):
        drawn = () if third is None else (third,)
        final, count = (player + sum(drawn)) % 10, 2 + len(drawn)
        if banker_draws(player, banker, third):
            for last in VALUES:
                yield (*drawn, last), Ending(final, (banker + last) % 10, count, 3)
        else:
            yield drawn, Ending(final, banker, count, 2)


CONTINUATIONS = {(player, banker): tuple(continuations(player, banker)) for player in VALUES for banker in VALUES}
ENDINGS = frozenset(ending for ways in CONTINUATIONS.values() for _, ending in ways)
