from decimal import Decimal

import pytest

from tests.books.ledger import refused
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager


def test_a_void_reverses_the_postings_in_the_originals_place(table):
    table.open_shift(1000, at=at("14:00"))
    hand = table.hand(BANKER_WINS, wager("banker", 500), wager("player", 20, paid=0), at=at())
    table.shuffle(carry=True)
    table.wait_until(at(day="2026-07-06"))
    void = table.void(hand)
    place = ("at", "gaming_day", "shoe", "shift")
    assert part(void, *place) == part(hand, *place)
    assert [Decimal(line["amount"]) for line in void["postings"]] == [-Decimal(p["amount"]) for p in hand["postings"]]
    assert part(table.figures(), "hands", "wagers", "voids") == (0, 0, 1)
    assert part(table.figures(), "handle", "win", "theoretical_win", "mispaid") == ("0.00",) * 4


@pytest.mark.parametrize(
    "record",
    [
        lambda table: table.hand(BANKER_WINS, wager("banker", 500)),
        lambda table: table.misdeal(wager("player", 50, paid=50)),
        lambda table: table.settle("collect", 5),
        lambda table: table.move("marker", 100),
    ],
    ids=["hand", "misdeal", "commission", "movement"],
)
def test_an_entry_is_voided_once_and_leaves_no_balance(table, record):
    entry = record(table)
    assert table.balances() != {}
    void = table.void(entry)
    assert (void["flags"], table.balances()) == (["void"], {})
    with refused("already_voided", voided_by=void["seq"]):
        table.void(entry)


def test_a_void_needs_a_second_person(table):
    hand = table.hand(TIE, by="supervisor")
    with refused("second_person_required"):
        table.void(hand, "supervisor")
    table.void(hand, "supervisor 2")


@pytest.mark.parametrize("by", ["terminal", "finance", "auditor", "admin"])
def test_only_a_supervisor_voids_a_hand(table, by):
    hand = table.hand(TIE, by="supervisor")
    with refused("role_required"):
        table.void(hand, by)


def test_openings_shoes_voids_rules_and_locks_cannot_be_voided(table):
    table.shuffle()
    table.void(table.hand(TIE))
    table.change_rules(tie_pays=9)
    table.lock("2026-06")
    entries = {entry["kind"]: entry for entry in table.journal()}
    for kind in ("opening", "shoe", "void", "rules", "lock"):
        with refused("not_voidable"):
            table.void(entries[kind])
    with refused("unknown_entry"):
        table.void({"seq": 99})


def test_a_replacement_takes_the_originals_time_shoe_and_number(table):
    wrong = table.hand(PLAYER_WINS, wager("player", 12000), at=at())
    table.hand(TIE, at=at("21:05"))
    table.shuffle()
    right = table.replace(wrong, **PLAYER_WINS, wagers=[wager("player", 1200)])
    assert part(right, "at", "shoe", "number", "replaces", "win") == (wrong["at"], 1, 1, wrong["seq"], "-1200.00")


def test_a_replacement_keeps_the_dealer_and_at_another_time_goes_to_that_times_shoe(table):
    for clock in ("20:00", "21:00"):
        table.shuffle(at=at(clock))
    wrong = table.hand(TIE, at=at("21:30"), dealer="D17")
    assert part(table.replace(wrong, **TIE, at=at("20:30")), "shoe", "dealer") == (1, "D17")


def test_numbering_goes_on_from_a_corrected_number(table):
    table.replace(table.hand(TIE, number=200), **TIE, number=2)
    assert table.hand(TIE)["number"] == 3
