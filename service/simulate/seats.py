"""The seats of a house-banked table. Patrons sit down, play until their time or their money is gone, and leave."""

from collections import deque
from collections.abc import Sequence
from random import Random

from service.books.table.state import TableSetup
from service.games.rules import CommissionMethod, Game, HouseRules
from service.games.settlement import Stake, Wager
from service.money import Amount
from service.simulate.counter import COUNTER, CardCounter
from service.simulate.patrons import Patron, least_bet
from service.simulate.staff import Pen
from service.simulate.visits import Visit

_SEATS = {Game.PUNTO_BANCO: 9, Game.MINI_BACCARAT: 7}
_TAKEN_AT_FIRST, _TAKEN_EACH_HAND = 0.9, 0.06
_BUY_IN_IN_BETS = (5, 10)
_ROUND_SUM_IN_MINIMUMS = 2
_BRINGS_CHIPS, _BUYS_AGAIN = 0.3, 0.5
_STAYS_FOR_HANDS = 200
"""On average, if the money lasts."""


class Seats:
    def __init__(self, pen: Pen, setup: TableSetup, rules: HouseRules, crowd: Sequence[Patron], random: Random):
        self._pen, self._currency, self._rules, self._random = pen, setup.currency, rules, random
        self._numbers = range(1, _SEATS[setup.game] + 1)
        self._round_sum = least_bet(rules) * _ROUND_SUM_IN_MINIMUMS
        self._waiting = deque(crowd)
        self._visits: dict[int | None, Visit] = {}
        self._counter = Visit(pen, setup.currency, COUNTER, self._numbers.stop)
        self._fill(_TAKEN_AT_FIRST)

    def stakes(self, counter: CardCounter) -> list[Stake]:
        """Those for the next hand, once patrons have come and gone. Nobody bets chips that they do not have."""
        for visit in list(self._visits.values()):
            self._stay_or_leave(visit)
        self._fill(_TAKEN_EACH_HAND)
        stakes = [stake for seat in self._numbers if seat in self._visits for stake in self._bet(self._visits[seat])]
        counted = counter.bets()
        self._counter.cover(sum(amount for _, amount in counted), self._round_sum * _BUY_IN_IN_BETS[0])
        return stakes + [Stake(COUNTER.id, self._counter.seat, bet, amount) for bet, amount in counted]

    def pay(self, wagers: Sequence[Wager]) -> None:
        for wager in wagers:
            visit = self._visits.get(wager.seat, self._counter)
            visit.chips += wager.net
            if wager.commission_method is CommissionMethod.TAB:
                visit.tab += wager.commission

    def settle_tabs(self) -> None:
        for visit in *self._visits.values(), self._counter:
            visit.settle_tab(self._random)

    def empty(self) -> None:
        for visit in *self._visits.values(), self._counter:
            visit.leave(self._random)

    def _fill(self, chance: float) -> None:
        for seat in self._numbers:
            if seat not in self._visits and self._waiting and self._random.random() < chance:
                self._sit_down(self._waiting.popleft(), seat)

    def _sit_down(self, patron: Patron, seat: int) -> None:
        """Some come with chips from the cage or from an earlier night, which are no drop."""
        visit = self._visits[seat] = Visit(self._pen, self._currency, patron, seat)
        if self._random.random() < _BRINGS_CHIPS:
            visit.chips = self._bankroll(patron)
        else:
            visit.cover(self._bankroll(patron), self._round_sum)

    def _stay_or_leave(self, visit: Visit) -> None:
        broke = visit.chips < least_bet(self._rules)
        if broke and self._random.random() < _BUYS_AGAIN:
            visit.cover(self._bankroll(visit.patron), self._round_sum)
        elif broke or self._random.random() < 1 / _STAYS_FOR_HANDS:
            visit.leave(self._random)
            self._waiting.append(self._visits.pop(visit.seat).patron)

    def _bankroll(self, patron: Patron) -> Amount:
        return patron.usual_bet(self._rules) * self._random.randint(*_BUY_IN_IN_BETS)

    def _bet(self, visit: Visit) -> list[Stake]:
        stakes, left, least = [], visit.chips, least_bet(self._rules)
        for bet, wanted in visit.patron.bets(self._rules, self._random):
            if amount := wanted if wanted <= left else left // least * least:
                stakes.append(Stake(visit.patron.id, visit.seat, bet, amount))
                left -= amount
        return stakes
