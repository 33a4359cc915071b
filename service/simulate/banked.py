"""Shoes of chemin de fer or baccarat banque."""

from collections.abc import Sequence
from random import Random

from service.books.table.bank import state_in
from service.books.table.kinds.banks import Bid, ChangeBank
from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.offers import LooseOffer
from service.books.table.kinds.shoes import OpenShoe
from service.books.table.state import TableSetup
from service.games.banked.actions import BankAction, BankOrder, act
from service.games.banked.hands import BankStake, DealtHand, Tableau
from service.games.banked.state import RIGHT_SEATS, Bank, BankState, Vacancy
from service.games.banked.table import play
from service.games.rules import BankRules, Game
from service.money import Amount
from service.simulate.dealing import ShuffledShoe
from service.simulate.patrons import Patron, least_bet
from service.simulate.staff import TERMINAL, Pen
from service.simulate.visits import Visit

_SEATS = {Game.CHEMIN_DE_FER: (1, 2, 3, 4, 5), Game.BACCARAT_BANQUE: (1, 2, 6, 7, 10)}
"""In banque the last of these patrons banks."""

_BANCO, _CHEVAL, _ACCEPTS = 0.04, 0.15, 0.2
_PASSES_AFTER = 3
_ROUND_SUM_IN_MINIMUMS = 10
_BANK_IN_BETS, _BANQUE_IN_BANKS = 5, 3


class Croupier:
    """Follows the bank by the game's own rules, so that a shoe is written at once and not hand by hand."""

    def __init__(self, pen: Pen, setup: TableSetup, rules: BankRules, crowd: Sequence[Patron], random: Random):
        self._pen, self._rules, self._currency, self._random = pen, rules, setup.currency, random
        seated = zip(crowd, _SEATS[rules.game], strict=False)
        self._visits = {patron.id: Visit(pen, setup.currency, patron, seat) for patron, seat in seated}
        self._round_sum = least_bet(rules) * _ROUND_SUM_IN_MINIMUMS
        self._banque = rules.game is Game.BACCARAT_BANQUE
        self._state = BankState()

    def deal_shoe(self, most: int) -> int:
        """Deal one shoe, or `most` hands of it. Returns the number of hands."""
        shoe, dealer = ShuffledShoe(self._rules.decks, self._random), f"D{self._random.randint(30, 39)}"
        self._pen.note(TERMINAL, OpenShoe(at=self._pen.tick(), burn=shoe.burn))
        table = self._pen.table()
        self._state = state_in(table.shoes.count, table.head.bank, self._rules)
        dealt = 0
        while dealt < most and not shoe.finished:
            if self._banque:
                self._find_banque_banker()
            else:
                self._find_chemin_banker()
            self._deal(shoe, dealer)
            dealt += 1
        return dealt

    def finish(self) -> None:
        """Nobody leaves a bank on the table overnight."""
        if self._state.bank is not None:
            self._act(BankOrder(BankAction.RETIRE if self._banque else BankAction.PASS))
        for visit in self._visits.values():
            visit.leave(self._random)

    def _find_chemin_banker(self) -> None:
        passes = self._state.hands >= _PASSES_AFTER
        if passes:
            self._act(BankOrder(BankAction.PASS))
        if self._state.bank is None:
            visits = list(self._visits.values())
            visit = next((each for each in visits if each.seat == self._state.next_seat), visits[0])
            if passes and self._random.random() < 1 / 2:
                self._act(BankOrder(BankAction.TAKE, visit.patron.id, visit.seat))
            else:
                self._act(BankOrder(BankAction.OPEN, visit.patron.id, visit.seat, self._bank_of(visit.patron)))

    def _find_banque_banker(self) -> None:
        rival, *_, banker = (visit.patron for visit in self._visits.values())
        offer = self._bank_of(banker) * _BANQUE_IN_BANKS
        if self._state.vacancy is Vacancy.BROKEN:
            self._act(BankOrder(BankAction.RAISE, amount=offer))
        elif self._state.bank is None:
            bids = Bank(rival.id, None, offer - least_bet(self._rules)), Bank(banker.id, None, offer)
            self._act(BankOrder(BankAction.OPEN, bids=bids))
            if self._random.random() < _ACCEPTS:
                self._act(BankOrder(BankAction.ACCEPT))

    def _bank_of(self, patron: Patron) -> Amount:
        return max(self._rules.min_bank or 0, patron.usual_bet(self._rules) * _BANK_IN_BETS)

    def _act(self, asked: BankOrder) -> None:
        self._state = act(self._state, asked, self._rules).state
        major = self._currency.major
        request = ChangeBank(
            at=self._pen.tick(5),
            action=asked.action,
            patron=asked.patron,
            seat=asked.seat,
            amount=None if asked.amount is None else major(asked.amount),
            bids=tuple(Bid(patron=bid.patron, amount=major(bid.amount)) for bid in asked.bids) or None,
        )
        self._pen.note(TERMINAL, request)

    def _deal(self, shoe: ShuffledShoe, dealer: str) -> None:
        bank = self._state.open_bank()
        stakes = tuple(self._stake(visit) for visit in self._visits.values() if visit.patron.id != bank.patron)
        self._visits[str(bank.patron)].cover(bank.amount, self._round_sum)
        for stake in stakes:
            self._visits[str(stake.patron)].cover(stake.amount or bank.amount, self._round_sum)
        *punters, banker = shoe.free_hands(2 if self._banque else 1, self._random)
        player, right, left = (None, *punters) if self._banque else (punters[0], None, None)
        played = play(self._state, DealtHand(stakes, player, banker, right, left), self._rules)
        self._state = played.state
        self._visits[str(bank.patron)].chips += played.record.bank_change
        for wager in played.record.wagers:
            self._visits[str(wager.patron)].chips += wager.net
        wagers = tuple(map(self._offer, stakes))
        at = self._pen.tick(self._random.uniform(35, 60))
        hand = RecordHand(at=at, dealer=dealer, player=player, banker=banker, right=right, left=left, wagers=wagers)
        self._pen.note(TERMINAL, hand)

    def _stake(self, visit: Visit) -> BankStake:
        side = Tableau.RIGHT if visit.seat in RIGHT_SEATS else Tableau.LEFT
        bet = (Tableau.CHEVAL if self._random.random() < _CHEVAL else side) if self._banque else None
        if not self._banque and self._random.random() < _BANCO:
            return BankStake(visit.patron.id, visit.seat, banco=True)
        return BankStake(visit.patron.id, visit.seat, visit.patron.usual_bet(self._rules), bet=bet)

    def _offer(self, stake: BankStake) -> LooseOffer:
        amount = None if stake.amount is None else self._currency.major(stake.amount)
        return LooseOffer(patron=stake.patron, seat=stake.seat, bet=stake.bet, amount=amount, banco=stake.banco or None)
