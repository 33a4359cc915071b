import json
import re
import signal
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from service.audit.database import nightly
from service.books.actors import Actor, Role
from service.books.table.kinds.hands import RecordHand
from service.cli.main import main
from service.events import numbering
from service.floor.writing import Event, write
from service.games.drawing import Outcome
from service.refusals import Unavailable
from service.seals.signing import trusted_keys
from service.store.queries import query
from tests.casino import CAGE_ID, NIGHT, PLAYER_WINS, TIE, at, part, wager
from tests.events.feed import feed, number
from tests.faults.production import PITBOOK, eventually


def places(events):
    return [part(event["data"], "table", "seq") for event in events]


def days(casino):
    found = feed(casino, type="day.closed,day.final")
    return [(event["type"], event["data"]["revision"]) for event in found if event["data"]["day"] == NIGHT]


def test_an_entry_is_an_event_and_a_flagged_one_is_two(casino):
    plain, flagged = casino.hand(TIE, wager("tie", 5)), casino.record("hands", outcome="tie")
    events = feed(casino, after=1)
    assert [part(event, "id", "type", "property", "data") for event in events] == [
        (2, "entry.recorded", "lv", plain),
        (3, "entry.recorded", "lv", flagged),
        (4, "exception.raised", "lv", flagged),
    ]
    assert events[0]["at"] == plain["recorded_at"]
    casino.void(plain)
    assert feed(casino, after=1, limit=2)[:3] == events


def test_a_reader_skips_and_repeats_nothing_under_concurrent_writers_and_numberers(casino, monkeypatch):
    monkeypatch.setattr(numbering, "_ENTRIES_A_PASS", 5)
    tables = ["BAC-1", *(casino.add_table(f"BAC-{each}")["id"] for each in (2, 3))]
    casino.key("terminal")
    seen = []

    def read():
        seen.extend(casino.get("/v1/events", after=seen[-1]["id"] if seen else 0, limit=4)["items"])

    def deal(table):
        for _ in range(15):
            casino.record("shoes", table=table)
            numbering.number_events(casino.database)

    with ThreadPoolExecutor(6) as pool:
        dealing = [pool.submit(deal, table) for table in tables * 2]
        while not all(each.done() for each in dealing):
            read()
    assert [each.result() for each in dealing] == [None] * 6
    seen += feed(casino, after=seen[-1]["id"])
    assert [event["id"] for event in seen] == list(range(1, 3 * 31 + 1))
    by_table = defaultdict(list)
    for table, seq in places(seen):
        by_table[table].append(seq)
    assert by_table == {table: list(range(1, 32)) for table in tables}


def test_a_slow_transaction_holds_up_no_other_table_and_comes_after_those_that_passed_it(casino):
    casino.add_table("BAC-2")
    with casino.database.transaction() as slow:
        write(slow, Actor("slow", frozenset({Role.TERMINAL})), "BAC-1", [Event("k", RecordHand(outcome=Outcome.TIE))])
        casino.hand(TIE, table="BAC-2")
        before = feed(casino)
        assert places(before)[-1] == ("BAC-2", 2)
    assert places(feed(casino, after=before[-1]["id"], type="entry.recorded")) == [("BAC-1", 2)]


