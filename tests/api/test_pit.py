import pytest

from tests.casino import BANKER_WINS, PLAYER_WINS, at, part, wager


def pit(casino, by="supervisor", **more):
    return casino.get("/v1/pit", by, **{"property": "lv", **more})


def test_a_table_shows_todays_win_against_theoretical_its_tray_and_its_tabs(casino):
    casino.hand(PLAYER_WINS, wager("banker", "9999"), at=at())
    casino.record("shifts", "supervisor", opener="10000")
    casino.record("movements", type="buy_in", amount="2000")
    casino.void(casino.hand(PLAYER_WINS, wager("player", "700")))
    last = casino.hand(BANKER_WINS, wager("banker", "1000"))

    found = pit(casino)
    (table,) = found["tables"]
    assert found["gaming_day"] == last["gaming_day"]
    # A Banker bet is worth 1.0579% to the house. The tray has paid 2,000 for cash and 1,000 on the hand.
    assert part(table, "hands", "win", "theoretical_win", "tray") == (1, "-950.00", "10.58", "7000.00")
    assert part(table, "shoe", "shift", "last_hand_at") == (1, 1, last["at"])
    assert table["tabs"] == [{"patron": "P1", "seat": None, "balance": "50.00"}]


def test_an_idle_table_is_listed_and_has_no_tray_between_shifts(casino):
    casino.record("shifts", "supervisor", at=at("20:00"), opener="10000")
    casino.record("shifts/1/close", "supervisor", at=at("21:00"), closer="10000")
    (table,) = pit(casino)["tables"]
    assert part(table, "win", "shift", "tray", "last_hand_at", "tabs") == ("0.00", None, None, None, [])


def test_totals_add_tables_but_never_currencies(casino):
    casino.add_table("BAC-2")
    casino.add_table("JP-1", currency="JPY")
    for table, amount in (("BAC-1", "100"), ("BAC-2", "20.50"), ("JP-1", "3000")):
        casino.hand(PLAYER_WINS, wager("banker", amount), table=table)
    assert [part(row, "currency", "win") for row in pit(casino)["totals"]] == [("JPY", "3000"), ("USD", "120.50")]


def test_a_key_limited_to_some_tables_sees_nothing_of_the_others(casino):
    casino.add_table("BAC-2")
    casino.hand(PLAYER_WINS, wager("banker", "100"))
    casino.key("salon", ["supervisor"], ["BAC-2"])
    found = pit(casino, "salon")
    assert [table["table"] for table in found["tables"]] == ["BAC-2"]
    assert [row["win"] for row in found["totals"]] == ["0.00"]
    assert found["exceptions"] == []


def test_a_void_made_now_of_an_old_hand_heads_the_ten_new_exceptions(casino):
    casino.add_table("JP-1", currency="JPY")
    old = casino.hand(PLAYER_WINS, at=at())
    misdeals = [casino.record("misdeals", table="JP-1", reason="Boxed card") for _ in range(10)]
    casino.record("shifts", "supervisor", opener="10000")
    casino.hand(PLAYER_WINS)
    void = casino.void(old)
    assert [part(entry, "hash", "currency") for entry in pit(casino)["exceptions"]] == [
        (void["hash"], "USD"),
        *((entry["hash"], "JPY") for entry in misdeals[:0:-1]),
    ]


def test_an_exception_is_new_for_500_entries_and_says_if_it_was_voided(casino):
    casino.record("shifts", "supervisor", opener="10000")
    misdeal = casino.record("misdeals", reason="Boxed card")
    void = casino.void(misdeal)
    buy_in = {"at": misdeal["at"], "type": "buy_in", "amount": "5"}
    events = [{"key": f"buy-in-{number}", "type": "movements", "body": buy_in} for number in range(498)]
    casino.record("batch", events=events)
    found = [(entry["seq"], entry.get("voided_by")) for entry in pit(casino)["exceptions"]]
    assert found == [(void["seq"], None), (misdeal["seq"], void["seq"])]
    casino.record("movements", **buy_in)
    assert [entry["seq"] for entry in pit(casino)["exceptions"]] == [void["seq"]]


@pytest.mark.parametrize("role", ["terminal", "admin"])
def test_only_those_who_oversee_play_may_look(casino, role):
    assert pit(casino, role, status=403)["code"] == "role_required"


def test_a_misspelt_property_is_not_taken_for_an_empty_floor(casino):
    assert pit(casino, property="vl", status=404)["code"] == "unknown_property"
