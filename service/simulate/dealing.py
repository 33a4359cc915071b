"""Shuffling and dealing."""

from collections.abc import Iterator
from random import Random

from service.games.cards import DECK, Card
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
