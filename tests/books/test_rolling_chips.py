"""Rolling chips in a shift: the tray's count of them, and the win that is left without them."""

import pytest

from tests.books.ledger import refused
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, TIE, at, part, wager

NEXT_DAY = "2026-07-05"


def rolled(bet, amount, **more):
    return wager(bet, amount, stake_type="rolling", **more)


def lacking(table, shift=1):
    """The rolling chips that the tray lacked, in whole dollars."""
    cents = table.book.shifts[shift].rolling_shortage()
    return cents and cents / 100


def other_play(table, day=NIGHT, **more):
    return part(table.figures(day, **more), "non_rolling_drop", "non_rolling_win")


def test_the_tray_expects_what_was_lost_filled_and_not_credited(table):
    table.open_shift(10_000, rolling=1000)
    table.move("fill", 700, rolling=200)
    table.move("credit", 90, rolling=30)
    table.hand(PLAYER_WINS, rolled("banker", 500), rolled("player", 60), wager("banker", 7))
    table.hand(TIE, rolled("banker", 4000), wager("banker", 9, stake_type="promo"))
    table.void(table.hand(PLAYER_WINS, rolled("banker", 80)))
    assert table.close_shift(11_057, rolling=1670)["flags"] == []
    assert lacking(table) == 0


def test_a_swap_for_cash_chips_shows_although_the_total_is_right_and_posts_nothing(table):
    table.open_shift(1000, rolling=0)
    table.hand(PLAYER_WINS, rolled("banker", 500))
    closer = table.close_shift(1500, rolling=510)
    assert (closer["flags"], lacking(table)) == (["rolling_over_short"], -10)
    assert "over_short" not in table.balances()
    assert (table.replace(closer, closer=1500, rolling=500)["flags"], lacking(table)) == ([], 0)


@pytest.mark.parametrize(("opener", "closer"), [({}, {"rolling": 5}), ({"rolling": 5}, {})])
def test_one_end_alone_says_nothing_of_the_rolling_chips(table, opener, closer):
    table.open_shift(1000, **opener)
    assert (table.close_shift(1000, **closer)["flags"], lacking(table)) == ([], None)


def test_the_tray_goes_by_what_the_dealer_really_took(table):
    table.open_shift(1000, rolling=0)
    table.hand(PLAYER_WINS, rolled("banker", 500, paid=-100), rolled("player", 20, paid=-20), rolled("tie", 3, paid=3))
    table.misdeal(rolled("banker", 40, paid=-40), wager("banker", 8, paid=-8))
    table.move("mispay_recovery", 400, rolling=400)
    assert table.close_shift(1565, rolling=560)["flags"] == []


@pytest.mark.parametrize(("rolling", "flags"), [(300, []), (None, []), (290, ["opener_mismatch"])])
def test_an_opener_is_compared_with_the_rolling_chips_of_the_last_closer(table, rolling, flags):
    table.open_shift(1000)
    table.close_shift(1000, rolling=300)
    assert table.open_shift(1000, rolling=rolling)["flags"] == flags


def test_rolling_chips_are_a_part_of_a_trays_chips_at_a_table_that_the_house_banks(table, new_table):
    with refused("rolling_exceeds_total", "/rolling"):
        table.open_shift({"100": 2}, rolling=201)
    with refused("amount_not_positive", "/rolling"):
        table.move("fill", 100, rolling=-1)
    with refused("rolling_not_allowed", "/rolling"):
        table.move("buy_in", 100, rolling=100)
    with refused("wrong_game", "/rolling"):
        new_table("chemin_de_fer").open_shift(100, rolling=0)


def test_other_play_waits_for_the_count_and_follows_a_late_hand_and_its_void(table):
    table.open_shift(10_000, at=at("14:00"))
    table.move("buy_in", 2000)
    table.hand(BANKER_WINS, rolled("banker", 1000, commission_method="deduct"), wager("player", 400))
    table.close_shift(7750)
    assert other_play(table) == ("0.00", "0.00")
    table.count_box(2000)
    assert other_play(table) == ("2000.00", "700.00")
    late = table.hand(PLAYER_WINS, rolled("banker", 300), at=at("16:00"))
    assert (other_play(table), table.figures()["non_rolling_hold"]) == (("2000.00", "400.00"), 0.2)
    table.void(late)
    assert other_play(table) == ("2000.00", "700.00")


def test_rolling_play_goes_with_a_bound_that_moves_it_to_another_shift(table):
    table.open_shift(1000, rolling=0, at=at("14:00"))
    table.hand(PLAYER_WINS, rolled("banker", 500), wager("banker", 20), at=at("21:30"))
    table.move("credit", 100, rolling=100, at=at("21:40"))
    closer = table.close_shift(1000, rolling=0, at=at("22:00"))
    table.count_box(0)
    opener = table.open_shift(1000, rolling=0, at=at("22:00"), gaming_day=NEXT_DAY)
    table.close_shift(1420, rolling=400, at=at("23:00"))
    table.count_box(0)
    assert (lacking(table, 1), lacking(table, 2)) == (400, -400)

    earlier = table.replace(closer, closer=1000, rolling=0, at=at("21:00"), move_entries=True)
    table.replace(opener, opener=1000, rolling=0, at=at("21:00"), move_entries=True)
    assert "rolling_over_short" not in earlier["flags"]
    assert (lacking(table, 1), lacking(table, 2)) == (0, 0)
    assert (other_play(table), other_play(table, NEXT_DAY)) == (("0.00", "0.00"), ("0.00", "20.00"))


def test_a_shift_that_is_put_on_another_day_takes_its_rolling_win_along(table):
    opener = table.open_shift(1000, at=at("22:00"))
    table.hand(PLAYER_WINS, rolled("banker", 500), wager("banker", 20))
    table.close_shift(1520)
    table.count_box(0)
    table.replace(opener, opener=1000, gaming_day=NEXT_DAY)
    assert (other_play(table), other_play(table, NEXT_DAY)) == (("0.00", "0.00"), ("0.00", "20.00"))


def test_after_a_lock_the_change_in_other_play_is_prior_period(table):
    table.open_shift(1000, rolling=0, at=at("14:00"))
    table.close_shift(1300, rolling=300)
    table.count_box(0)
    table.wait_until(at("12:00", "2026-08-03"))
    table.lock("2026-07")
    table.hand(PLAYER_WINS, rolled("banker", 300), at=at("16:00"))
    assert (other_play(table), lacking(table)) == (("0.00", "300.00"), 0)
    assert other_play(table, "2026-08-03", prior_period=True) == ("0.00", "-300.00")


def test_a_shift_in_cash_chips_stores_nothing_of_rolling_chips(table):
    table.hand(PLAYER_WINS, wager("banker", 300), at=at("16:00"))
    table.open_shift(1000, at=at("14:00"), move_entries=True, reason="Entered late")
    table.close_shift(1300)
    table.count_box(0)
    assert not [link.text for link in table.links if "rolling" in link.text]
