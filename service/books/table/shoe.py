"""What a table remembers of a shoe: the hand numbers in use and the cards seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from service.games.cards import Card, copies_per_deck

Runs = tuple[tuple[int, int], ...]
"""Whole numbers as sorted ranges with both ends included, so that a long shoe stays small."""


@dataclass(frozen=True, slots=True)
class Shoe:
    """`seen` counts cards by each of their kinds: the king of hearts is a "KH", a "K" and a "0"."""

    number: int
    starts_at: datetime
    last_number: int = 0
    numbers: Runs = ()
    seen: dict[str, int] = field(default_factory=dict)

    def has(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.numbers)

    def cannot_hold(self, cards: Sequence[Card], decks: int) -> bool:
        """Whether dealing these would show more of some card than the decks contain."""
        kinds = [kind for card in cards for kind in card.kinds]
        return any(self.seen.get(kind, 0) + kinds.count(kind) > decks * copies_per_deck(kind) for kind in kinds)

    def dealt(self, cards: Iterable[Card], number: int | None = None) -> Self:
        return replace(
            self,
            last_number=max(self.last_number, number or 0),
            numbers=self.numbers if number is None else _with(self.numbers, number),
            seen=self._seen_with(cards, 1),
        )

    def voided(self, cards: Iterable[Card], number: int | None = None) -> Self:
        return replace(
            self,
            numbers=self.numbers if number is None else _without(self.numbers, number),
            seen=self._seen_with(cards, -1),
        )

    def _seen_with(self, cards: Iterable[Card], sign: int) -> dict[str, int]:
        seen = dict(self.seen)
        for card in cards:
            for kind in card.kinds:
                seen[kind] = seen.get(kind, 0) + sign
                if not seen[kind]:
                    del seen[kind]
        return seen


def _with(runs: Runs, number: int) -> Runs:
    merged: list[tuple[int, int]] = []
    for low, high in sorted((*runs, (number, number))):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    return tuple(merged)


def _without(runs: Runs, number: int) -> Runs:
    halves = (((low, min(high, number - 1)), (max(low, number + 1), high)) for low, high in runs)
    return tuple((low, high) for pair in halves for low, high in pair if low <= high)
