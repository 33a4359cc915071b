"""Days close, are revised, add up, and are locked."""

from datetime import date

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, TIE, at, part, wager


def house_wins(casino, amount, day=NIGHT, **more):
    return casino.hand(PLAYER_WINS, wager("banker", amount), at=at(day=day), **more)


def standing(casino, day=NIGHT):
    return part(casino.report(day), "status", "revision", "stale")


def test_a_day_is_provisional_until_it_is_built(casino):
    hand = house_wins(casino, 100)
    assert (standing(casino), casino.totals()["win"]) == (("provisional", None, False), "100.00")
    casino.close_days(NIGHT)
    assert standing(casino) == ("closed", 1, False)
    assert casino.report()["covers"] == [{"table": "BAC-1", "seq": hand["seq"], "hash": hand["hash"]}]


def test_a_late_entry_or_a_void_makes_the_next_revision_and_earlier_ones_stay(casino):
    first = house_wins(casino, 100)
    casino.close_days(NIGHT)
    house_wins(casino, 20)
    assert (standing(casino), casino.totals()["win"]) == (("closed", 1, True), "100.00")
    casino.close_days(NIGHT)
    casino.void(first)
    casino.close_days(NIGHT)
    assert [casino.totals(revision=number)["win"] for number in (1, 2, 3)] == ["100.00", "120.00", "20.00"]
    assert casino.report(revision=4, status=404)["code"] == "unknown_revision"


def test_building_again_with_nothing_new_stores_nothing(casino):
    house_wins(casino, 100)
    casino.close_days(NIGHT)
    casino.record("shoes", at=at("23:00"))
    casino.add_table("BAC-2")
    casino.post(f"/v1/properties/lv/reports/daily/{NIGHT}", None, "finance", 202)
    casino.close_days(NIGHT)
    assert standing(casino) == ("closed", 1, False)


def test_a_day_that_has_not_ended_cannot_be_built(casino):
    today = casino.hand(TIE)["gaming_day"]
    assert casino.post("/v1/properties/lv/reports/daily/2199-01-01", None, "finance", 409)["code"] == "day_not_ended"
    casino.close_days()
    assert standing(casino, today)[0] == "provisional" or casino.get("/v1/tables/BAC-1")["gaming_day"] > today


def test_a_late_change_to_a_tab_revises_every_later_day(casino):
    house_wins(casino, 100)
    casino.close_days("2026-07-06")
    casino.hand(BANKER_WINS, wager("banker", 100), at=at())
    assert standing(casino, "2026-07-06") == ("closed", 1, True)
    casino.close_days("2026-07-06")
    assert part(casino.totals("2026-07-06"), "hands", "commission_outstanding") == (0, "5.00")
    assert casino.totals("2026-07")["commission_outstanding"] == "5.00"


def test_a_month_lists_the_ended_days_that_it_lacks(casino):
    house_wins(casino, 100, "2026-07-28")
    house_wins(casino, 20, "2026-07-31")
    casino.close_days("2026-07-29")
    assert (casino.report("2026-07")["missing_days"], casino.totals("2026-07")["win"]) == (
        ["2026-07-30", "2026-07-31"],
        "100.00",
    )


def test_currencies_are_never_added_together(casino):
    casino.add_table("MINI", "mini_baccarat")
    casino.add_table("YEN", currency="JPY")
    for table, amount in {"BAC-1": 100, "MINI": 20, "YEN": 3000}.items():
        house_wins(casino, amount, table=table)
    report = casino.report()
    assert [part(row, "currency", "win") for row in report["totals"]] == [("JPY", "3000"), ("USD", "120.00")]
    assert [part(row, "currency", "game", "win") for row in report["games"]] == [
        ("JPY", "punto_banco", "3000"),
        ("USD", "punto_banco", "100.00"),
        ("USD", "mini_baccarat", "20.00"),
    ]


def test_a_refused_lock_lists_what_stands_in_its_way(casino):
    casino.record("shifts", "supervisor", at=at(day="2026-07-30"), opener=100)
    refusal = casino.lock("2026-07", 409)
    assert refusal["days_due"] == ["2026-07-30", "2026-07-31"]
    assert refusal["uncounted_shifts"] == [{"table": "BAC-1", "shift": 1, "day": "2026-07-30"}]
    assert casino.lock("2199-Q1", 409)["code"] == "period_not_ended"
    assert [entry["kind"] for entry in casino.journal()] == ["opening", "opener"]


def test_what_belongs_to_a_locked_day_is_booked_today_as_prior_period(casino):
    hand = house_wins(casino, 100, "2026-09-30")
    casino.close_days("2026-09-30")
    casino.lock("2026-Q3")
    locked = casino.report("2026-Q3")
    casino.add_table("OPENED-LATER")
    entries = [casino.void(hand), house_wins(casino, 30, "2026-01-15", table="OPENED-LATER")]
    assert all("prior_period" in entry["flags"] for entry in entries)
    assert all(date.fromisoformat(entry["booked_day"]) > date(2026, 9, 30) for entry in entries)
    casino.close_days("2026-09-30")
    assert (casino.report("2026-Q3"), locked["status"]) == (locked, "locked")
    today = casino.report(entries[0]["booked_day"])
    assert today["prior_period"][0]["win"] == today["totals"][0]["win"] == "-70.00"


def test_a_lock_covers_all_earlier_days_and_happens_once(casino):
    casino.lock("2026-09")
    assert casino.report("2026-Q2")["status"] == "locked"
    assert [casino.lock(period, 409)["code"] for period in ("2026-09", "2026-08")] == ["already_locked"] * 2
    casino.lock("2026-Q3")
    assert [lock["period"] for lock in casino.every("/v1/properties/lv/locks")] == ["2026-09", "2026-Q3"]
