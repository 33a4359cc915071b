"""A locked period answers the same for ever, in every form."""

import io
import json
from datetime import date, datetime

import pytest
from pypdf import PdfReader

from service.audit.database.export import Export, write_evidence
from service.audit.database.verification import verify_database
from service.audit.evidence.verification import verify_file
from service.seals.signing import read_signing_key
from tests.casino import BANKER_WINS, PLAYER_WINS, at, part, wager
from tests.reports.test_forms import LEDGERS, pdf_text, workbook

LV = "/v1/properties/lv"
DAY, LATER = "2026-06-29", "2026-07-02"


def buy_in(casino, amount, day=DAY, patron="P1"):
    return casino.record("movements", at=at(day=day), type="buy_in", amount=amount, patron=patron)


@pytest.fixture
def locked(casino):
    casino.patch(LV, name="Old Name", cash_threshold="5000", account_codes={"tray": "1010"})
    casino.patch("/v1/tables/BAC-1", name="Dragon", pit="salon", from_="2026-06-01")
    casino.opener = casino.record("shifts", "supervisor", at=at("14:00", DAY), name="swing", opener="100000")
    casino.bought = buy_in(casino, "6000")
    casino.won = casino.hand(BANKER_WINS, wager("banker", "100", "张伟"), at=at(day=DAY))
    casino.record("shifts/1/close", "supervisor", at=at("22:00", DAY), closer="93900")
    casino.record("shifts/1/count", "finance", at=at("23:00", DAY), cash="6000")
    casino.close_days("2026-06-30")
    casino.lock("2026-06")
    return casino


def every_answer(casino):
    reports = [
        f"daily/{DAY}?",
        f"daily/{DAY}?revision=1&",
        "daily/2026-06-10?",
        "monthly/2026-06?",
        "quarterly/2026-Q2?",
    ]
    paths = [f"reports/{each}" for each in reports] + [f"{each}?from=2026-06-01&to=2026-06-30&" for each in LEDGERS]
    asked = [f"{path}final=true&format={form}" for path in paths for form in ("json", "csv", "xlsx", "pdf")]
    answers = {each: casino.send("GET", f"{LV}/{each}", "finance") for each in asked}
    assert {answer.status_code for answer in answers.values()} == {200}
    return {each: answer.data for each, answer in answers.items()}


def faults(casino, signing_key_file):
    key = read_signing_key(signing_key_file).public
    return [fault.detail for fault in verify_database(casino.database, {key.id: key}, processes=1).faults]


def test_every_report_keeps_its_bytes_whatever_changes_after_the_lock(locked, signing_key_file):
    before = every_answer(locked)
    locked.key("boss", ["supervisor", "finance"])
    locked.patch(LV, name="New Name", cash_threshold="7000", account_codes={"tray": "9", "gaming_win": "4100"})
    locked.add_table("YEN", currency="JPY")
    locked.hand(PLAYER_WINS, wager("player", "700"), at=at(day="2026-06-10"), table="YEN")
    locked.void(locked.opener, "boss", replacement={"opener": "99000", "name": "graveyard"})
    locked.void(locked.won)
    locked.void(locked.bought)
    buy_in(locked, "20000", patron="P2")
    locked.patch("/v1/tables/BAC-1", name="Tiger", pit="main", from_="2026-07-01", retired=True)
    for day in ("2026-06-10", DAY):
        locked.post(f"{LV}/reports/daily/{day}", by="finance", status=202)
    locked.close_days("2026-07-31")
    locked.lock("2026-Q2")
    locked.lock("2026-07")
    after = every_answer(locked)
    assert [each for each in before if before[each] != after[each]] == []
    assert locked.report("2026-07")["property_name"] == "New Name"
    assert faults(locked, signing_key_file) == []


def test_a_locked_file_bears_the_time_of_its_lock_and_not_the_clocks(locked):
    locked_at = datetime.fromisoformat(locked.every(f"{LV}/locks")[0]["locked_at"]).replace(microsecond=0)
    pdf, xlsx = (locked.report("2026-06", format=form).data for form in ("pdf", "xlsx"))
    assert PdfReader(io.BytesIO(pdf)).metadata.creation_date == locked_at
    properties = workbook(xlsx).properties
    assert properties.created == properties.modified == locked_at.replace(tzinfo=None)


