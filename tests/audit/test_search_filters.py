"""Searching by the time recorded, a patron's own wagers, and the sum at issue in each exception."""

from datetime import datetime

import pytest

from tests.audit import test_searches
from tests.audit.test_searches import TABLES, read_csv
from tests.casino import BANKER_WINS, PLAYER_WINS, at, part, wager

played = test_searches.played


def test_every_search_finds_what_was_recorded_between_two_moments(played):
    times = {
        part(entry, "table", "seq"): datetime.fromisoformat(entry["recorded_at"])
        for table in TABLES
        for entry in played.journal(table)
    }
    moments = sorted(times.values())
    searches = [
        ("/v1/hands", {}),
        ("/v1/hands", {"patron": "P1", "descending": "true"}),
        ("/v1/exceptions", {"property": "lv"}),
        ("/v1/commission", {}),
        ("/v1/patrons/P1/statement", {}),
    ]
    everything = [played.every(path, **query) for path, query in searches]
    for first, last in ((10, 10), (25, 60), (5, -5), (None, 20), (-30, None)):
        ends = {"recorded_from": first, "recorded_to": last}
        asked = {name: moments[index].isoformat() for name, index in ends.items() if index is not None}
        within = {place for place, time in times.items() if moments[first or 0] <= time <= moments[last or -1]}
        for (path, query), items in zip(searches, everything, strict=True):
            expected = [item for item in items if part(item, "table", "seq") in within]
            assert played.every(path, limit=7, **query, **asked) == expected, (path, first, last)
            rows = read_csv(played.get(path, format="csv", **query, **asked))
            assert {(row["table"], int(row["seq"])) for row in rows} == {part(e, "table", "seq") for e in expected}
        voids = [each for each in played.every("/v1/exceptions", flag="void") if part(each, "table", "seq") in within]
        assert sum(row["voids"] for row in played.every("/v1/exceptions/summary", **asked)) == len(voids)
    for path, query in searches:
        assert played.every(path, recorded_to="2020-01-01T00:00:00Z", **query) == []


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"recorded_from": at("21:00"), "recorded_to": at("20:00")}, "cannot be before"),
        ({"recorded_from": "2026-07-04"}, "with its offset"),
        ({"own_wagers": "true"}, "with `patron`"),
    ],
)
def test_a_filter_that_cannot_be_meant_is_refused(casino, query, said):
    assert said in str(casino.get("/v1/hands", status=422, **query))


def test_a_patrons_search_has_only_their_wagers_when_asked(casino):
    casino.hand(BANKER_WINS, wager("player", 900, "P2"), wager("banker", 100), wager("tie", 10, "P1-old"))
    casino.post("/v1/patrons/P1/aliases", {"alias": "P1-old", "reason": "A lost card"}, "finance")
    for query, nets in (({}, ["-900.00", "95.00", "-10.00"]), ({"own_wagers": "true"}, ["95.00", "-10.00"])):
        (hand,) = casino.every("/v1/hands", patron="P1", **query)
        assert [each["net"] for each in hand["wagers"]] == nets
        assert [row["net"] for row in read_csv(casino.get("/v1/hands", patron="P1", format="csv", **query))] == nets


def at_issue(casino, flag):
    found = casino.every("/v1/exceptions", flag=flag)
    rows = read_csv(casino.get("/v1/exceptions", flag=flag, format="csv"))
    assert [row["at_issue"] or None for row in rows] == [each["at_issue"] for each in found]
    return [each["at_issue"] for each in found]


