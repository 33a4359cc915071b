"""Tables at which a patron banks."""

from datetime import timedelta

import pytest

from tests.books.ledger import postings, refused
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part


def punt(seat, amount=None, **more):
    return {"patron": f"P{seat}", "seat": seat, "amount": amount, **more}


def open_bank(table, amount=1000, **more):
    return table.bank("open", patron="P1", seat=1, amount=amount, **more)


@pytest.fixture
def chemin(new_table):
    return new_table("chemin_de_fer")


def test_there_is_no_hand_without_a_bank(chemin):
    with refused("no_bank"):
        chemin.hand(TIE)


def test_a_passed_bank_is_taken_at_the_same_amount(chemin):
    open_bank(chemin)
    chemin.bank("raise", amount=250)
    chemin.bank("pass")
    assert chemin.bank("take", patron="P2", seat=2)["bank"]["amount"] == "1250.00"
    assert chemin.hand({"outcome": "player"}, punt(3, banco=True))["wagers"][0]["net"] == "1250.00"


def test_a_replacement_is_settled_against_the_bank_that_the_original_met(chemin):
    chemin.replace(open_bank(chemin, 100), action="open", patron="P1", seat=1, amount=1000)
    wrong = chemin.hand(PLAYER_WINS, punt(2, banco=True))
    right = chemin.replace(wrong, **BANKER_WINS, wagers=[punt(2, banco=True)])
    assert part(right, "number", "at") == part(wrong, "number", "at")
    assert chemin.held_bank()["amount"] == "1950.00"


def test_hands_and_bank_entries_are_voided_newest_first(chemin):
    opened = open_bank(chemin)
    hand = chemin.hand(BANKER_WINS, punt(2, 100))
    with refused("void_newest_first", newest=hand["seq"]):
        chemin.void(opened)
    chemin.void(hand)
    assert chemin.held_bank()["amount"] == "1000.00"
    chemin.void(opened)
    assert (chemin.held_bank(), chemin.balances()) == (None, {})


def test_an_entry_from_before_the_banks_last_is_refused_unless_clocks_explain_it(chemin):
    open_bank(chemin, at=at("21:00"))
    assert "out_of_turn" in chemin.hand(TIE, at=at("20:55"))["flags"]
    with refused("bank_moved_on"):
        chemin.hand(TIE, at=at("20:54"))


def test_an_entry_with_no_time_follows_one_from_a_fast_clock(chemin):
    opened = open_bank(chemin, at=(chemin.now + timedelta(minutes=4)).isoformat())
    assert part(chemin.hand(TIE), "at", "flags") == (opened["at"], [])


def test_a_draw_against_the_rules_is_recorded_with_a_flag(chemin):
    open_bank(chemin)
    stands_on_3 = {"player": ["K", "3"], "banker": ["K", "7"]}
    assert chemin.hand(stands_on_3, punt(2, 100))["flags"] == ["false_draw"]


def test_the_cagnotte_is_counted_in_its_own_box_and_is_never_win_or_handle(chemin):
    chemin.open_shift(5000)
    open_bank(chemin)
    assert postings(chemin.hand(BANKER_WINS, punt(2, 1000))) == {"cagnotte_box": "50.00", "cagnotte": "-50.00"}
    chemin.close_shift(5000)
    with refused("wrong_game", "/cagnotte"):
        chemin.count_box(0)
    assert postings(chemin.count_box(0, cagnotte=45)) == {
        "cage": "45.00",
        "cagnotte_box": "-50.00",
        "over_short": "5.00",
    }
    assert part(chemin.figures(), "cagnotte", "cagnotte_counted", "win", "handle") == ("50.00", "45.00", "0.00", "0.00")
