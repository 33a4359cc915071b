import pytest

from tests.books.ledger import postings, refused
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, TIE, at, part, wager

NEXT_DAY = "2026-07-05"


def counted(table, day=NIGHT):
    return part(table.figures(day), "drop", "counted_win", "over_short", "uncounted_shifts")


def test_a_marker_counts_once(table):
    table.open_shift({"1000": 90, "100": 100})
    table.move("marker", 10_000)
    table.hand(PLAYER_WINS, wager("banker", 4000))
    assert table.close_shift(94_000)["flags"] == []
    assert counted(table) == ("0.00", "0.00", "0.00", 1)
    table.wait_until(at("08:00", NEXT_DAY))
    assert table.count_box(0)["gaming_day"] == NIGHT
    assert counted(table) == ("10000.00", "4000.00", "0.00", 0)
    assert table.figures()["hold"] == 0.4


def test_the_counted_win_is_the_win_from_hands_whatever_else_moved(table):
    table.open_shift(100_000)
    moved = {"buy_in": 7000, "fill": 20_000, "credit": 3000, "marker": 9000, "marker_chips": 500, "marker_cash": 1100}
    for movement, amount in (moved | {"marker_transfer": 7400, "mispay_recovery": 4}).items():
        table.move(movement, amount)
    table.hand(BANKER_WINS, wager("banker", 200), wager("player", 1000, paid=-990))
    table.settle("collect", 7)
    # The tray: 100,000 - 7,000 + 20,000 - 3,000 - 9,000 + 500 + 4 - 200 + 990 + 7, and 2 that are missing.
    table.close_shift(102_299)
    table.count_box(8100)
    assert part(table.figures(), "gross_win", "commission_collected", "mispaid") == ("800.00", "7.00", "6.00")
    assert part(table.figures(), "fills", "credits") == ("20000.00", "3000.00")
    assert counted(table) == ("16000.00", "799.00", "-2.00", 0)


def test_a_count_stands_when_a_late_hand_lands_in_its_shift(table):
    table.open_shift(100_000, at=at("14:00"))
    assert table.close_shift(100_300)["flags"] == ["over_short"]
    table.count_box(0)
    assert counted(table) == ("0.00", "300.00", "300.00", 0)
    late = table.hand(PLAYER_WINS, wager("banker", 300), at=at("16:00"))
    assert postings(late) == {"gaming_win": "-300.00", "over_short": "300.00"}
    assert counted(table) == ("0.00", "300.00", "0.00", 0)


def test_a_count_stands_when_a_hand_of_its_shift_is_voided(table):
    table.open_shift(1000)
    hand = table.hand(PLAYER_WINS, wager("banker", 300))
    table.close_shift(1300)
    table.count_box(0)
    assert postings(table.void(hand)) == {"gaming_win": "300.00", "over_short": "-300.00"}
    assert counted(table) == ("0.00", "300.00", "300.00", 0)


def test_over_short_is_booked_on_the_shifts_day_and_the_hand_on_its_own(table):
    table.open_shift(1000)
    table.wait_until(at("08:00", NEXT_DAY))
    table.close_shift(1000)
    table.count_box(0)
    table.hand(PLAYER_WINS, wager("banker", 300), at=at("07:00", NEXT_DAY))
    assert table.balances(NIGHT) == {"over_short": "300.00", "tray": "-300.00"}
    assert table.balances(NEXT_DAY) == {"gaming_win": "-300.00", "tray": "300.00"}
    assert [part(table.figures(day), "win", "over_short") for day in (NIGHT, NEXT_DAY)] == [
        ("0.00", "-300.00"),
        ("300.00", "0.00"),
    ]


def test_a_trays_difference_is_posted_at_the_closer_and_reported_with_the_box(table):
    table.open_shift(1000)
    assert postings(table.close_shift(990)) == {"cage": "990.00", "tray": "-1000.00", "over_short": "10.00"}
    assert table.figures()["over_short"] == "0.00"
    table.count_box(0)
    assert table.figures()["over_short"] == "-10.00"


