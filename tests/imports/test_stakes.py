"""A log says what was staked in its own words."""

from functools import partial

import pytest

from service.books import clerk
from service.books.requests import Context
from tests.imports.logs import faults, text_of

HEADER = "at,shoe,number,player_cards,banker_cards,patron,bet,amount,Chip Type"
BANKER_WINS, PLAYER_WINS = "2026-07-14 21:03:10,1,1,4H KS 2C,7D QC", "2026-07-14 21:04:20,1,2,9H KS,3D 4C"
ROWS = [
    f"{BANKER_WINS},P1,player,1000,Non-negotiable",
    f"{BANKER_WINS},P2,banker,20,",
    f"{BANKER_WINS},P2,banker,20,Match Play",
    f"{PLAYER_WINS},P2,banker,50,PROMO",
]
LOG = text_of(ROWS, HEADER)


def stakes(casino):
    return [wager["stake_type"] for entry in casino.journal() for wager in entry.get("wagers", ())]


@pytest.mark.parametrize(
    ("words", "handle", "win"),
    [
        (("cash", "Cash chips", "live", "-", "现金码", "rolling", "NN", "dead chips", "泥碼"), "50.00", "50.00"),
        (("promo", "Promotional chip", "free chip", "Coupons", "free-bet", "match play"), "0.00", "0.00"),
    ],
)
def test_a_lost_stake_is_handle_and_win_unless_it_is_free(total, words, handle, win):
    for word in words:
        result = total(text_of([f"{PLAYER_WINS},P2,banker,50,{word}"], HEADER))
        assert (result["handle"], result["win"]) == (handle, win), word


@pytest.mark.parametrize("word", ["plaque", "free", "?"])
def test_an_unknown_type_is_rejected_unless_its_column_is_left_out(total, word):
    log = LOG.replace("PROMO", word)
    assert faults(total(log, status=1)) == [(5, "bad_stake_type")]
    assert total(log, "--map", "stake_type=")["handle"] == "1090.00"


def test_a_last_row_that_is_cut_before_its_type_does_not_pass_for_cash(total):
    assert faults(total(LOG.removesuffix(",PROMO\n"), status=1)) == [(5, "cut_short")]


def test_types_are_booked_and_the_same_log_in_other_words_adds_nothing(load, casino):
    result = load(LOG)
    assert (result["handle"], result["win"], result["notes"]) == ("1020.00", "962.00", [])
    assert stakes(casino) == ["rolling", "cash", "coupon", "promo"]
    again = load(LOG.replace("Non-negotiable", "rolling").replace("20,\n", "20,cash\n"))
    assert (again["added"], again["already_booked"]) == (0, 2)


def test_a_hand_whose_type_has_changed_is_not_taken_for_the_booked_one(load):
    load(LOG, "--map", "stake_type=")
    assert {code for _, code in faults(load(LOG, status=1))} == {"changed_hand"}


def test_a_log_that_format_1_booked_as_cash_chips_adds_nothing(load, casino, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(clerk, "Context", partial(Context, format=1))
        load(LOG, "--map", "stake_type=")
    again = load(LOG)
    assert (again["added"], again["already_booked"]) == (0, 2)
    assert "with every stake as cash chips: 2." in again["notes"][0]
    assert stakes(casino) == ["cash"] * 4
