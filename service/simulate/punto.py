"""A shoe of punto banco, with the slips that a real floor makes now and then."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from service.books.kinds.voids import VoidEntry
from service.books.table.kinds.commission import SettleTab
from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.misdeals import RecordMisdeal
from service.books.table.kinds.offers import Offer
from service.books.table.kinds.shoes import OpenShoe
from service.books.table.tabs import TabAction
from service.games.bets import Bet
from service.games.rules import HouseRules
from service.money import Currency
from service.simulate.counter import CardCounter
from service.simulate.dealing import ShuffledShoe
from service.simulate.patrons import Patron, least_bet
from service.simulate.staff import SUPERVISOR, TERMINAL, Pen

SLOWEST_HAND_S = 70
_TYPO, _MISPAY, _MISDEAL, _WAIVER = 0.002, 0.002, 0.001, 0.03


def deal_shoe(
    pen: Pen, rules: HouseRules, currency: Currency, patrons: Sequence[Patron], most: int, random: Random
) -> int:
    """Deal one shoe, or `most` hands of it, and settle its tabs. Returns the number of hands."""
    shoe, dealer = ShuffledShoe(rules.decks, random), f"D{random.randint(10, 29)}"
    pen.note(TERMINAL, OpenShoe(at=pen.tick(), burn=shoe.burn))
    hands = list(islice(shoe.punto_hands(), most))
    counter = CardCounter(rules)
    counter.watch([shoe.burn])
    for cards in hands:
        offers = [offer for patron in patrons for offer in patron.offers(rules, currency, random)]
        if Bet.DRAGON_7 in rules.side_bets:
            offers += counter.offers(least_bet(rules.min_bet, currency))
            counter.watch(cards)
        hand = RecordHand(
            at=pen.tick(random.uniform(35, SLOWEST_HAND_S)), dealer=dealer, cards=cards, wagers=tuple(offers)
        )
        _note_hand(pen, hand, offers, random)
    _settle_tabs(pen, currency, random)
    return len(hands)


def _settle_tabs(pen: Pen, currency: Currency, random: Random) -> None:
    for tab in pen.table().tabs.open():
        settled = SettleTab(
            at=pen.tick(), action=TabAction.COLLECT, patron=tab.patron, amount=currency.major(tab.balance)
        )
        if random.random() < _WAIVER:
            pen.note(SUPERVISOR, replace(settled, action=TabAction.WAIVE, reason="Courtesy to a regular"))
        else:
            pen.note(TERMINAL, settled)


def _note_hand(pen: Pen, hand: RecordHand, offers: Sequence[Offer], random: Random) -> None:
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