def test_shifts_never_overlap(table):
    table.open_shift(100_000, at=at("14:00"))
    with refused("shift_overlap"):
        table.open_shift(100_000, at=at("23:00"))
    table.close_shift(100_000, at=at("22:00"))
    with refused("shift_overlap"):
        table.open_shift(100_000, at=at("21:59"))
    assert part(table.open_shift(99_000, at=at("22:00")), "shift", "flags") == (2, ["opener_mismatch"])
    assert [table.hand(TIE, at=at(clock))["shift"] for clock in ("14:00", "21:59", "22:00")] == [1, 1, 2]
    assert part(table.hand(TIE, at=at("13:59")), "shift", "flags") == (None, ["no_shift"])


def test_an_opener_like_the_last_closer_is_not_flagged(table):
    table.open_shift(1000)
    table.close_shift(990)
    assert table.open_shift(990)["flags"] == []


@pytest.mark.parametrize("voided", [False, True])
def test_an_opener_or_closer_moves_no_entry_unasked_even_a_voided_one(table, voided):
    def play(clock):
        hand = table.hand(TIE, at=at(clock))
        if voided:
            table.void(hand)

    play("14:00")
    with refused("entries_would_move", "/at"):
        table.open_shift(100_000, at=at("14:00"))
    table.open_shift(100_000, at=at("14:01"))
    play("22:00")
    with refused("entries_would_move", "/at"):
        table.close_shift(0, at=at("22:00"))


def test_a_shift_is_closed_once_and_then_counted_once(table):
    table.open_shift(100_000, at=at("14:00"))
    with refused("shift_open"):
        table.count_box(0)
    table.close_shift(100_000, at=at("22:00"))
    with refused("shift_open"):
        table.count_box(0, at=at("21:59"))
    table.count_box(0)
    with refused("already_closed"):
        table.close_shift(1)
    with refused("already_counted"):
        table.count_box(1)
    with refused("unknown_shift"):
        table.count_box(1, shift=2)


def test_counts_are_only_replaced_at_the_same_time_and_a_box_only_by_finance(table):
    table.open_shift(100_000)
    table.move("buy_in", 500)
    table.close_shift(99_500)
    box = table.count_box(50)
    with refused("not_voidable"):
        table.void(box, "finance 2")
    with refused("role_required"):
        table.replace(box, "supervisor", cash=500)
    with refused("at_fixed", "/replacement/at"):
        table.replace(box, "finance 2", cash=500, at=at("23:00"))
    assert counted(table) == ("50.00", "-450.00", "-450.00", 0)
    table.replace(box, "finance 2", cash=500)
    assert counted(table) == ("500.00", "0.00", "0.00", 0)


@pytest.mark.parametrize("wrong", ["opener", "closer"])
def test_a_counted_shifts_opener_or_closer_is_only_replaced(table, wrong):
    amounts = {"opener": 1000, "closer": 1000, wrong: 100}
    entries = {"opener": table.open_shift(amounts["opener"]), "closer": table.close_shift(amounts["closer"])}
    table.count_box(0)
    with refused("not_voidable"):
        table.void(entries[wrong])
    table.replace(entries[wrong], **{wrong: 1000})
    assert counted(table) == ("0.00", "0.00", "0.00", 0)
    assert table.balances() == {}


def test_slips_are_numbered_without_gaps(table):
    assert [table.move(movement, 100)["slip"] for movement in ("fill", "buy_in", "marker")] == [1, None, 2]
    with refused("amount_precision"):
        table.move("credit", "0.001")
    assert table.move("credit", 100)["slip"] == 3


def test_a_voided_slip_keeps_its_number_and_its_replacement_takes_the_next(table):
    assert table.replace(table.move("fill", 100), type="fill", amount=1000)["slip"] == 2


def test_an_opener_may_name_the_day_before_or_after(table):
    for day in ("2026-07-02", "2026-07-06"):
        with refused("shift_day_too_far"):
            table.open_shift(100_000, gaming_day=day)
    opener = table.open_shift(100_000, gaming_day=NEXT_DAY)
    table.move("buy_in", 500)
    table.close_shift(99_500)
    table.count_box(500)
    assert (table.figures()["drop"], table.figures(NEXT_DAY)["drop"]) == ("0.00", "500.00")
    table.replace(opener, opener=100_000, gaming_day=NIGHT)
    assert (table.figures()["drop"], table.figures(NEXT_DAY)["drop"]) == ("500.00", "0.00")
