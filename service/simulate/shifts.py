"""Opening a shift, and closing and counting it."""

from random import Random

from service.books.calendar import zone
from service.books.table.kinds.closers import CloseShift
from service.books.table.kinds.counts import CountBox
from service.books.table.kinds.movements import MovementType, RecordMovement
from service.books.table.kinds.openers import OpenShift
from service.books.table.state import Table
from service.simulate.patrons import chip, least_bet
from service.simulate.staff import COUNT_ROOM, SUPERVISOR, Pen

_NAMES = ("grave", "day", "swing")  # Of eight hours each, from midnight.
_FLOAT_IN_MINIMUMS, _FILL_IN_MINIMUMS = 2000, 200
_SHORT_EVERY, _FIRST_SHORT = 15, 3
"""Trays come up short by the shift's number and not by chance, so that every demo has a shortage to find."""


def open_shift(pen: Pen) -> Table:
    """Open with the last closer, or else with a full tray. Returns the table as it was found."""
    table = pen.table()
    last, full = table.shifts.latest, least_bet(table.rules_at(pen.now).rules) * _FLOAT_IN_MINIMUMS
    opener = full if last is None or last.closer is None else last.closer
    name = _NAMES[pen.now.astimezone(zone(table.setup.calendar.timezone)).hour // 8]
    pen.note(SUPERVISOR, OpenShift(at=pen.now, name=name, opener=table.setup.currency.major(opener)))
    return table


def close_shift(pen: Pen, random: Random) -> None:
    table = pen.table()
    shift, major = table.shifts[table.shifts.count], table.setup.currency.major
    rules = table.rules_at(pen.now).rules
    # Fills and credits come in round sums, and bring the tray back to about full.
    fill = least_bet(rules) * _FILL_IN_MINIMUMS
    top_up = round((least_bet(rules) * _FLOAT_IN_MINIMUMS - shift.tray) / fill) * fill
    if top_up:
        how = MovementType.FILL if top_up > 0 else MovementType.CREDIT
        pen.note(SUPERVISOR, RecordMovement(at=pen.tick(), type=how, amount=major(abs(top_up))))
    short = table.setup.game.house_banked and shift.number % _SHORT_EVERY == _FIRST_SHORT
    missing = chip(rules) * random.randint(1, 2) if short else 0
    pen.note(SUPERVISOR, CloseShift(at=pen.tick(), shift=shift.number, closer=major(shift.tray + top_up - missing)))
    cagnotte = None if table.setup.game.house_banked else major(shift.cagnotte_box)
    pen.note(COUNT_ROOM, CountBox(at=pen.tick(1800), shift=shift.number, cash=major(shift.drop_box), cagnotte=cagnotte))
    pen.flush()
