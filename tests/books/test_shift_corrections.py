import pytest

from service.books.table import bounds
from tests.books.ledger import refused
from tests.casino import NIGHT, PLAYER_WINS, TIE, at, part, wager

MOVING = {"move_entries": True, "reason": "Entered late"}


def counted(table, day=NIGHT, **only):
    return part(table.figures(day, **only), "drop", "counted_win", "over_short", "uncounted_shifts")


def test_a_late_opener_takes_in_a_buy_in_when_it_is_told_to_and_why(table):
    buy_in = table.move("buy_in", 50_000, at=at("08:00"))
    with refused("entries_would_move", "/at", moved=(buy_in["seq"],)) as caught:
        table.open_shift(100_000, at=at("07:55"))
    assert '`"move_entries": true` and a `reason`' in caught.value.detail
    with refused("reason_required", "/reason"):
        table.open_shift(100_000, at=at("07:55"), move_entries=True)
    opener = table.open_shift(100_000, at=at("07:55"), **MOVING)
    assert part(opener, "moved", "flags") == ([buy_in["seq"]], ["entries_moved"])
    table.close_shift(50_000)
    table.count_box(50_000)
    assert counted(table) == ("50000.00", "0.00", "0.00", 0)
    assert table.balances() == {}


def test_consent_alone_is_not_flagged(table):
    opener = table.open_shift(1000, **MOVING)
    assert (opener["flags"], opener.get("moved")) == ([], None)


def test_an_early_closer_puts_out_a_hand_together_with_its_void(table):
    table.open_shift(1000, at=at("14:00"))
    voided = table.hand(PLAYER_WINS, wager("banker", 7), at=at("22:00"))
    void, hand = table.void(voided), table.hand(PLAYER_WINS, wager("banker", 300), at=at("22:30"))
    closer = table.close_shift(1000, at=at("22:00"), **MOVING)
    assert part(closer, "moved", "flags") == ([voided["seq"], void["seq"], hand["seq"]], ["entries_moved"])
    table.count_box(0)
    assert counted(table) == ("0.00", "0.00", "0.00", 0)


def test_a_closers_replacement_takes_in_play_and_the_over_short_goes_away(table):
    table.open_shift(1000, at=at("08:00"))
    early = table.close_shift(1300, at=at("13:00"))
    table.count_box(0)
    hand = table.hand(PLAYER_WINS, wager("banker", 300), at=at("13:30"))
    with refused("entries_would_move", "/replacement/at"):
        table.replace(early, closer=1300, at=at("14:00"))
    assert counted(table) == ("0.00", "300.00", "300.00", 0)
    assert table.replace(early, closer=1300, at=at("14:00"), move_entries=True)["moved"] == [hand["seq"]]
    assert counted(table) == ("0.00", "300.00", "0.00", 0)
    assert table.balances() == {"cage": "300.00", "gaming_win": "-300.00"}


def test_a_moved_hand_is_voided_in_the_shift_that_it_has_now(table):
    hand = table.hand(PLAYER_WINS, wager("banker", 300), at=at("08:00"))
    table.open_shift(1000, at=at("07:55"), **MOVING)
    assert (hand["shift"], table.void(hand)["shift"]) == (None, 1)
    assert table.close_shift(1000)["flags"] == []


def test_a_closer_that_is_taken_back_opens_its_shift_again(table):
    table.open_shift(1000, at=at("08:00"))
    wrong = table.close_shift(77_777, at=at("10:00"))
    hand = table.hand(PLAYER_WINS, wager("banker", 300), at=at("11:00"))
    assert part(table.void(wrong), "moved", "flags") == ([hand["seq"]], ["entries_moved", "void"])
    assert table.balances() == {"tray": "1300.00", "cage": "-1000.00", "gaming_win": "-300.00"}
    assert table.close_shift(1300)["flags"] == []


def test_an_opener_that_is_taken_back_was_never_a_shift(table):
    wrong = table.open_shift(77_777, at=at("08:00"))
    fill = table.move("fill", 500, at=at("09:00"))
    assert table.void(wrong)["moved"] == [fill["seq"]]
    assert part(table.figures(), "fills", "uncounted_shifts") == ("0.00", 0)
    assert table.balances() == {"tray": "500.00", "cage": "-500.00"}
    assert part(table.open_shift(1000, at=at("10:00")), "shift", "flags") == (1, [])


