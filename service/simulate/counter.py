"""A patron who counts cards against Dragon 7, for surveillance to find."""

from collections.abc import Iterable

from service.games.bets import Bet
from service.games.cards import DECK, Card
from service.games.rules import HouseRules
from service.money import Amount
from service.simulate.patrons import Patron, least_bet

COUNTER = Patron("P2001", chips=2, favours_banker=1, takes_long_shots=1)
_TAGS = {0: 1, 2: -1, 3: -1, 4: -3, 5: -3, 6: -3, 7: -4, 8: 6, 9: 5}
"""Eights and nines make naturals, which end a hand before Banker can draw to 7."""

_BETS_FROM = 16
"""The count, for each deck that is left, from which the bet nearly always favours the patron."""


class CardCounter:
    """Counts one shoe."""

    def __init__(self, rules: HouseRules) -> None:
        self._rules, self._count, self._unseen = rules, 0, rules.decks * len(DECK)

    def watch(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self._unseen -= 1
            self._count += _TAGS.get(card.value, 0)

    def bets(self) -> list[tuple[Bet, Amount]]:
        if Bet.DRAGON_7 not in self._rules.side_bets or self._count * len(DECK) < _BETS_FROM * self._unseen:
            return []
        return [(Bet.BANKER, least_bet(self._rules)), (Bet.DRAGON_7, least_bet(self._rules))]
