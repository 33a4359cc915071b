from decimal import Decimal

import pytest

from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager


def test_a_void_reverses_the_postings_in_the_originals_place(casino):
    hand = casino.hand(BANKER_WINS, wager("banker", 500), wager("player", 20, paid=0), at=at())
    casino.record("shoes", carry=True)
    void = casino.void(hand)
    place = ("at", "gaming_day", "shoe", "shift")
    assert part(void, *place) == part(hand, *place)
    assert [Decimal(line["amount"]) for line in void["postings"]] == [-Decimal(p["amount"]) for p in hand["postings"]]
    assert casino.get(f"/v1/tables/BAC-1/entries/{hand['seq']}") == hand | {"voided_by": void["seq"]}
    assert part(casino.totals(), "hands", "voids", "handle", "win", "theoretical_win") == (0, 1, "0.00", "0.00", "0.00")


def test_a_void_needs_a_second_person_even_under_a_new_key(casino):
    hand = casino.hand(TIE, by="supervisor")
    rotated = casino.post("/v1/keys", {"name": "supervisor", "roles": ["supervisor"]}, "admin")["key"]
    response = casino.send(
        "POST",
        f"/v1/tables/BAC-1/entries/{hand['seq']}/void",
        None,
        headers={"Authorization": f"Bearer {rotated}"},
        json={"reason": "Mine"},
    )
    assert (response.status_code, response.json["code"]) == (403, "second_person_required")


@pytest.mark.parametrize("by", ["terminal", "finance", "auditor", "admin"])
def test_only_a_supervisor_voids_a_hand(casino, by):
    assert casino.void(casino.hand(TIE, by="supervisor"), by, status=403)["code"] == "role_required"


def test_an_entry_is_voided_once(casino):
    hand = casino.hand(TIE)
    void = casino.void(hand)
    assert part(casino.void(hand, status=409), "code", "voided_by") == ("already_voided", void["seq"])


def test_openings_shoes_and_voids_cannot_be_voided(casino):
    entries = [casino.journal()[0], casino.record("shoes"), casino.void(casino.hand(TIE))]
    assert [casino.void(entry, status=409)["code"] for entry in entries] == ["not_voidable"] * 3
    assert casino.void({"table": "BAC-1", "seq": 99}, status=404)["code"] == "unknown_entry"


def test_a_replacement_takes_the_originals_time_shoe_and_number(casino):
    wrong = casino.hand(PLAYER_WINS, wager("player", 12000), at=at())
    casino.hand(TIE, at=at("21:05"))
    casino.record("shoes")
    right = casino.void(wrong, replacement={**PLAYER_WINS, "wagers": [wager("player", 1200)]})["replacement"]
    assert part(right, "at", "shoe", "number", "replaces", "win") == (wrong["at"], 1, 1, wrong["seq"], "-1200.00")


@pytest.mark.parametrize(
    ("replacement", "pointer"),
    [
        ({**TIE, "outcome": "banker"}, "/replacement/outcome"),
        ({**TIE, "wagers": [wager("tie", "x")]}, "/replacement/wagers/0/amount"),
        ({"action": "collect"}, "/replacement/action"),
        ([], "/replacement"),
    ],
)
def test_a_refused_replacement_leaves_the_original_standing(casino, replacement, pointer):
    hand = casino.hand(TIE)
    assert casino.void(hand, replacement=replacement, status=422)["errors"][0]["pointer"] == pointer
    assert casino.journal()[-1] == hand


def test_a_replacement_keeps_the_dealer_and_at_another_time_goes_to_that_times_shoe(casino):
    for clock in ("20:00", "21:00"):
        casino.record("shoes", at=at(clock))
    wrong = casino.hand(TIE, at=at("21:30"), dealer="D17")
    assert part(casino.void(wrong, replacement={**TIE, "at": at("20:30")})["replacement"], "shoe", "dealer") == (
        1,
        "D17",
    )


def test_numbering_goes_on_from_a_corrected_number(casino):
    casino.void(casino.hand(TIE, number=200), replacement={**TIE, "number": 2})
    assert casino.hand(TIE)["number"] == 3
