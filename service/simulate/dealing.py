"""Shuffling and dealing."""

from collections.abc import Iterator
from random import Random

from service.games.cards import DECK, Card, total
from service.games.drawing import NATURAL
from service.games.punto import progress

CUT_CARD = 14
"""A shoe ends when fewer cards than this are left."""


class ShuffledShoe:
    def __init__(self, decks: int, random: Random) -> None:
        self.cards = list(DECK) * decks
        random.shuffle(self.cards)
        self.burn = self.draw()
        del self.cards[-(self.burn.value or 10) :]

    def draw(self) -> Card:
        return self.cards.pop()

    @property
    def finished(self) -> bool:
        return len(self.cards) < CUT_CARD

    def punto_hands(self) -> Iterator[tuple[Card, ...]]:
        """Each hand's cards in dealing order, to the end of the shoe."""
        while not self.finished:
            cards = tuple(self.draw() for _ in range(4))
            while progress(cards).next is not None:
                cards += (self.draw(),)
            yield cards

    def free_hands(self, punters: int, random: Random) -> list[tuple[Card, ...]]:
        """A hand of a player-banked game: each punters' hand, and then the banker's. A punter may stand on 5."""
        *hands, banker = ((self.draw(), self.draw()) for _ in range(punters + 1))
        if total(banker) >= NATURAL or all(total(hand) >= NATURAL for hand in hands):
            return [*hands, banker]
        return [*(self._drawn_to(hand, random.choice((5, 6))) for hand in hands), self._drawn_to(banker, 6)]

    def _drawn_to(self, hand: tuple[Card, ...], stands_on: int) -> tuple[Card, ...]:
        return hand if total(hand) >= stands_on else (*hand, self.draw())