def test_a_pass_that_dies_leaves_nothing_and_the_next_does_it_all(casino, monkeypatch):
    casino.hand(TIE, at=at())
    casino.close_days(NIGHT)
    with monkeypatch.context() as dying:
        dying.setattr(numbering, "_number_seal", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            number(casino)
    assert casino.every("/v1/events") == []
    assert places(feed(casino, type="entry.recorded")) == [("BAC-1", 1), ("BAC-1", 2)]


def test_a_pass_that_stalls_is_ended_so_that_another_can_go_on(casino, monkeypatch):
    def suspended(_session):
        stalling.undo()
        eventually(lambda: feed(casino))

    with monkeypatch.context() as stalling:
        stalling.setattr(numbering, "_LONGEST_STALL", "200ms")
        stalling.setattr(numbering, "_number_entries", suspended)
        with pytest.raises(Unavailable):
            number(casino)
    assert places(feed(casino)) == [("BAC-1", 1)]


def test_a_day_is_final_once_it_is_counted_and_again_after_each_revision(casino):
    casino.record("shifts", "supervisor", opener=1000, at=at("20:00"))
    casino.record("shifts/1/close", "supervisor", closer=1000, at=at("23:00"))
    casino.close_days(NIGHT)
    assert days(casino) == [("day.closed", 1)]
    casino.record("shifts/1/count", "finance", cash=0)
    assert days(casino) == [("day.closed", 1)]
    casino.close_days(NIGHT)
    assert days(casino)[1:] == [("day.closed", 2), ("day.final", 2)]
    casino.hand(PLAYER_WINS, wager("banker", 5), at=at())
    casino.close_days(NIGHT)
    assert days(casino)[3:] == [("day.closed", 3), ("day.final", 3)]
    assert feed(casino)[-1]["data"]["digest"] == casino.report(final=True)["seal"]["digest"]


@pytest.mark.parametrize(
    ("changes", "expected"), [(False, [("day.final", 1)]), (True, [("day.closed", 2), ("day.final", 2)])]
)
def test_a_day_that_is_stale_when_its_revision_is_numbered_is_final_only_after_its_next_build(
    casino, changes, expected
):
    casino.hand(TIE, at=at())
    casino.close_days(NIGHT)
    if changes:
        casino.hand(TIE, at=at())
    else:
        casino.post(f"/v1/properties/lv/reports/daily/{NIGHT}", by="finance", status=202)
    assert days(casino) == [("day.closed", 1)]
    casino.close_days(NIGHT)
    assert days(casino)[1:] == expected


def test_a_lock_and_a_failed_verification_are_events(casino, owner, signing_key_file):
    casino.hand(TIE, at=at(day="2026-07-31"))
    casino.close_days()
    casino.lock("2026-07")
    owner.execute("UPDATE entries SET dealer = 'D9' WHERE seq = 2")
    nightly.verify_new(casino.database, trusted_keys(signing_key_file), "BAC-1")
    found = {event["type"]: event["data"] for event in feed(casino, type="period.locked,verification.failed")}
    assert part(found["period.locked"], "period", "through", "locked_by") == ("2026-07", "2026-07-31", "finance")
    assert [part(fault, "table", "seq") for fault in found["verification.failed"]["faults"]] == [("BAC-1", 2)]


def test_a_key_sees_what_its_roles_and_tables_allow(casino):
    casino.add_property("reno")
    casino.add_table("RENO-1", property="reno")
    casino.add_cage()
    casino.move_at_cage("marker", 5, "brought_forward", at=at())
    casino.record("hands", outcome="tie", at=at())
    casino.close_days(NIGHT)
    casino.key("limited", ["auditor"], ["RENO-1"])

    def sees(by, **query):
        return {(event["type"].partition(".")[0], event["data"].get("table")) for event in feed(casino, by, **query)}

    tables, cage = {("entry", "BAC-1"), ("entry", "RENO-1")}, {("entry", CAGE_ID), ("exception", CAGE_ID)}
    assert sees("terminal") == tables
    assert sees("supervisor") == tables | {("exception", "BAC-1")}
    assert sees("cage") == cage
    assert sees("finance") == sees("auditor") == tables | cage | {("exception", "BAC-1"), ("day", None)}
    assert sees("limited") == sees("auditor", property="reno") == {("entry", "RENO-1")}
    assert casino.get("/v1/events", "terminal", 403, type="day.final")["code"] == "role_required"
    assert casino.get("/v1/events", "limited", 403, type="day.final")["code"] == "table_not_allowed"
    assert sees("limited", property="lv") == set()


def test_a_limited_key_pages_through_its_books_in_the_feeds_order(casino):
    for table in ("BAC-2", "BAC-3"):
        casino.add_table(table)
    for table in ("BAC-1", "BAC-2", "BAC-3") * 2:
        casino.record("hands", outcome="tie", table=table)
    casino.key("limited", ["auditor"], ["BAC-1", "BAC-3"])
    assert feed(casino, "limited", limit=2) == [event for event in feed(casino) if event["data"]["table"] != "BAC-2"]


def test_asking_for_a_quiet_books_events_does_not_read_the_others(casino, owner):
    owner.execute(
        "INSERT INTO events SELECT id, now(), id, 'entry.recorded', 'lv', 'BAC-' || 1 + id / 10000"
        " FROM generate_series(1, 20000) AS id; ANALYZE events"
    )
    asked = {"books": ["BAC-1"], "types": ["entry.recorded"], "property": None, "after": 9999, "limit": 100}
    plan = str(owner.execute(b"EXPLAIN ANALYZE " + query("feed_page_of_books"), asked).fetchall())
    assert "events_by_book" in plan
    assert not re.search(r"Rows Removed by Filter: \d\d", plan)


@pytest.mark.parametrize(
    ("query", "code", "said"),
    [
        ({"type": "day.done"}, "invalid_request", "day.final"),
        ({"after": "-1"}, "invalid_request", "whole number"),
        ({"cursor": "nonsense"}, "invalid_request", "not a cursor"),
        ({"after": 2**40}, "unknown_event", "last id is 0"),
        ({"property": "reno"}, "unknown_property", "reno"),
    ],
)
def test_a_bad_filter_is_refused(casino, query, code, said):
    problem = casino.get("/v1/events", status=422, **query)
    assert problem["code"] == code
    assert said in json.dumps(problem)


def test_the_metric_shows_how_long_an_entry_has_waited_for_its_event(casino):
    def lag():
        (line,) = [each for each in casino.get("/metrics").text.splitlines() if each.startswith("pitbook_feed_lag")]
        return float(line.split()[1])

    assert lag() > 0
    number(casino)
    assert lag() == 0


def test_the_command_prints_the_feed_and_resumes_from_an_id(casino, environment):
    casino.record("hands", outcome="tie")
    printed = CliRunner().invoke(main, ["events", "--after", "2"], env=environment, catch_exceptions=False).stdout
    assert printed.split()[::2][:2] + printed.split()[3:] == [
        *("3", "lv", "exception.raised"),
        *("table=BAC-1", "seq=2", "kind=hand", "flags=no_cards"),
    ]
    command = [*PITBOOK, "events", "--follow", "--json", "--after=3"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as following:
        try:
            for event_id in (4, 5):
                hand = casino.hand(TIE)
                assert part(json.loads(following.stdout.readline()), "id", "data") == (event_id, hand)
        finally:
            following.send_signal(signal.SIGTERM)
