"""Verifying while the tables play, by part, and night by night."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from service.audit.database import nightly
from service.seals.signing import trusted_keys
from tests.audit import tampering
from tests.audit.tampering import FIRST_HAND, LAST, NEXT_NIGHT, place
from tests.casino import BANKER_WINS, at, part, wager

template, books = tampering.template, tampering.books


@pytest.fixture
def night(books, signing_key_file, monkeypatch):
    """Lets a day pass and does the workers' verifying. Returns BAC-1's result."""
    monkeypatch.setattr(nightly, "_WAIT_FOR_REPORTS", timedelta())

    def verify():
        books.owner.execute("UPDATE verifications SET verified_at = verified_at - interval '2 days'")
        for table in nightly.tables_due(books.database):
            nightly.verify_new(books.database, trusted_keys(signing_key_file), table)
        assert nightly.tables_due(books.database) == []
        return books.casino.get("/v1/verification")["tables"][0]

    return verify


def test_play_and_closing_in_the_middle_of_a_verification_cause_no_fault(books):
    def play_on(done, total):
        books.casino.hand(BANKER_WINS, wager("banker", "20"), at=at())
        books.casino.hand(BANKER_WINS, {"seat": 2, "amount": "10"}, table="CDF-1", at=at("23:00", NEXT_NIGHT))
        books.casino.close_days(tampering.LAST_CLOSED)

    assert not books.faults(progress=play_on)
    assert len(books.casino.journal()) > LAST
    assert not books.faults()


def test_a_day_that_awaits_its_revision_is_no_fault_until_its_mark_is_lost(books):
    books.casino.hand(BANKER_WINS, wager("player", "20"), at=at())
    assert not books.faults()
    books.tamper("DELETE FROM marked_days")
    assert "2026-07-04 is out of date" in books.fault().detail


def test_both_halves_of_a_journal_that_is_shared_between_processes_are_decided_again(books):
    for seq in (FIRST_HAND, LAST):
        books.edit(seq, '"natural":false', '"natural":true')
    found = {place(fault) for fault in books.faults(table_id="BAC-1", processes=2)}
    assert found == {("entry", "BAC-1", FIRST_HAND), ("chain", "BAC-1", FIRST_HAND), ("entry", "BAC-1", LAST)}


def test_verify_can_be_limited_to_a_table_or_a_property(books):
    books.casino.add_property("macau")
    books.tamper("DELETE FROM tabs")
    assert json.loads(books.pitbook("verify", "--table", "CDF-1", "--json").stdout)["entries"] == 5
    assert books.pitbook("verify", "--property", "macau").stdout == "No faults.\n"
    assert "BAC-1: the row in tabs" in books.pitbook("verify", "--property", "lv", status=1).stdout
    for misuse in (["--table", "BAC-9"], ["--property", "reno"], ["--property", "macau", "--table", "BAC-1"]):
        assert "There is no" in books.pitbook("verify", *misuse, status=2).stderr


def test_each_night_verifies_only_what_is_new(books, night):
    assert part(books.casino.get("/v1/verification"), "verified_at", "unverified_tables") == (None, 2)
    assert part(night(), "through", "entries", "faults") == (LAST, LAST, [])
    assert part(night(), "through", "entries", "faults") == (LAST, 0, [])
    books.casino.void({"table": "BAC-1", "seq": 14})
    books.casino.void({"table": "CDF-1", "seq": 5})
    books.casino.hand(BANKER_WINS, wager("banker", "20"), at=at("19:30", "2026-06-30"))
    books.casino.close_days("2026-07-07")
    waiting = books.casino.get("/v1/verification")
    assert (waiting["unverified_entries"], [table["unverified_entries"] for table in waiting["tables"]]) == (3, [2, 1])
    assert part(night(), "through", "entries", "unverified_entries") == (LAST + 2, 2, 0)
    assert part(books.casino.get("/v1/verification", "finance", property="lv"), "faults", "unverified_tables") == (
        [],
        0,
    )


def test_an_entry_in_a_shoe_that_the_checkpoint_has_dropped_is_verified_from_the_start(books, night, monkeypatch):
    monkeypatch.setattr(nightly, "SHOES_KEPT", 0)
    night()
    books.casino.hand(BANKER_WINS, wager("banker", "20"), at=at())
    assert part(night(), "entries", "faults") == (LAST + 1, [])


def test_a_nightly_fault_stands_until_it_is_put_right(books, night):
    night()
    books.casino.hand(BANKER_WINS, wager("banker", "20"))
    books.tamper("UPDATE wagers SET net = 0 WHERE table_id = 'BAC-1' AND seq = %s", LAST + 1)
    for _ in range(2):
        assert [part(fault, "check", "seq") for fault in night()["faults"]] == [("projection", LAST + 1)]
    books.pitbook("rebuild")
    assert night()["faults"] == []


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("UPDATE seals SET signature = '' WHERE number = 11", "seal 11 does not match"),
        (f"DELETE FROM journal WHERE seq = {LAST}", "since it was last verified"),
    ],
)
def test_the_next_night_notices_that_its_starting_point_has_changed(books, night, statement, said):
    night()
    books.tamper(statement)
    night()
    (fault,) = books.casino.get("/v1/verification")["faults"]
    assert said in fault["detail"]
    with books.database.session() as session:
        verified_at, faults = nightly.last_verification(session)
        assert (session.now() - verified_at < timedelta(minutes=5), faults) == (True, 1)


def test_the_latest_verification_is_for_auditors_and_finance_with_every_table(books):
    books.casino.key("limited", ["auditor"], ["BAC-1"])
    for name in ("terminal", "supervisor", "admin", "limited"):
        books.casino.get("/v1/verification", name, 403)
    books.casino.get("/v1/verification", status=404, property="reno")


def test_the_nights_check_of_a_revisions_totals_is_made_once_for_the_property(books, night):
    books.tamper("UPDATE revisions SET totals = '[]' WHERE day = '2026-07-01'")
    night()
    first, second = books.casino.get("/v1/verification")["tables"]
    assert ([fault["check"] for fault in first["faults"]], second["faults"]) == (["projection"], [])


def test_the_metrics_show_the_table_furthest_behind(books, night):
    def gauges():
        lines = books.casino.get("/metrics").text.splitlines()
        return {
            name: float(value)
            for name, value in (
                line.split() for line in lines if line.startswith("pitbook_") and "verification" in line.split("{")[0]
            )
        }

    last, lag = (
        "pitbook_last_verification_timestamp_seconds",
        'pitbook_verification_lag_seconds{{property="lv",table="{}"}}',
    )
    assert gauges()[last] == 0 < gauges()[lag.format("BAC-1")]
    night()
    stuck = datetime(2026, 7, 8, tzinfo=UTC)
    books.tamper("UPDATE verifications SET verified_at = %s WHERE table_id = 'CDF-1'", stuck)
    assert gauges()[last] == stuck.timestamp()
    assert gauges()[lag.format("CDF-1")] > 26 * 3600
    assert lag.format("BAC-1") not in gauges()
    books.tamper("DELETE FROM verifications WHERE table_id = 'CDF-1'")
    assert gauges()[last] == datetime.fromisoformat(books.casino.journal("CDF-1")[0]["recorded_at"]).timestamp()
