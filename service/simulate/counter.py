"""A patron who counts cards against Dragon 7, for surveillance to find."""

from collections.abc import Iterable
from decimal import Decimal

from service.books.table.kinds.offers import Offer
from service.games.bets import Bet
from service.games.cards import DECK, Card
from service.games.odds import shoe_odds
from service.games.rules import HouseRules
from service.games.shoe import ShoeCards

COUNTER = "P2001"
_SEAT = 10
_TAGS = {4: -1, 5: -1, 6: -1, 7: -1, 8: 2, 9: 2}
"""Eights and nines make naturals, which end a hand before Banker can draw to 7."""

_LOOKS_FROM = 5
"""The count, for each deck that is left, from which the exact edge is worth working out."""


class CardCounter:
    """Counts one shoe."""

    def __init__(self, rules: HouseRules) -> None:
        self._rules, self._count = rules, 0
        self._seen: list[Card] = []

    def watch(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self._seen.append(card)
            self._count += _TAGS.get(card.value, 0)

    def offers(self, least: Decimal) -> list[Offer]:
        if not self._is_favoured():
            return []
        return [
            Offer(patron=COUNTER, seat=_SEAT, bet=Bet.BANKER, amount=least),
            Offer(patron=COUNTER, seat=_SEAT, bet=Bet.DRAGON_7, amount=least * 2),
        ]

    def _is_favoured(self) -> bool:
        decks = self._rules.decks
        if self._count * len(DECK) < _LOOKS_FROM * (decks * len(DECK) - len(self._seen)):
            return False
        edge = shoe_odds(ShoeCards.after(decks, self._seen), self._rules, [Bet.DRAGON_7]).edges[Bet.DRAGON_7]
        return edge is not None and edge < 0
