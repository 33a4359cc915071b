"""Voids over HTTP and from storage. Their rules are in tests/books/test_voids.py."""

import pytest

from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager


def test_a_stored_entry_shows_its_void_and_leaves_the_report(casino):
    hand = casino.hand(BANKER_WINS, wager("banker", 500), wager("player", 20, paid=0), at=at())
    casino.record("shoes", carry=True)
    void = casino.void(hand)
    assert casino.get(f"/v1/tables/BAC-1/entries/{hand['seq']}") == hand | {"voided_by": void["seq"]}
    assert part(casino.totals(), "hands", "voids", "handle", "win", "theoretical_win") == (0, 1, "0.00", "0.00", "0.00")


def test_each_refusal_of_a_void_has_its_status(casino):
    hand = casino.hand(TIE)
    for by in ("terminal", "finance", "auditor", "admin"):
        assert casino.void(hand, by, status=403)["code"] == "role_required"
    void = casino.void(hand)
    assert part(casino.void(hand, status=409), "code", "voided_by") == ("already_voided", void["seq"])
    assert casino.void(casino.journal()[0], status=409)["code"] == "not_voidable"
    assert casino.void({"table": "BAC-1", "seq": 99}, status=404)["code"] == "unknown_entry"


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


def test_a_replacement_finds_the_originals_shoe_in_storage(casino):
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