def test_only_the_last_shift_is_taken_back_and_from_its_end(table):
    first = [table.open_shift(1000, at=at("08:00")), table.close_shift(1000, at=at("10:00"))]
    second = [table.open_shift(1000, at=at("12:00")), table.close_shift(1000, at=at("14:00"))]
    for entry in (*first, second[0]):
        with refused("not_voidable", "/replacement"):
            table.void(entry)
    for entry in reversed(first + second):
        table.void(entry)
    assert (table.balances(), table.figures()["uncounted_shifts"]) == ({}, 0)


def test_a_correction_neither_overlaps_shifts_nor_reverses_one(table):
    opener, closer = table.open_shift(1000, at=at("08:00")), table.close_shift(1000, at=at("10:00"))
    following = table.open_shift(1000, at=at("12:00"))
    for code, entry, clock in [
        ("shift_overlap", closer, "12:01"),
        ("shift_overlap", following, "09:59"),
        ("shift_reversed", opener, "10:00"),
        ("shift_reversed", closer, "08:00"),
    ]:
        with refused(code, "/replacement/at"):
            table.replace(entry, **{entry["kind"]: 1000}, at=at(clock), move_entries=True)
    table.replace(closer, closer=1000, at=at("12:00"))
    assert [table.hand(TIE, at=at(clock))["shift"] for clock in ("11:59", "12:00")] == [1, 2]


def test_a_shift_that_was_left_out_is_entered_with_its_end(table):
    with refused("until_not_needed", "/until"):
        table.open_shift(1000, at=at("08:00"), until=at("12:00"))
    hand = table.hand(PLAYER_WINS, wager("banker", 300), at=at("09:00"))
    table.open_shift(1300, at=at("12:00"))
    for until in (None, at("12:01")):
        with refused("shift_overlap", "/at"):
            table.open_shift(1000, at=at("08:00"), until=until, **MOVING)
    with refused("shift_reversed"):
        table.open_shift(1000, at=at("08:00"), until=at("07:00"), **MOVING)
    assert part(table.open_shift(1000, at=at("08:00"), until=at("12:00"), **MOVING), "shift", "moved") == (
        2,
        [hand["seq"]],
    )
    table.close_shift(1300, shift=2, at=at("12:00"))
    table.count_box(0, shift=2)
    assert counted(table) == ("0.00", "300.00", "0.00", 1)
    assert table.hand(TIE)["shift"] == 1


def test_one_correction_moves_only_so_many_entries(table, monkeypatch):
    monkeypatch.setattr(bounds, "MOST_MOVED", 2)
    for clock in ("09:00", "10:00", "11:00"):
        table.hand(TIE, at=at(clock))
    with refused("too_many_entries"):
        table.open_shift(1000, at=at("08:00"), **MOVING)
    opener = table.open_shift(1000, at=at("10:00"), **MOVING)
    assert len(table.replace(opener, opener=1000, at=at("08:00"), move_entries=True)["moved"]) == 1


@pytest.mark.parametrize("day", ["2026-07-03", NIGHT])
def test_what_a_locked_month_reported_stays_and_the_difference_is_prior_period(table, day):
    table.move("buy_in", 500, at=at("08:00"))
    opener = table.open_shift(1000, at=at("08:05"), gaming_day=day)
    table.close_shift(500)
    table.count_box(500)
    table.wait_until(at(day="2026-08-10"))
    table.lock("2026-07")
    locked = table.figures(day), table.balances(day)
    table.move("fill", 70, at=at("07:58"))
    right = table.replace(opener, opener=930, at=at("07:55"), move_entries=True)
    assert right["flags"] == ["entries_moved", "late", "prior_period"]
    assert (table.figures(day), table.balances(day)) == locked
    assert part(table.figures("2026-08-10", prior_period=True), "fills", "counted_win") == ("70.00", "0.00")
    assert table.balances() == {}
