import pytest

from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager

SETTLED = ("result", "winnings", "commission", "payout", "net")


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


@pytest.mark.parametrize(
    ("method", "payout", "tray", "tabs"),
    [("deduct", "95.00", "-95.00", {}), ("pay", "100.00", "-95.00", {}), ("tab", "100.00", "-100.00", {"P1": "5.00"})],
)
def test_every_commission_method_nets_95_on_100(casino, method, payout, tray, tabs):
    entry = casino.hand(BANKER_WINS, wager("banker", 100, commission_method=method))
    assert part(entry["wagers"][0], *SETTLED) == ("win", "100.00", "5.00", payout, "95.00")
    assert postings(entry)["tray", None] == tray
    assert casino.tabs() == tabs


@pytest.mark.parametrize(
    ("commission", "stake", "net"),
    [
        ({}, "17", "16.15"),
        ({}, "8.20", "7.79"),
        ({}, 19.99, "18.99"),
        ({"step": "0.25", "rounding": "up"}, "17", "16.00"),
        ({"step": "0.25", "rounding": "down"}, "17", "16.25"),
        ({"step": "1", "rounding": "up"}, "0.40", "0.00"),
    ],
)
def test_commission_is_rounded_as_the_table_says(casino, commission, stake, net):
    casino.add_table("T", commission=commission)
    assert casino.hand(BANKER_WINS, wager("banker", stake), table="T")["wagers"][0]["net"] == net


def test_tie_pushes_main_bets_without_commission(casino):
    entry = casino.hand(TIE, wager("banker", 500), wager("player", 200))
    assert [part(each, *SETTLED) for each in entry["wagers"]] == [("push", "0.00", "0.00", "0.00", "0.00")] * 2
    assert entry["postings"] == []


def test_yen_have_no_decimals(casino):
    casino.add_table("T", currency="jpy")
    assert casino.hand(BANKER_WINS, wager("banker", "1250"), table="T")["win"] == "-1187"
    assert casino.hand(BANKER_WINS, wager("banker", "12.5"), table="T", status=422)["code"] == "amount_precision"


def test_cards_that_break_the_drawing_rules_are_refused_and_nothing_is_written(casino):
    refusal = casino.hand({"player": ["2H", "3S", "KD"], "banker": ["2C", "2D", "5H"]}, status=422)
    assert refusal["code"] == "drawing_rules"
    assert "Banker should have stood" in refusal["detail"]
    assert len(casino.journal()) == 1


def test_an_outcome_beside_the_cards_is_checked(casino):
    assert casino.hand(BANKER_WINS, outcome="player", status=422)["code"] == "outcome_mismatch"


@pytest.mark.parametrize(
    "told", [{"outcome": "banker"}, {"player": {"total": 6, "count": 3}, "banker": {"total": 7, "count": 2}}]
)
def test_a_hand_without_cards_is_settled_and_flagged(casino, told):
    assert part(casino.hand(told, wager("player", 10)), "win", "flags") == ("10.00", ["no_cards"])


def test_bets_outside_the_limits_are_honoured_or_capped_and_flagged(casino):
    casino.add_table("HONOUR", min_bet=25, max_bet=100)
    casino.add_table("CAP", max_bet=100, over_limit="cap")
    bets = (wager("player", 150), wager("player", 10))
    assert part(casino.hand(PLAYER_WINS, *bets, table="HONOUR"), "win", "flags") == (
        "-160.00",
        ["over_max", "under_min"],
    )
    assert part(casino.hand(PLAYER_WINS, *bets, table="CAP"), "win", "flags") == ("-110.00", ["over_max"])


def test_a_mispay_is_booked_beside_the_win(casino):
    entry = casino.hand(PLAYER_WINS, wager("banker", 100, paid=-80), wager("player", 50, paid=50))
    assert part(entry, "win", "flags") == ("50.00", ["mispay"])
    assert postings(entry) == {("tray", None): "30.00", ("gaming_win", None): "-50.00", ("mispays", None): "20.00"}


def test_what_was_paid_on_a_misdeal_is_a_mispay(casino):
    entry = casino.record("misdeals", reason="Exposed", cards=["AS"], wagers=[wager("player", 50, paid=50)])
    assert entry["flags"] == ["misdeal", "mispay"]
    assert postings(entry) == {("mispays", None): "50.00", ("tray", None): "-50.00"}
    assert casino.hand(TIE)["number"] == 1


def test_more_of_a_card_than_the_decks_hold_is_flagged_until_the_shuffle(casino):
    casino.add_table("T", decks=1)
    first = casino.hand(TIE, table="T")
    second = casino.hand(TIE, table="T")
    assert (first["flags"], second["flags"]) == ([], ["impossible_card"])
    casino.record("shoes", table="T", burn="KH")
    assert casino.hand(BANKER_WINS, table="T")["flags"] == []
    assert casino.hand(TIE, table="T")["flags"] == ["impossible_card"]


def test_a_voided_hands_cards_and_number_are_free_again(casino):
    casino.add_table("T", decks=1)
    casino.void(casino.hand(TIE, table="T", number=5))
    assert casino.hand(TIE, table="T", number=5)["flags"] == []


def test_a_number_that_the_shoe_has_is_refused(casino):
    assert [casino.hand(TIE, number=number)["number"] for number in (3, 1, None, 2)] == [3, 1, 4, 2]
    assert casino.hand(TIE, number=2, status=409)["code"] == "duplicate_hand"


def test_a_late_hand_goes_to_the_shoe_that_was_open_then(casino):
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


@pytest.mark.parametrize(
    ("moment", "code"), [("2199-01-01T00:00:00Z", "at_in_future"), ("2025-01-01T05:59:59-08:00", "before_opening")]
)
def test_a_time_outside_the_books_is_refused(casino, moment, code):
    assert casino.hand(TIE, at=moment, status=422)["code"] == code


def test_only_a_hand_recorded_long_after_its_day_is_late(casino):
    assert (casino.hand(TIE)["flags"], casino.hand(TIE, at=at())["flags"]) == ([], ["late"])


def test_deal_says_who_draws_next_and_records_nothing(casino):
    cards = ["4H", "7D", "KS", "QC"]
    assert part(casino.post("/v1/deal", {"cards": cards}, status=200), "next", "outcome") == ("player", None)
    assert part(casino.post("/v1/deal", {"cards": [*cards, 2]}, status=200), "next", "outcome") == (None, "banker")
    assert len(casino.journal()) == 1
