"""Shoes of punto banco, with the slips that a real floor makes now and then."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from service.books.kinds.voids import VoidEntry
from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.misdeals import RecordMisdeal
from service.books.table.kinds.offers import Offer
from service.books.table.kinds.shoes import OpenShoe
from service.books.table.state import TableSetup
from service.games.punto import resolve
from service.games.rules import HouseRules
from service.games.settlement import settle
from service.simulate.counter import CardCounter
from service.simulate.dealing import ShuffledShoe
from service.simulate.patrons import Patron
from service.simulate.seats import Seats
from service.simulate.staff import SUPERVISOR, TERMINAL, Pen

SLOWEST_HAND_S = 70
_TYPO, _MISPAY, _MISDEAL = 0.001, 0.001, 0.001


class Dealer:
    def __init__(self, pen: Pen, setup: TableSetup, rules: HouseRules, crowd: Sequence[Patron], random: Random):
        self._pen, self._currency, self._rules, self._random = pen, setup.currency, rules, random
        self._seats = Seats(pen, setup, rules, crowd, random)

    def deal_shoe(self, most: int) -> int:
        """Deal one shoe, or `most` hands of it, and settle its tabs. Returns the number of hands."""
        shoe, dealer = ShuffledShoe(self._rules.decks, self._random), f"D{self._random.randint(10, 29)}"
        self._pen.note(TERMINAL, OpenShoe(at=self._pen.tick(), burn=shoe.burn))
        hands = list(islice(shoe.punto_hands(), most))
        counter = CardCounter(self._rules)
        counter.watch([shoe.burn])
        for cards in hands:
            stakes = self._seats.stakes(counter)
            offers = tuple(Offer.of(stake, self._currency) for stake in stakes)
            at = self._pen.tick(self._random.uniform(35, SLOWEST_HAND_S))
            self._note(RecordHand(at=at, dealer=dealer, cards=cards, wagers=offers), offers)
            self._seats.pay(settle(resolve(None, None, cards, None), stakes, self._rules).wagers)
            counter.watch(cards)
        self._seats.settle_tabs()
        return len(hands)

    def finish(self) -> None:
        self._seats.empty()

    def _note(self, hand: RecordHand, offers: Sequence[Offer]) -> None:
        pen, random = self._pen, self._random
        if random.random() < _MISDEAL:
            pen.note(TERMINAL, RecordMisdeal(at=hand.at, dealer=hand.dealer, reason="Cards dealt out of turn"))
        first, *others = offers or (None,)
        if first and random.random() < _TYPO:
            pen.note(TERMINAL, replace(hand, wagers=(replace(first, amount=first.amount * 10), *others)))
            pen.note(SUPERVISOR, VoidEntry(seq=pen.table().head.seq, reason="Stake typed wrongly", replacement=hand))
        elif first and random.random() < _MISPAY:
            pen.note(TERMINAL, replace(hand, wagers=(replace(first, paid=first.amount), *others)))
        else:
            pen.note(TERMINAL, hand)