def test_the_sum_at_issue_in_a_hand_is_the_part_that_each_flag_is_about(casino):
    casino.add_table("LIM", min_bet=25, max_bet=1000, tie_min=5)
    stakes = [wager("player", 1300, paid=1310), wager("player", 20, "P2", paid=10), wager("tie", 10)]
    hand = casino.hand(PLAYER_WINS, *stakes, table="LIM")
    (found,) = casino.every("/v1/exceptions")
    assert found["at_issue_by_flag"] == {"mispay": "20.00", "over_max": "300.00", "under_min": "20.00"}
    assert (found["at_issue"], at_issue(casino, "mispay")) == ("300.00", ["20.00"])
    casino.void(hand)
    assert at_issue(casino, "void") == ["1330.00"]
    casino.record("misdeals", reason="A card fell", wagers=[wager("banker", 50, paid=-50), wager("tie", 5)])
    assert (at_issue(casino, "misdeal"), at_issue(casino, "mispay")) == (["55.00"], ["20.00", "50.00"])

    casino.hand(PLAYER_WINS, *(wager(bet, n, stake_type="coupon") for bet, n in (("player", 50), ("tie", 15))))
    assert at_issue(casino, "extra_coupon") == ["15.00"]

    casino.add_table("CDF", "chemin_de_fer", max_bet=200)
    casino.record("bank", table="CDF", action="open", patron="P1", seat=1, amount=1000)
    casino.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "amount": 350}, table="CDF")
    assert at_issue(casino, "over_max") == ["300.00", "150.00"]


def test_the_sum_at_issue_in_tabs_is_what_stood_at_the_time(casino):
    casino.hand(BANKER_WINS, wager("banker", 100), wager("banker", 200, "P2"))
    casino.record("shoes", carry=True)
    casino.record("commission", action="collect", patron="P1", amount=7)
    casino.record("shoes", carry=True)
    casino.record("commission", action="refund", patron="P1")
    casino.record("commission", "supervisor", action="waive", patron="P2", reason="A regular")
    casino.record("shoes")
    casino.hand(BANKER_WINS, wager("banker", 60))
    casino.record("shoes", carry=True)
    casino.record("commission", action="collect", patron="P1")
    assert at_issue(casino, "commission_carried") == ["15.00", "12.00", "3.00"]
    singly = casino.every("/v1/exceptions", flag="commission_carried", limit=1)
    assert [each["at_issue"] for each in singly] == ["15.00", "12.00", "3.00"]
    assert (at_issue(casino, "overcollected"), at_issue(casino, "waiver")) == (["2.00"], ["10.00"])


def test_the_sum_at_issue_in_a_count_is_its_difference(casino):
    casino.record("shifts", "supervisor", opener=10000, at=at("18:00"))
    casino.record("shoes", at=at("18:30"))
    casino.record("shifts/1/close", "supervisor", closer=9950, at=at("19:00"))
    casino.record("shifts/1/count", "finance", cash=8, at=at("19:10"))
    casino.record("shifts", "supervisor", opener=9000, at=at("20:00"))
    assert (at_issue(casino, "over_short"), at_issue(casino, "opener_mismatch")) == (["50.00", "8.00"], ["950.00"])
    assert at_issue(casino, "late") == ["10000.00", None, "9950.00", "8.00", "9000.00"]


def test_an_opener_differs_from_the_closer_that_stood_before_it_in_time(casino):
    def shift(number, opens, opener, closes, closer, **more):
        casino.record("shifts", "supervisor", opener=opener, at=at(opens), **more)
        return casino.record(f"shifts/{number}/close", "supervisor", closer=closer, at=at(closes))

    mistaken = shift(1, "10:00", 1000, "11:00", 7777)
    casino.key("boss", ["supervisor"])
    casino.void(mistaken, "boss", replacement={"closer": 1100})
    shift(2, "18:00", 1300, "19:00", 5000)
    shift(3, "12:00", 1140, "13:00", 9000, until=at("13:00"))
    casino.record("shifts", "supervisor", opener=5003, at=at("20:00"))
    assert at_issue(casino, "opener_mismatch") == ["40.00", "200.00", "3.00"]


def test_the_sum_at_issue_in_markers_is_what_was_not_owed(casino):
    marker = casino.record("movements", "supervisor", type="marker", patron="P1", amount=500)
    for patron, amount in (("P1", 300), ("P1", 260), ("P1", 7), ("P2", 40)):
        casino.record("movements", "supervisor", type="marker_cash", patron=patron, amount=amount)
    casino.key("boss", ["supervisor"])
    casino.void(marker, "boss")
    assert sorted(at_issue(casino, "marker_overpaid"), key=float) == ["7.00", "40.00", "60.00", "500.00"]
