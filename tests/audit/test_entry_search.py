"""Searching entries of any kind, and what they add up to."""

from decimal import Decimal

import pytest

from service.searches.sums import SummedFigure
from tests.audit import test_searches
from tests.audit.test_searches import TABLES, read_csv
from tests.casino import BANKER_WINS, CAGE_ID, NIGHT, PLAYER_WINS, at, part, wager

played = test_searches.played
JUNE = "2026-06-30"


def places(entries):
    return [part(entry, "table", "seq") for entry in entries]


def test_each_filter_finds_what_a_reading_of_the_journals_finds(played):
    journals = [entry for table in TABLES for entry in played.journal(table)]
    journals.sort(key=lambda entry: (entry["gaming_day"], entry["at"].rstrip("Z"), entry["table"], entry["seq"]))
    rules = [
        ({}, lambda entry: True),
        ({"kind": "void"}, lambda entry: entry["kind"] == "void"),
        ({"kind": "hand", "flag": "mispay"}, lambda entry: entry["kind"] == "hand" and "mispay" in entry["flags"]),
        ({"actor": "supervisor"}, lambda entry: entry["actor"] == "supervisor"),
        ({"booked_from": NIGHT, "booked_to": NIGHT}, lambda entry: entry["booked_day"] == NIGHT),
        ({"booked_from": "2026-07-05"}, lambda entry: entry["booked_day"] > NIGHT),
    ]
    for query, holds in rules:
        expected = places(filter(holds, journals))
        assert expected, query
        assert places(played.every("/v1/entries", limit=17, **query)) == expected, query
        assert places(played.every("/v1/entries", descending="true", **query)) == expected[::-1]
        rows = read_csv(played.get("/v1/entries", format="csv", **query))
        assert [(row["table"], int(row["seq"])) for row in rows] == expected


def test_the_voids_made_since_a_moment_are_found_at_tables_and_cages_whatever_day_they_reverse(casino):
    casino.add_cage()
    earlier, hand = (casino.hand(PLAYER_WINS, wager("player", "70"), at=at()) for _ in range(2))
    deposit = casino.move_at_cage("deposit", "500", "cash", at=at("22:00"))
    casino.void(earlier)
    voids = [casino.void(hand), casino.void(deposit, "finance")]
    since = {"property": "lv", "kind": "void", "recorded_from": voids[0]["recorded_at"]}

    found = casino.every("/v1/entries", **since)
    assert [part(each, "table", "voids", "at_issue") for each in found] == [
        ("BAC-1", hand["seq"], "70.00"),
        (CAGE_ID, deposit["seq"], "500.00"),
    ]
    row = read_csv(casino.get("/v1/entries", format="csv", **since))[1]
    assert part(row, "type", "patron", "amount", "hash") == ("deposit", "P1", "-500.00", voids[1]["hash"])
    assert places(casino.every("/v1/entries", "supervisor", **since)) == places(voids[:1])
    casino.add_table("BAC-2")
    casino.key("elsewhere", ["auditor"], ["BAC-2"])
    assert casino.every("/v1/entries", "elsewhere", **since) == []


def test_a_figures_entries_add_up_to_the_dealers_report_with_what_was_booked_behind_a_lock(casino):
    casino.add_table("CF-1", "chemin_de_fer", "EUR")
    locked = casino.hand(PLAYER_WINS, wager("banker", "300"), at=at(day=JUNE), dealer="d17")
    casino.close_days(JUNE)
    casino.lock("2026-06")
    today = casino.void(locked)["booked_day"]
    casino.hand(BANKER_WINS, wager("banker", "1000", paid="1010"), dealer="d17")
    casino.record("commission", "supervisor", action="waive", patron="P1", amount="20", reason="Host", dealer="d17")
    casino.hand(PLAYER_WINS, wager("banker", "40"))
    casino.record("bank", table="CF-1", action="open", patron="P2", seat=1, amount="1000")
    casino.hand(BANKER_WINS, {"patron": "P1", "seat": 2, "amount": "200"}, table="CF-1", dealer="d19")
    days = {"property": "lv", "booked_from": today, "booked_to": today}

    first = casino.get("/v1/entries", **days, figure="win", dealer="d17", limit=2)
    assert first["totals"] == [{"currency": "USD", "entries": 3, "adds": "-1270.00"}]
    assert [part(each, "kind", "adds") for each in first["items"]] == [("void", "-300.00"), ("hand", "-950.00")]
    for dealer in casino.get("/v1/dealers", property="lv", from_=today, to=today)["items"]:
        whose = {"dealer": dealer["dealer"]} if dealer["dealer"] else {"has_dealer": "false"}
        for figure in ("hands", "voids", "handle", "win", "mispaid"):
            only = {**days, "figure": figure, **whose, "currency": dealer["currency"]}
            added = [each["adds"] for each in casino.every("/v1/entries", limit=1, **only)]
            totals = [each["adds"] for each in casino.get("/v1/entries", **only)["totals"]]
            assert sum(map(Decimal, added)) == sum(map(Decimal, totals)) == Decimal(dealer[figure]), only
    assert casino.get("/v1/entries", **days, figure="cagnotte")["totals"] == [
        {"currency": "EUR", "entries": 1, "adds": "10.00"}
    ]
    assert casino.get("/v1/entries", figure="hands", currency="eur")["totals"] == [
        {"currency": "EUR", "entries": 1, "adds": 1}
    ]


