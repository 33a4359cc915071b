"""One shift at one table."""

from collections.abc import Sequence
from random import Random

from service.games.rules import HouseRules
from service.simulate.banked import Croupier
from service.simulate.patrons import Patron
from service.simulate.punto import SLOWEST_HAND_S, Dealer
from service.simulate.shifts import close_shift, open_shift
from service.simulate.staff import Pen

_SECONDS_AROUND_A_SHOE = 300


def play_night(pen: Pen, hands: int, crowd: Sequence[Patron], random: Random) -> None:
    dealer = _open(pen, crowd, random)
    while hands > 0:
        hands -= dealer.deal_shoe(hands)
    dealer.finish()
    close_shift(pen, random)


def begin_day(pen: Pen, seconds: float, crowd: Sequence[Patron], random: Random) -> None:
    """Open a shift, deal the hands that fit into `seconds`, and leave it open with its patrons seated."""
    hands = int((seconds - _SECONDS_AROUND_A_SHOE) // SLOWEST_HAND_S)
    if hands > 0:
        _open(pen, crowd, random).deal_shoe(hands)
    else:
        open_shift(pen)
    pen.flush()


def _open(pen: Pen, crowd: Sequence[Patron], random: Random) -> Dealer | Croupier:
    table = open_shift(pen)
    rules = table.rules_at(pen.now).rules
    if isinstance(rules, HouseRules):
        return Dealer(pen, table.setup, rules, crowd, random)
    return Croupier(pen, table.setup, rules, crowd, random)
