from datetime import UTC, datetime, timedelta

import pytest

from service.money import Currency
from tests.casino import TIE, at, part, wager


def in_minutes(minutes):
    return (datetime.now(UTC) + timedelta(minutes=minutes)).isoformat()


def change(casino, by="admin", **body):
    return casino.record("rules", by, **body)


def test_entry_1_holds_all_that_is_needed_to_read_the_journal_alone(casino):
    (opening,) = casino.journal()
    assert part(opening, "seq", "previous", "property", "currency", "digits") == (1, "0" * 64, "lv", "USD", 2)
    assert opening["calendar"] == {"timezone": "America/Los_Angeles", "day_starts_at": "06:00", "fiscal_year_starts": 1}
    assert opening["rules"]["commission"] == {"method": "tab", "rate": "0.05", "step": "0.01", "rounding": "nearest"}


@pytest.mark.parametrize(
    ("route", "body", "status", "pointer"),
    [
        ("properties", {"id": "lv", "timezone": "UTC"}, 409, "/id"),
        ("properties", {"id": "a/b", "timezone": "UTC"}, 422, "/id"),
        ("properties", {"id": "x", "timezone": "../../etc/passwd"}, 422, "/timezone"),
        ("properties", {"id": "x", "timezone": "UTC", "day_starts_at": "24:00"}, 422, "/day_starts_at"),
        ("tables", {"id": "BAC-1"}, 409, "/id"),
        ("tables", {"property": "nowhere"}, 422, "/property"),
        ("tables", {"currency": "DOLLARS"}, 422, "/currency"),
        ("tables", {"rules": {"min_bet": 50, "max_bet": 25}}, 422, "/rules/m"),
        ("tables", {"rules": {"commission": {"rate": 5}}}, 422, "/rules/commission/rate"),
        ("tables", {"rules": {"tie_pays": 1001}}, 422, "/rules/tie_pays"),
    ],
)
def test_a_bad_set_up_is_refused_and_leaves_nothing(casino, route, body, status, pointer):
    table = {"id": "T", "property": "lv", "game": "punto_banco", "currency": "USD"} if route == "tables" else {}
    assert casino.post(f"/v1/{route}", table | body, "admin", status)["errors"][0]["pointer"].startswith(pointer)
    assert len(casino.every(f"/v1/{route}")) == 1


def test_the_books_can_be_opened_earlier_until_something_is_locked(casino):
    def move(day):
        return casino.send("PATCH", "/v1/properties/lv", "admin", json={"opens_on": day}).status_code

    assert (move("2025-06-01"), move("2024-06-01")) == (409, 200)
    assert casino.lock("2024-05", 409)["code"] == "before_opening"
    casino.lock("2024-06")
    assert move("2024-01-01") == 409


def test_a_hand_is_settled_by_the_rules_in_force_at_its_time(casino):
    casino.hand(TIE, at=at("20:00"))
    assert part(change(casino, at=at("21:00"), rules={"tie_pays": 9}), "rules_version", "flags") == (
        2,
        ["late", "rules_changed"],
    )
    hands = [casino.hand(TIE, wager("tie", 10), at=at(clock)) for clock in ("21:00", "20:59")]
    assert [part(hand, "rules_version", "win") for hand in hands] == [(2, "-90.00"), (1, "-80.00")]
    assert casino.totals()["theoretical_win"] == "1.92"  # 10 x 4.8440% + 10 x 14.3596%


def test_rules_cannot_change_before_the_latest_hand(casino):
    casino.hand(TIE, at=at("21:00"))
    assert change(casino, at=at("21:00"), rules={"tie_pays": 9}, status=409)["code"] == "rules_before_latest_hand"


def test_a_change_made_now_does_not_reach_a_hand_from_a_fast_clock(casino):
    hand = casino.hand(TIE, wager("tie", 10), at=in_minutes(2))
    change(casino, rules={"tie_pays": 9})
    assert casino.void(hand, replacement={**TIE, "wagers": [wager("tie", 10)]})["replacement"]["win"] == "-80.00"
    assert change(casino, rules={}, status=422)["code"] == "no_change"


def test_a_scheduled_change_does_not_undo_one_made_before_it_takes_effect(casino):
    change(casino, at=in_minutes(3), rules={"tie_pays": 9})
    change(casino, "supervisor", rules={"tie_max": 5})
    assert part(casino.get("/v1/tables/BAC-1")["rules"], "tie_pays", "tie_max") == ("8", "5.00")
    hand = casino.hand(TIE, wager("tie", 10), at=in_minutes(4))
    assert part(hand, "win", "flags") == ("-90.00", ["over_max"])
    assert [version["version"] for version in casino.every("/v1/tables/BAC-1/rules", limit=3)] == [1, 2, 3, 4]


def test_a_supervisor_changes_limits_and_nothing_else(casino):
    change(casino, "supervisor", rules={"min_bet": 50, "max_bet": None})
    change(casino, "supervisor", rules={"commission": {"rate": 0}}, status=403)


def test_a_tables_rules_can_be_sent_back_as_they_are_read(casino):
    rules = casino.add_table("T", min_bet=5, side_bets={"lucky_6": {}, "big": {"max": 10}})["rules"]
    assert casino.add_table("COPY", **rules)["rules"] == rules


def test_new_books_take_pesos_with_their_centavos(casino):
    casino.add_table("PESO-1", currency="COP")
    assert casino.hand(TIE, wager("tie", "47.50"), table="PESO-1")["win"] == "-380.00"


def test_a_new_table_keeps_the_digits_that_its_currency_has_in_these_books(casino, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(Currency, "named", lambda code: Currency(code, 0))
        casino.add_table("PESO-1", currency="COP")
    casino.add_table("PESO-2", currency="COP")
    assert casino.journal("PESO-2")[0]["digits"] == 0
