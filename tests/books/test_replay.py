"""A new edition of the time zones must not turn sound books into faults."""

from dataclasses import replace
from datetime import date, datetime, time

import pytest

from service.books.actors import Actor, Role
from service.books.calendar import TZDATA, Calendar
from service.books.clerk import Clerk, Origin
from service.books.replay import Replay
from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.opening import Opening, OpenTable
from service.books.table.state import Table, TableSetup
from service.games.drawing import Outcome
from service.games.rules import Game, default_rules
from service.money import Currency

USD = Currency("USD", 2)
LAS_VEGAS = Calendar("America/Los_Angeles", time(6), 1)
ON_SUMMER_TIME = replace(LAS_VEGAS, timezone="America/Phoenix")


def setup(calendar):
    return TableSetup(table="T", property="lv", currency=USD, calendar=calendar, pit=None, game=Game.PUNTO_BANCO)


@pytest.mark.parametrize(("tzdata", "stands"), [("1999a", True), (TZDATA, False)])
def test_a_day_drawn_an_hour_off_stands_only_if_another_edition_drew_it(tzdata, stands):
    actor, moment = Actor("a", frozenset(Role)), datetime.fromisoformat("2026-12-02T05:30:00-08:00")
    opening = Opening("lv", None, Game.PUNTO_BANCO, "USD", 2, LAS_VEGAS, default_rules(Game.PUNTO_BANCO, USD), None)
    clerk = Clerk(Table(setup(ON_SUMMER_TIME)), moment, date.min)
    for request in (OpenTable(opening=opening), RecordHand(outcome=Outcome.TIE)):
        clerk.record(actor, request, Origin(None, None, tzdata=tzdata))
    replay, hand = Replay(Table(setup(LAS_VEGAS))), clerk.links[1].entry
    replay.advance(clerk.links[0])

    assert hand.gaming_day == date(2026, 12, 2)
    assert (replay.expected(hand) == hand) == stands
    assert replay.expected(replace(hand, gaming_day=date(2026, 11, 30))).gaming_day == date(2026, 12, 1)
