"""A shoe of chemin de fer or baccarat banque."""

from collections.abc import Sequence
from random import Random

from service.books.table.bank import state_in
from service.books.table.kinds.banks import Bid, ChangeBank
from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.offers import LooseOffer
from service.books.table.kinds.shoes import OpenShoe
from service.games.banked.actions import BankAction, BankOrder, act
from service.games.banked.hands import BankStake, DealtHand, Tableau
from service.games.banked.state import RIGHT_SEATS, Bank, BankState, Vacancy
from service.games.banked.table import play
from service.games.rules import BankRules, Game
from service.money import Amount, Currency
from service.simulate.dealing import ShuffledShoe
from service.simulate.patrons import Patron, least_bet
from service.simulate.staff import TERMINAL, Pen

SEATS = {Game.CHEMIN_DE_FER: (1, 2, 3, 4, 5), Game.BACCARAT_BANQUE: (1, 2, 6, 7, 10)}
"""In banque the last of these patrons banks."""

_BANCO, _CHEVAL, _ACCEPTS = 0.04, 0.15, 0.2
_PASSES_AFTER = 3
_BANK_IN_MINIMUMS = 20


class Croupier:
    """Follows the bank by the game's own rules, so that a shoe is written at once and not hand by hand."""

    def __init__(self, pen: Pen, rules: BankRules, currency: Currency, patrons: Sequence[Patron], random: Random):
        self._pen, self._rules, self._currency, self._patrons, self._random = pen, rules, currency, patrons, random
        self._least = currency.amount(least_bet(rules.min_bet, currency))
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

    def _find_chemin_banker(self) -> None:
        passes = self._state.hands >= _PASSES_AFTER
        if passes:
            self._act(BankOrder(BankAction.PASS))
        if self._state.bank is None:
            patron = next((each for each in self._patrons if each.seat == self._state.next_seat), self._patrons[0])
            if passes and self._random.random() < 1 / 2:
                self._act(BankOrder(BankAction.TAKE, patron.id, patron.seat))
            else:
                self._act(BankOrder(BankAction.OPEN, patron.id, patron.seat, self._bank_of(patron)))

    def _find_banque_banker(self) -> None:
        rival, banker = self._patrons[0], self._patrons[-1]
        offer = self._bank_of(banker) * 5
        if self._state.vacancy is Vacancy.BROKEN:
            self._act(BankOrder(BankAction.RAISE, amount=offer))
        elif self._state.bank is None:
            bids = Bank(rival.id, None, offer - self._least), Bank(banker.id, None, offer)
            self._act(BankOrder(BankAction.OPEN, bids=bids))
            if self._random.random() < _ACCEPTS:
                self._act(BankOrder(BankAction.ACCEPT))

    def _bank_of(self, patron: Patron) -> Amount:
        return max(self._rules.min_bank or 0, self._least * _BANK_IN_MINIMUMS) * patron.unit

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
        stakes = tuple(self._stake(patron) for patron in self._patrons if patron.id != bank.patron)
        *punters, banker = shoe.free_hands(2 if self._banque else 1, self._random)
        player, right, left = (None, *punters) if self._banque else (punters[0], None, None)
        self._state = play(self._state, DealtHand(stakes, player, banker, right, left), self._rules).state
        wagers = tuple(map(self._offer, stakes))
        at = self._pen.tick(self._random.uniform(35, 60))
        hand = RecordHand(at=at, dealer=dealer, player=player, banker=banker, right=right, left=left, wagers=wagers)
        self._pen.note(TERMINAL, hand)

    def _stake(self, patron: Patron) -> BankStake:
        side = Tableau.RIGHT if patron.seat in RIGHT_SEATS else Tableau.LEFT
        bet = (Tableau.CHEVAL if self._random.random() < _CHEVAL else side) if self._banque else None
        if not self._banque and self._random.random() < _BANCO:
            return BankStake(patron.id, patron.seat, banco=True)
        return BankStake(patron.id, patron.seat, self._least * patron.unit * self._random.randint(1, 3), bet=bet)

    def _offer(self, stake: BankStake) -> LooseOffer:
        amount = None if stake.amount is None else self._currency.major(stake.amount)
        return LooseOffer(patron=stake.patron, seat=stake.seat, bet=stake.bet, amount=amount, banco=stake.banco or None)
