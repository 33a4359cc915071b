import pytest

from tests.casino import PLAYER_WINS, TIE, at, part, wager


def open_shift(casino, clock="14:00", opener=100_000, **more):
    return casino.record("shifts", "supervisor", at=at(clock), opener=opener, **more)


def close(casino, closer, clock="22:00", shift=1, **more):
    return casino.record(f"shifts/{shift}/close", "supervisor", at=at(clock), closer=closer, **more)


def count(casino, cash, shift=1, **more):
    return casino.record(f"shifts/{shift}/count", "finance", at=at("08:00", "2026-07-05"), cash=cash, **more)


def move(casino, kind, amount, clock="15:00", **more):
    return casino.record(
        "movements", "supervisor", **{"at": at(clock), "type": kind, "amount": amount, "patron": "P1"} | more
    )


def counted(casino, period="2026-07-04"):
    return part(casino.totals(period), "drop", "counted_win", "over_short", "uncounted_shifts")


def test_a_marker_counts_once(casino):
    open_shift(casino, opener={"1000": 90, "100": 100})
    move(casino, "marker", 10_000)
    casino.hand(PLAYER_WINS, wager("banker", 4000), at=at("16:00"))
    assert "over_short" not in close(casino, 94_000)["flags"]
    assert counted(casino) == ("0.00", "0.00", "0.00", 1)
    assert count(casino, 0)["gaming_day"] == "2026-07-04"
    assert counted(casino) == ("10000.00", "4000.00", "0.00", 0)
    assert casino.totals()["hold"] == 0.4


def test_a_count_stands_when_a_late_hand_lands_in_its_shift(casino):
    open_shift(casino)
    assert "over_short" in close(casino, 100_300)["flags"]
    count(casino, 0)
    assert counted(casino) == ("0.00", "300.00", "300.00", 0)
    late = casino.hand(PLAYER_WINS, wager("banker", 300), at=at("16:00"))
    assert {line["account"]: line["amount"] for line in late["postings"]} == {
        "gaming_win": "-300.00",
        "over_short": "300.00",
    }
    assert counted(casino) == ("0.00", "300.00", "0.00", 0)


def test_shifts_never_overlap(casino):
    open_shift(casino)
    assert open_shift(casino, "23:00", status=409)["code"] == "shift_overlap"
    close(casino, 100_000)
    assert open_shift(casino, "21:59", status=409)["code"] == "shift_overlap"
    assert part(open_shift(casino, "22:00", 99_000), "shift", "flags") == (2, ["late", "opener_mismatch"])
    assert [casino.hand(TIE, at=at(clock))["shift"] for clock in ("14:00", "21:59", "22:00")] == [1, 1, 2]
    assert part(casino.hand(TIE, at=at("13:59")), "shift", "flags") == (None, ["late", "no_shift"])


def test_an_opener_or_closer_never_moves_an_entry(casino):
    casino.hand(TIE, at=at("14:00"))
    assert open_shift(casino, "14:00", status=409)["code"] == "entries_would_move"
    open_shift(casino, "14:01")
    casino.hand(TIE, at=at("22:00"))
    assert close(casino, 0, "22:00", status=409)["code"] == "entries_would_move"


def test_a_shift_is_closed_once_and_then_counted_once(casino):
    open_shift(casino)
    assert count(casino, 0, status=409)["code"] == "shift_open"
    close(casino, 100_000)
    count(casino, 0)
    before = casino.journal()
    assert close(casino, 1, status=409)["code"] == "already_closed"
    assert count(casino, 1, status=409)["code"] == "already_counted"
    assert count(casino, 1, shift=2, status=404)["code"] == "unknown_shift"
    assert casino.journal() == before


def test_counts_are_only_replaced_at_the_same_time_and_a_box_only_by_finance(casino):
    casino.key("controller", ["finance"])
    open_shift(casino)
    move(casino, "buy_in", 500)
    close(casino, 99_500)
    box = count(casino, 50)
    assert casino.void(box, "controller", status=409)["code"] == "not_voidable"
    assert casino.void(box, "supervisor", replacement={"cash": 500}, status=403)["code"] == "role_required"
    assert (
        casino.void(box, "controller", replacement={"cash": 500, "at": at("23:00")}, status=422)["code"] == "at_fixed"
    )
    assert counted(casino) == ("50.00", "-450.00", "-450.00", 0)
    casino.void(box, "controller", replacement={"cash": 500})
    assert counted(casino) == ("500.00", "0.00", "0.00", 0)


def test_slips_are_numbered_without_gaps(casino):
    assert [move(casino, kind, 100)["slip"] for kind in ("fill", "buy_in", "marker")] == [1, None, 2]
    move(casino, "credit", "0.001", status=422)
    assert move(casino, "credit", 100)["slip"] == 3


def test_an_opener_may_name_the_day_before_or_after(casino):
    assert open_shift(casino, gaming_day="2026-07-06", status=422)["code"] == "shift_day_too_far"
    open_shift(casino, gaming_day="2026-07-05")
    move(casino, "buy_in", 500)
    close(casino, 99_500)
    count(casino, 500)
    assert (counted(casino)[0], counted(casino, "2026-07-05")[0]) == ("0.00", "500.00")


@pytest.mark.parametrize("chips", [{"100": -1}, {"100": 1.5}, {"0": 5}, {"0.001": 10}, {"100": 1, "100.0": 1}, "-1"])
def test_chips_that_cannot_be_are_refused(casino, chips):
    assert open_shift(casino, opener=chips, status=422)["errors"][0]["pointer"].startswith("/opener")
