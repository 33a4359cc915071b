"""A shoe's five scoreboards, as cells to draw. Columns and rows count from 0, at the top left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from service.games.drawing import Outcome

ROWS = 6


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"


@dataclass(frozen=True, slots=True)
class Bead:
    column: int
    row: int
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Ring:
    """A win on the big road, with the ties that followed it. It is a tie only while a shoe has no win."""

    column: int
    row: int
    outcome: Outcome
    ties: int


@dataclass(frozen=True, slots=True)
class Mark:
    column: int
    row: int
    colour: Colour


@dataclass(frozen=True, slots=True)
class Roads:
    """Each road's cells are in the order in which they were drawn."""

    bead_plate: tuple[Bead, ...]
    big_road: tuple[Ring, ...]
    big_eye_boy: tuple[Mark, ...]
    small_road: tuple[Mark, ...]
    cockroach_pig: tuple[Mark, ...]


def roads(outcomes: Sequence[Outcome]) -> Roads:
    """Draw the roads of a shoe's standing hands, given in the order of play."""
    wins = [outcome for outcome in outcomes if outcome != Outcome.TIE]
    streaks = _streaks(wins)
    return Roads(
        bead_plate=tuple(Bead(*divmod(index, ROWS), outcome) for index, outcome in enumerate(outcomes)),
        big_road=_big_road(outcomes, wins),
        big_eye_boy=_derived_road(streaks, 1),
        small_road=_derived_road(streaks, 2),
        cockroach_pig=_derived_road(streaks, 3),
    )


def _big_road(outcomes: Sequence[Outcome], wins: Sequence[Outcome]) -> tuple[Ring, ...]:
    if not wins:
        return (Ring(0, 0, Outcome.TIE, len(outcomes)),) if outcomes else ()
    ties = [0] * len(wins)
    drawn = 0
    for outcome in outcomes:
        if outcome == Outcome.TIE:
            ties[max(drawn - 1, 0)] += 1
        else:
            drawn += 1
    cells = zip(_places(_streaks(wins)), wins, ties, strict=True)
    return tuple(Ring(*place, outcome, tied) for place, outcome, tied in cells)


def _derived_road(streaks: Sequence[int], back: int) -> tuple[Mark, ...]:
    colours = list(_colours(streaks, back))
    return tuple(Mark(*place, colour) for place, colour in zip(_places(_streaks(colours)), colours, strict=True))


def _colours(streaks: Sequence[int], back: int) -> Iterator[Colour]:
    """Red where the big road repeats what it did `back` streaks earlier, and blue where it does not."""
    for index in range(back, len(streaks)):
        if index > back:
            yield Colour.RED if streaks[index - 1] == streaks[index - 1 - back] else Colour.BLUE
        for depth in range(1, streaks[index]):
            yield Colour.BLUE if streaks[index - back] == depth else Colour.RED


def _streaks(results: Sequence[str]) -> list[int]:
    return [len(list(streak)) for _, streak in groupby(results)]


def _places(streaks: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each streak runs down a new column until it is blocked, and from there to the right."""
    taken: set[tuple[int, int]] = set()
    start = 0
    for length in streaks:
        while (start, 0) in taken:
            start += 1
        column, row = start, 0
        for _ in range(length):
            taken.add((column, row))
            yield column, row
            if column == start and row + 1 < ROWS and (column, row + 1) not in taken:
                row += 1
            else:
                column += 1
