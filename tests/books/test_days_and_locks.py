import pytest

from service.refusals import Invalid
from tests.books.ledger import refused
from tests.casino import NIGHT, PLAYER_WINS, TIE, at, part, wager

TODAY = "2026-08-10"


def lock_july(table):
    table.wait_until(at("12:00", TODAY))
    table.lock("2026-07")


def test_an_entry_is_late_over_an_hour_after_its_day_ended(table):
    table.wait_until(at("07:00", "2026-07-05"))
    assert [table.hand(TIE, at=at())["flags"] for _ in range(2)] == [[], ["late"]]


def test_a_terminals_clock_may_be_five_minutes_ahead(table):
    table.wait_until(at("12:00", TODAY))
    with refused("at_in_future", "/at"):
        table.hand(TIE, at=f"{TODAY}T12:05:01-07:00")
    table.hand(TIE, at=at("12:05", TODAY))


def test_nothing_is_recorded_before_the_books_open(table):
    with refused("before_opening", "/at"):
        table.hand(TIE, at="2025-01-01T05:59:59-08:00")
    assert table.hand(TIE, at="2025-01-01T06:00:00-08:00")["gaming_day"] == "2025-01-01"


def test_moving_opens_on_is_not_advised_once_a_lock_forbids_it(table):
    lock_july(table)
    with pytest.raises(Invalid, match="A period is locked, so the books cannot open earlier"):
        table.hand(TIE, at=at(day="2024-12-01"))


def test_a_hand_of_a_locked_day_keeps_its_day_and_is_booked_today(table):
    lock_july(table)
    hand = table.hand(PLAYER_WINS, wager("banker", 100), at=at())
    table.hand(PLAYER_WINS, wager("banker", 20))
    assert part(hand, "gaming_day", "booked_day", "flags") == (NIGHT, TODAY, ["late", "prior_period"])
    assert (table.balances(NIGHT), table.figures()["hands"]) == ({}, 0)
    assert (table.figures(TODAY)["win"], table.figures(TODAY, prior_period=True)["win"]) == ("120.00", "100.00")


def test_a_lock_covers_every_earlier_day_and_no_later_one_and_is_never_undone(table):
    lock_july(table)
    table.lock("2026-06")
    moments = at(day="2025-07-04"), at("05:59", "2026-08-01"), at("06:00", "2026-08-01")
    assert [table.hand(TIE, at=moment)["booked_day"] for moment in moments] == [TODAY, TODAY, "2026-08-01"]


def test_a_void_leaves_a_locked_day_and_its_counted_shift_as_they_were(table):
    table.open_shift(1000)
    hand = table.hand(PLAYER_WINS, wager("banker", 100))
    table.close_shift(1100)
    table.count_box(0)
    lock_july(table)
    locked = table.figures(), table.balances(NIGHT)
    table.void(hand)
    assert (table.figures(), table.balances(NIGHT)) == locked
    assert part(table.figures(TODAY, prior_period=True), "hands", "win", "over_short") == (-1, "-100.00", "100.00")
    assert table.balances(TODAY) == {"gaming_win": "100.00", "over_short": "-100.00"}