def test_each_figure_that_can_be_asked_for_adds_up_to_the_days_report(played):
    played.close_days(NIGHT)
    reported = played.report()["totals"]
    assert any(Decimal(row["commission_charged"]) for row in reported)
    for figure in SummedFigure:
        days = {"property": "lv", "booked_from": NIGHT, "booked_to": NIGHT}
        totals = played.get("/v1/entries", figure=figure.value, **days)["totals"]
        added = {each["currency"]: each["adds"] for each in totals if Decimal(each["adds"])}
        assert added == {row["currency"]: row[figure] for row in reported if Decimal(row[figure])}, figure


def test_an_accounts_entries_add_up_to_the_tray_to_each_tab_and_by_the_postings_own_day(casino):
    def added(**query):
        (total,) = casino.get("/v1/entries", **query)["totals"]
        each = [entry["adds"] for entry in casino.every("/v1/entries", limit=2, **query)]
        assert (total["entries"], Decimal(total["adds"])) == (len(each), sum(map(Decimal, each)))
        return each

    casino.hand(BANKER_WINS, wager("banker", "100"), wager("banker", "40", None, seat=3), at=at("20:00"))
    casino.record("shifts", "supervisor", opener="10000", at=at("19:00"), move_entries=True, reason="Opened late")
    casino.void(casino.hand(BANKER_WINS, wager("banker", "200"), wager("banker", "60", "p1"), at=at("21:00")))
    casino.hand(BANKER_WINS, wager("banker", "20", "p1"), at=at("22:00"))
    casino.post("/v1/patrons/P1/aliases", {"alias": "p1", "reason": "One card"}, "supervisor")
    assert added(account="tray", table="BAC-1", shift=1) == ["10000.00", "-140.00", "-260.00", "260.00", "-20.00"]
    assert added(account="tab", patron="P1") == ["5.00", "10.00", "-10.00"]
    assert added(account="tab", seat=3) == ["2.00"]

    casino.record("shifts/1/close", "supervisor", closer="9840", at=at("08:00", "2026-07-05"))
    casino.record("shifts/1/count", "finance", cash="0")
    late = casino.hand(PLAYER_WINS, wager("banker", "7"), at=at("07:00", "2026-07-05"))
    assert late["booked_day"] == "2026-07-05"
    assert added(account="over_short", booked_from=NIGHT, booked_to=NIGHT) == ["7.00"]


def test_a_patrons_entries_have_the_patrons_own_money_as_punter_as_banker_and_after_a_reassignment(casino):
    casino.add_table("CF-1", "chemin_de_fer", "EUR")
    casino.record("movements", type="buy_in", patron="P1", amount="5000", at=at("20:00"))
    wagers = wager("banker", "100"), wager("player", "30", "P2"), wager("tie", "7", "P3")
    hand = casino.hand(BANKER_WINS, *wagers, at=at("20:10"))
    casino.record(f"entries/{hand['seq']}/reassign", "supervisor", wager=1, patron="P1", reason="Wrong card")
    casino.record("bank", table="CF-1", action="open", patron="P1", seat=1, amount="1000", at=at("20:20"))
    banked = casino.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "amount": "200"}, table="CF-1", at=at("20:30"))
    casino.void(banked)

    found = casino.every("/v1/entries", patron="P1", limit=2)
    assert [(each["kind"], each.get("patron_staked"), each.get("patron_net")) for each in found] == [
        ("movement", None, None),
        ("hand", "130.00", "65.00"),
        ("reassignment", None, None),
        ("bank", None, None),
        ("hand", "200.00", "190.00"),
        ("void", "-200.00", "-190.00"),
    ]
    assert [each["patron_net"] for each in casino.every("/v1/hands", patron="P2")] == ["-200.00"]
    for house_banked, table in (("true", "BAC-1"), ("false", "CF-1")):
        assert [each["table"] for each in casino.every("/v1/hands", house_banked=house_banked)] == [table]


def test_a_mispay_has_the_sum_mispaid_among_hands_and_in_the_pit(casino):
    casino.hand(PLAYER_WINS, wager("player", "500", paid="505"))
    (in_pit,), (found,) = casino.get("/v1/pit", property="lv")["exceptions"], casino.every("/v1/hands")
    assert in_pit["at_issue_by_flag"]["mispay"] == found["at_issue_by_flag"]["mispay"] == "5.00"


@pytest.mark.parametrize(
    ("query", "pointer"),
    [
        ({"kind": "voids"}, "/kind"),
        ({"figure": "win", "patron": "P1"}, "/patron"),
        ({"figure": "win", "account": "tray"}, "/account"),
        ({"seat": 3}, "/seat"),
        ({"booked_from": NIGHT, "booked_to": JUNE}, "/booked_to"),
    ],
)
def test_a_filter_that_cannot_be_met_is_refused_by_name(played, query, pointer):
    assert [error["pointer"] for error in played.get("/v1/entries", status=422, **query)["errors"]] == [pointer]