def test_a_ledger_over_several_locks_gives_each_day_the_settings_of_its_own(locked):
    for day, code, threshold in ((LATER, "1020", "8000"), ("2026-08-02", "1030", "100")):
        locked.patch(LV, account_codes={"tray": code}, cash_threshold=threshold)
        buy_in(locked, "6000", day)
        locked.close_days("2026-07-31")
        if day == LATER:
            locked.lock("2026-07")

    def codes(**query):
        return [line["code"] for line in locked.every(f"{LV}/general-ledger", **query) if line["account"] == "tray"]

    locked.hand(PLAYER_WINS, wager("banker", "1"), at=at(day="2026-08-02"))
    assert codes() == ["1020", "1030"]  # The tray of the counted shift went back to the cage, and nets to nothing.
    assert codes(codes="current") == ["1030", "1030"]
    assert [line["gaming_day"] for line in locked.every(f"{LV}/cash-in")] == [DAY, "2026-08-02"]
    shown = " ".join(pdf_text(locked.get(f"{LV}/cash-in", format="pdf").data).split())
    assert "more than 5,000 in cash" in shown
    assert "From 2026-07-01 it is 8,000. From 2026-08-01 it is 100." in shown


def test_cash_entered_after_the_lock_lists_the_patrons_whole_day_where_it_is_booked(locked):
    today = buy_in(locked, "500")["booked_day"]

    def listed(**query):
        return [part(each, "gaming_day", "cash_in", "booked_later") for each in locked.every(f"{LV}/cash-in", **query)]

    assert listed(to=DAY) == [(DAY, "6000.00", "0.00")]
    assert listed(from_=today) == listed() == listed(to=DAY, late="true") == [(DAY, "6500.00", "500.00")]
    assert listed(from_=LATER, to=LATER, late="true") == []


def test_settings_are_kept_with_who_changed_them_and_a_change_to_the_same_is_no_version(locked):
    locked.key("second", ["admin"])
    for _ in range(2):
        locked.patch(LV, "second", name="New Name")
    history = locked.every(f"{LV}/settings", limit=2)
    assert [part(each, "version", "name", "cash_threshold", "changed_by") for each in history] == [
        (1, "lv", "10000", "admin"),
        (2, "Old Name", "5000", "admin"),
        (3, "New Name", "5000", "second"),
    ]
    assert locked.every(f"{LV}/locks")[0]["settings"] == history[1]


@pytest.mark.parametrize(
    ("relation", "edit"),
    [
        ("property_settings", """SET settings = settings || '{"name": "Other"}' WHERE version = 2"""),
        ("property_settings", """SET settings = settings || '{"changed_by": "other"}' WHERE version = 1"""),
        ("locks", "SET settings_version = 1"),
        ("locks", "SET settings_version = NULL, format = NULL"),
    ],
)
def test_a_locks_seal_covers_its_settings_and_their_history(locked, owner, signing_key_file, relation, edit):
    with pytest.raises(Exception, match="append-only"):
        owner.execute(f"UPDATE {relation} {edit}")
    owner.execute(f"ALTER TABLE {relation} DISABLE TRIGGER append_only; UPDATE {relation} {edit}")
    assert faults(locked, signing_key_file) == ["the lock of 2026-06 has changed since it was given seal 3"]


def test_evidence_carries_the_settings_that_a_lock_sealed(locked, signing_key_file, tmp_path):
    key, path = read_signing_key(signing_key_file), tmp_path / "june.jsonl"
    with path.open("wb") as file:
        write_evidence(locked.database, key, Export("lv", date(2026, 6, 1), date(2026, 6, 30)), file)
    assert verify_file(path, {key.public.id: key.public}, processes=1).verdict.faults == ()
    (line,) = (json.loads(each) for each in path.read_text().splitlines() if "Old Name" in each)
    assert json.loads(line["report"])["settings"]["account_codes"] == {"tray": "1010"}
    path.write_text(path.read_text().replace("Old Name", "New Name"))
    found = verify_file(path, {key.public.id: key.public}, processes=1).verdict.faults
    assert "the lock of 2026-06 has changed since it was given seal 3" in [fault.detail for fault in found]
