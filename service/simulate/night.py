"""One shift at one table: opener, buy-ins, shoes, closer and count."""

from collections.abc import Sequence
from decimal import Decimal
from random import Random

from service.books.table.kinds.closers import CloseShift
from service.books.table.kinds.counts import CountBox
from service.books.table.kinds.movements import MovementType, RecordMovement
from service.books.table.kinds.openers import OpenShift
from service.books.table.shift import Shift
from service.books.table.state import Table
from service.games.rules import HouseRules
from service.simulate.banked import SEATS, Croupier
from service.simulate.patrons import Patron, least_bet, seat_patrons
from service.simulate.punto import SLOWEST_HAND_S, deal_shoe
from service.simulate.staff import COUNT_ROOM, SUPERVISOR, TERMINAL, Pen

_FLOAT_IN_MINIMUMS = 2000
_BUY_IN_IN_BETS = 60
_LARGEST_CASH_BUY_IN = 12_000
_SECONDS_AROUND_A_SHOE = 600
_SHORT_EVERY, _FIRST_SHORT = 15, 3
"""Trays come up short by the shift's number and not by chance, so that every demo has a shortage to find."""


def play_night(pen: Pen, hands: int, random: Random) -> None:
    table = pen.table()
    currency, rules = table.setup.currency, table.rules_at(pen.now).rules
    least = least_bet(rules.min_bet, currency)
    _open_shift(pen, table, "swing")
    patrons = seat_patrons(random, SEATS.get(table.setup.game, ()))
    _buy_in(pen, patrons, least)
    if isinstance(rules, HouseRules):
        while hands > 0:
            hands -= deal_shoe(pen, rules, currency, patrons, hands, random)
    else:
        croupier = Croupier(pen, rules, currency, patrons, random)
        while hands > 0:
            hands -= croupier.deal_shoe(hands)
        croupier.finish()
    _close_shift(pen, least, random)


def begin_day(pen: Pen, seconds: float, random: Random) -> None:
    """Open a shift and leave it open. Where the house banks, deal the hands that surely fit into `seconds`."""
    table = pen.table()
    rules = table.rules_at(pen.now).rules
    _open_shift(pen, table, "day")
    hands = int((seconds - _SECONDS_AROUND_A_SHOE) // SLOWEST_HAND_S)
    if isinstance(rules, HouseRules) and hands > 0:
        patrons = seat_patrons(random, ())
        _buy_in(pen, patrons, least_bet(rules.min_bet, table.setup.currency))
        deal_shoe(pen, rules, table.setup.currency, patrons, hands, random)
    pen.flush()


def _open_shift(pen: Pen, table: Table, name: str) -> None:
    """Open with the last closer, or else with a full tray."""
    currency, last = table.setup.currency, table.shifts.latest
    full = least_bet(table.rules_at(pen.now).rules.min_bet, currency) * _FLOAT_IN_MINIMUMS
    opener = full if last is None or last.closer is None else currency.major(last.closer)
    pen.note(SUPERVISOR, OpenShift(at=pen.now, name=name, opener=opener))


def _buy_in(pen: Pen, patrons: Sequence[Patron], least: Decimal) -> None:
    for patron in sorted(patrons, key=lambda each: -each.unit):
        amount = least * patron.unit * _BUY_IN_IN_BETS
        on_credit = amount > _LARGEST_CASH_BUY_IN
        how = MovementType.MARKER if on_credit else MovementType.BUY_IN
        movement = RecordMovement(at=pen.tick(), type=how, amount=amount, patron=patron.id)
        if on_credit:
            pen.note(SUPERVISOR, movement)
            transfer = MovementType.MARKER_TRANSFER
            pen.note(SUPERVISOR, RecordMovement(at=pen.tick(), type=transfer, amount=amount, patron=patron.id))
        else:
            pen.note(TERMINAL, movement)


def _close_shift(pen: Pen, least: Decimal, random: Random) -> None:
    table = pen.table()
    shift: Shift = table.shifts[table.shifts.count]
    major = table.setup.currency.major
    tray = major(shift.tray)
    # Fills and credits come in round sums, and bring the tray back to about full.
    top_up = (least * _FLOAT_IN_MINIMUMS - tray) // (least * 200) * (least * 200)
    if top_up:
        how = MovementType.FILL if top_up > 0 else MovementType.CREDIT
        pen.note(SUPERVISOR, RecordMovement(at=pen.tick(), type=how, amount=abs(top_up)))
    short = table.setup.game.house_banked and shift.number % _SHORT_EVERY == _FIRST_SHORT
    missing = least * random.randint(5, 20) if short else 0
    pen.note(SUPERVISOR, CloseShift(at=pen.tick(), shift=shift.number, closer=tray + top_up - missing))
    cagnotte = None if table.setup.game.house_banked else major(shift.cagnotte_box)
    pen.note(COUNT_ROOM, CountBox(at=pen.tick(1800), shift=shift.number, cash=major(shift.drop_box), cagnotte=cagnotte))
    pen.flush()
