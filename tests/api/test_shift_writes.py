"""Shifts over HTTP and from storage. Their rules are in tests/books/test_shifts.py."""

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


def test_a_stored_shift_takes_its_counts_a_late_hand_and_a_corrected_count(casino):
    casino.key("controller", ["finance"])
    open_shift(casino, opener={"1000": 90, "100": 100})
    assert [move(casino, kind, 10_000)["slip"] for kind in ("fill", "buy_in", "marker")] == [1, None, 2]
    assert "over_short" in close(casino, 94_000)["flags"]
    assert counted(casino) == ("0.00", "0.00", "0.00", 1)
    box = count(casino, 1000)
    assert counted(casino) == ("11000.00", "-5000.00", "-5000.00", 0)
    casino.void(box, "controller", replacement={"cash": 10_000})
    assert counted(casino) == ("20000.00", "4000.00", "4000.00", 0)
    casino.hand(PLAYER_WINS, wager("banker", 4000), at=at("16:00"))
    assert counted(casino) == ("20000.00", "4000.00", "0.00", 0)
    assert casino.totals()["hold"] == 0.2


def test_earlier_shifts_are_found_in_storage_and_reported_on_the_day_that_they_name(casino):
    open_shift(casino, gaming_day="2026-07-05")
    move(casino, "buy_in", 500)
    close(casino, 99_500)
    assert part(open_shift(casino, "22:00", 99_000), "shift", "flags") == (2, ["late", "opener_mismatch"])
    assert [casino.hand(TIE, at=at(clock))["shift"] for clock in ("14:00", "21:59", "22:00")] == [1, 1, 2]
    assert part(casino.hand(TIE, at=at("13:59")), "shift", "flags") == (None, ["late", "no_shift"])
    count(casino, 500)
    assert (counted(casino)[0], counted(casino, "2026-07-05")[0]) == ("0.00", "500.00")


def test_each_refusal_of_a_shift_has_its_status_and_writes_nothing(casino):
    casino.key("controller", ["finance"])
    casino.hand(TIE, at=at("13:00"))
    assert open_shift(casino, "13:00", status=409)["code"] == "entries_would_move"
    assert open_shift(casino, gaming_day="2026-07-06", status=422)["code"] == "shift_day_too_far"
    open_shift(casino)
    casino.hand(TIE, at=at("21:00"))
    assert open_shift(casino, "23:00", status=409)["code"] == "shift_overlap"
    assert close(casino, 0, "21:00", status=409)["code"] == "entries_would_move"
    assert count(casino, 0, status=409)["code"] == "shift_open"
    close(casino, 100_000)
    box = count(casino, 0)
    before = casino.journal()
    assert close(casino, 1, status=409)["code"] == "already_closed"
    assert count(casino, 1, status=409)["code"] == "already_counted"
    assert count(casino, 1, shift=2, status=404)["code"] == "unknown_shift"
    assert move(casino, "credit", "0.001", status=422)["code"] == "amount_precision"
    assert casino.void(box, "controller", status=409)["code"] == "not_voidable"
    assert casino.void(box, "supervisor", replacement={"cash": 500}, status=403)["code"] == "role_required"
    moved = {"cash": 500, "at": at("23:00")}
    assert casino.void(box, "controller", replacement=moved, status=422)["code"] == "at_fixed"
    assert casino.journal() == before


def test_chips_that_cannot_be_are_refused(casino):
    for chips in ({"100": -1}, {"100": 1.5}, {"0": 5}, {"0.001": 10}, {"100": 1, "100.0": 1}, "-1"):
        assert open_shift(casino, opener=chips, status=422)["errors"][0]["pointer"].startswith("/opener"), chips
