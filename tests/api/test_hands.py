"""Hands over HTTP and from storage. Their rules are in tests/books/test_hands.py."""

from tests.casino import BANKER_WINS, TIE, at, part, wager


def postings(entry):
    return {(line["account"], line.get("patron") or line.get("seat")): line["amount"] for line in entry["postings"]}


def test_a_hand_answers_with_its_settled_entry(casino):
    entry = casino.hand(BANKER_WINS, wager("banker", "500", seat=3), at=at("21:15"), dealer="D17")
    assert part(entry, "seq", "kind", "shoe", "number", "outcome", "natural") == (2, "hand", 1, 1, "banker", False)
    assert part(entry, "at", "gaming_day", "actor", "win") == (
        "2026-07-05T04:15:00Z",
        "2026-07-04",
        "terminal",
        "-475.00",
    )
    assert entry["player"] == {"cards": ["4H", "KS", "2C"], "total": 6, "count": 3}
    assert postings(entry) == {
        ("tray", None): "-500.00",
        ("gaming_win", None): "500.00",
        ("commission", None): "-25.00",
        ("tab", "P1"): "25.00",
    }


def test_cards_that_break_the_drawing_rules_are_refused_and_nothing_is_written(casino):
    refusal = casino.hand({"player": ["2H", "3S", "KD"], "banker": ["2C", "2D", "5H"]}, status=422)
    assert refusal["code"] == "drawing_rules"
    assert "Banker should have stood" in refusal["detail"]
    assert len(casino.journal()) == 1


def test_each_refusal_of_a_hand_has_its_status(casino):
    casino.add_table("YEN", currency="jpy")
    assert casino.hand(BANKER_WINS, wager("banker", "1250"), table="YEN")["win"] == "-1187"
    assert casino.hand(BANKER_WINS, wager("banker", "12.5"), table="YEN", status=422)["code"] == "amount_precision"
    assert casino.hand(BANKER_WINS, outcome="player", status=422)["code"] == "outcome_mismatch"
    assert casino.hand(TIE, at="2199-01-01T00:00:00Z", status=422)["code"] == "at_in_future"
    assert casino.hand(TIE, at="2025-01-01T05:59:59-08:00", status=422)["code"] == "before_opening"


def test_each_form_of_a_hand_and_a_misdeal_has_a_documented_answer(casino):
    totals = {"player": {"total": 6, "count": 3}, "banker": {"total": 7, "count": 2}}
    for told in ({"outcome": "banker"}, totals):
        assert casino.hand(told, wager("player", 10, paid=-8))["flags"] == ["mispay", "no_cards"]
    assert casino.hand(BANKER_WINS, wager("banker", 19.99))["wagers"][0]["net"] == "18.99"
    misdeal = casino.record("misdeals", reason="Exposed", cards=["AS"], wagers=[wager("player", 50, paid=50)])
    assert misdeal["flags"] == ["misdeal", "mispay"]


def test_a_stored_shoe_remembers_its_cards_and_numbers_until_they_are_voided(casino):
    casino.add_table("T", decks=1)
    casino.void(casino.hand(TIE, table="T", number=3))
    assert casino.hand(TIE, table="T", number=3)["flags"] == []
    assert part(casino.hand(TIE, table="T", number=1), "number", "flags") == (1, ["impossible_card"])
    assert casino.hand(TIE, table="T")["number"] == 4
    assert casino.hand(TIE, table="T", number=1, status=409)["code"] == "duplicate_hand"
    casino.record("shoes", table="T", burn="KH")
    assert [casino.hand(cards, table="T")["flags"] for cards in (BANKER_WINS, TIE)] == [[], ["impossible_card"]]


def test_a_late_hand_finds_its_shoe_in_storage(casino):
    for clock in ("20:00", "21:00", "22:00"):
        casino.record("shoes", at=at(clock))
    assert [casino.hand(TIE, at=at(clock))["shoe"] for clock in ("21:30", "19:00", "22:00", "20:59")] == [2, 1, 3, 1]
    assert casino.hand(TIE, shoe=4, status=409)["code"] == "unknown_shoe"


def test_a_shoe_has_its_hands_and_figures(casino):
    wrong = casino.hand(BANKER_WINS, wager("player", 1000))
    casino.hand(TIE)
    casino.void(wrong, replacement={**BANKER_WINS, "wagers": [wager("player", 100)]})
    shoe = casino.get("/v1/tables/BAC-1/shoes/1")
    assert [part(hand, "number", "win") for hand in shoe["hands"]] == [(1, "100.00"), (2, "0.00")]
    assert part(shoe["figures"], "hands", "handle", "win", "theoretical_win") == (2, "100.00", "100.00", "1.24")
    assert [each["shoe"] for each in casino.every("/v1/tables/BAC-1/shoes", limit=1)] == [1]


def test_only_a_hand_recorded_long_after_its_day_is_late(casino):
    assert (casino.hand(TIE)["flags"], casino.hand(TIE, at=at())["flags"]) == ([], ["late"])


def test_deal_says_who_draws_next_and_records_nothing(casino):
    cards = ["4H", "7D", "KS", "QC"]
    assert part(casino.post("/v1/deal", {"cards": cards}, status=200), "next", "outcome") == ("player", None)
    assert part(casino.post("/v1/deal", {"cards": [*cards, 2]}, status=200), "next", "outcome") == (None, "banker")
    assert len(casino.journal()) == 1
