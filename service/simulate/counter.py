"""A patron who counts cards against Dragon 7, for surveillance to find."""

from collections.abc import Iterable
from decimal import Decimal

from service.books.kinds.offers import Offer
from service.games.bets import Bet
from service.games.cards import DECK, Card

COUNTER = "P2001"
_SEAT = 10
_TAGS = {4: -1, 5: -1, 6: -1, 7: -1, 8: 2, 9: 2}
"""Eights and nines make naturals, which end a hand before Banker can draw to 7."""

_BETS_FROM = 6
"""The count for each deck that is left."""


class CardCounter:
    """Counts one shoe."""

    def __init__(self, decks: int) -> None:
        self._unseen, self._count = decks * len(DECK), 0

    def watch(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self._unseen -= 1
            self._count += _TAGS.get(card.value, 0)

    def offers(self, least: Decimal) -> list[Offer]:
        if self._count * len(DECK) < _BETS_FROM * self._unseen:
            return []
        return [
            Offer(patron=COUNTER, seat=_SEAT, bet=Bet.BANKER, amount=least),
            Offer(patron=COUNTER, seat=_SEAT, bet=Bet.DRAGON_7, amount=least * 2),
        ]
