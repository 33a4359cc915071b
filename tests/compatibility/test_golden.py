"""Books that were stored in each format still open, verify, answer as they did and take new entries."""

import gzip
import json
from datetime import timedelta
from decimal import Decimal
from operator import itemgetter
from pathlib import Path

import psycopg
import pytest
from click.testing import CliRunner

from service.cli.main import main
from service.seals.signing import read_signing_key
from tests.casino import CAGE, CAGE_ID, PLAYER_WINS, at, part, wager
from tests.events.feed import feed

HERE = Path(__file__).parent
FIXTURES = sorted(folder.name for folder in HERE.glob("format_*"))
FORMAT_1 = [name for name in FIXTURES if name.startswith("format_1")]


def unpacked(path):
    return gzip.decompress(path.with_name(f"{path.name}.gz").read_bytes())


def as_recorded(now, recorded):
    """`now`, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(recorded, dict):
        return {name: as_recorded(value, recorded[name]) for name, value in now.items() if name in recorded}
    if isinstance(now, list) and isinstance(recorded, list) and len(now) == len(recorded):
        return list(map(as_recorded, now, recorded))
    return now


def without_dollars(rating):
    return rating | {"totals": [row for row in rating["totals"] if row["currency"] != "USD"]}


def pitbook(*arguments, environment=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(params=FIXTURES)
def golden(request):
    return HERE / request.param


@pytest.fixture
def recorded(golden):
    return json.loads(unpacked(golden / "answers.json"))


@pytest.fixture
def database_name(servers, golden):
    servers.create_database(golden.name)
    try:
        with psycopg.connect(servers.owner_url(golden.name)) as owner:
            owner.execute(unpacked(golden / "books.sql"))
        yield golden.name
    finally:
        servers.drop_database(golden.name)


@pytest.fixture
def books(api, environment):
    pitbook("migrate", environment=environment)
    api.key("boss", ["supervisor", "finance"])
    return api


def test_old_books_answer_as_they_did_to_an_old_key_also_after_a_rebuild(books, golden, recorded, environment):
    def assert_reads():
        for path, answer in recorded["reads"].items():
            now = books.send("GET", path, None, headers={"Authorization": f"Bearer {recorded['auditors_key']}"}).json
            if golden.name == "format_1_quarter" and path.startswith("/v1/patrons/P1/rating"):
                now, answer = map(without_dollars, (now, answer))  # They now take in the wager of "P1" + U+200F.
            assert as_recorded(now, answer) == answer, path

    assert_reads()
    pitbook("rebuild", environment=environment)
    assert_reads()


def test_an_old_request_sent_again_gets_its_first_answer_and_writes_nothing(books, recorded, owner):
    before = owner.execute("SELECT count(*) FROM journal").fetchone()
    for write in recorded["writes"]:
        first = {name: value for name, value in write["answer"].items() if name != "replayed"}
        assert as_recorded(books.post(**write["request"]), first) == first
    assert owner.execute("SELECT count(*) FROM journal").fetchone() == before


def test_old_books_come_to_have_the_schema_of_new_ones(books, owner, servers, migrated):
    """They would not if a released migration were edited, since they have already had it."""
    schema = """
        SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION SELECT concat_ws(' ', relname, attname, format_type(atttypid, atttypmod), attnotnull, attoptions)
        FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND NOT attisdropped
        UNION SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    """
    with psycopg.connect(servers.owner_url(migrated)) as new:
        assert set(owner.execute(schema)) == set(new.execute(schema))


def test_an_upgrade_revises_no_day(books, owner):
    closed = owner.execute("SELECT day, revision FROM revisions ORDER BY day, revision").fetchall()
    for day in {day for day, _ in closed}:
        books.post(f"/v1/properties/lv/reports/daily/{day}", by="finance", status=202)
    books.close_days(str(closed[-1][0]))
    assert owner.execute("SELECT day, revision FROM revisions ORDER BY day, revision").fetchall() == closed


def test_old_books_take_a_late_hand_revise_its_day_rebuild_and_verify_under_a_new_signing_key(
    books, golden, environment, owner, signing_key_file, tmp_path
):
    verify = ["verify", "--processes=1", "--json", "--public-key", golden / "public-key.pem"]
    before = json.loads(pitbook(*verify, environment=environment))
    counted = ("journal", "revisions", "(SELECT text FROM seals UNION ALL SELECT text FROM group_locks) AS signed")
    stored = [owner.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in counted]
    assert [before["entries"], before["reports"], before["seals"]] == stored

    last, shift = books.journal()[-1], books.get("/v1/tables/BAC-1/shifts/2")
    day, revision = shift["gaming_day"], books.report(shift["gaming_day"])["revision"]
    hand = books.hand(PLAYER_WINS, wager("banker", 100), at=at("19:00", day))
    assert (hand["seq"], hand["previous"], hand["shift"]) == (last["seq"] + 1, last["hash"], 2)
    books.close_days(day)
    report = books.report(day)
    assert report["revision"] == revision + 1
    assert {row["table"]: row["win"] for row in report["tables"]}["BAC-1"] == "100.00"

    (tmp_path / "new.pem").write_text(read_signing_key(signing_key_file).public.pem())
    verify += ["--public-key", tmp_path / "new.pem"]
    after = json.loads(pitbook(*verify, environment=environment))
    assert (after["entries"], after["seals"]) == (before["entries"] + 1, before["seals"] + 1)
    pitbook("rebuild", environment=environment)
    assert json.loads(pitbook(*verify, environment=environment)) == after

    export = ["export", "lv", "--from", day, "--to", day, "--output", tmp_path / "both.jsonl"]
    pitbook(*export, environment=environment)
    pitbook(*verify, tmp_path / "both.jsonl")


def test_an_old_evidence_file_verifies_to_the_same_totals(golden, recorded, tmp_path):
    file = tmp_path / "evidence.jsonl"
    file.write_bytes(unpacked(golden / file.name))
    found = json.loads(pitbook("verify", file, "--public-key", golden / "public-key.pem", "--processes=1", "--json"))
    assert as_recorded(found, recorded["evidence"]) == recorded["evidence"]


@pytest.mark.parametrize("golden", [HERE / "format_1_quarter"], ids=["format_1_quarter"])
def test_the_mistakes_that_format_1_could_not_put_right_are_corrected(
    books, golden, environment, signing_key_file, tmp_path
):
    """Table ODD-1 has buy-ins from before each of its two openers, and another table's closer. Shift 1 is locked."""

    def odd(rows):
        return [row for row in rows if row["table"] == "ODD-1"]

    def closing():
        rows = odd(books.get("/v1/properties/lv/trial-balance")["items"])
        return [{row["account"]: row["closing"] for row in rows}[account] for account in ("tray", "drop_box")]

    def open_earlier(opener, day):
        right = {"at": at("07:55", day), "opener": 1000, "move_entries": True}
        return books.void(opener, "boss", replacement=right)["replacement"]

    journal = {entry["seq"]: entry for entry in books.journal("ODD-1")}
    quarter = books.report("2026-Q3")
    assert closing() == ["-20500.00", "20500.00"]

    locked = open_earlier(journal[7], "2026-09-29")
    assert (locked["moved"], "prior_period" in locked["flags"]) == ([2, 3, 4, 5, 6], True)
    assert closing() == ["-500.00", "500.00"]
    assert books.get("/v1/tables/ODD-1/shifts/1")["box"]["over_short"] == "0.00"

    books.void(journal[27], "boss")
    assert open_earlier(journal[25], "2026-10-01")["moved"] == [24]
    # The tray opened with 1,000, and gave out a buy-in of 500 and a marker of 300.
    books.record("shifts/2/close", "boss", table="ODD-1", at=at("14:00", "2026-10-01"), closer=200)
    books.record("shifts/2/count", "boss", table="ODD-1", cash=500)
    assert closing() == ["0.00", "0.00"]

    books.close_days("2026-10-02")
    assert books.report("2026-Q3") == quarter
    (row,) = odd(books.report("2026-10-01")["tables"])
    assert part(row, "drop", "counted_win", "over_short") == ("800.00", "0.00", "0.00")
    verify = ["verify", "--processes=1", "--json", "--public-key", golden / "public-key.pem"]
    (key := tmp_path / "new.pem").write_text(read_signing_key(signing_key_file).public.pem())
    pitbook(*verify, "--public-key", key, environment=environment)


@pytest.mark.parametrize("golden", ["format_1_quarter"], indirect=True)
def test_ids_that_were_stored_with_invisible_characters_are_found_gathered_and_can_be_settled(books, environment):
    def statement(patron):
        return books.get(f"/v1/patrons/{patron}/statement", table="ODD-1")["totals"][0]

    for patron in ("P1", "P1\u200f", "\ufeffP1"):
        assert (statement(patron)["buy_in"], statement(patron)["staked"]) == ("12000.00", "200.00")
        assert books.get(f"/v1/patrons/{patron}/rating", table="ODD-1")["totals"][0]["net"] == "190.00"
        assert len(books.every("/v1/hands", table="ODD-1", patron=patron)) == 1
    assert [statement(patron)["buy_in"] for patron in ("\u200b", "\u0958" * 64)] == ["4000.00", "4000.00"]

    assert [each["patron"] for each in books.every("/v1/patrons", q="P1")] == ["P1"]
    for old in ("\u200b", "\u0958" * 64):
        books.post("/v1/patrons/N1/aliases", {"alias": old, "reason": "Badly typed"}, "finance")
    assert statement("N1")["buy_in"] == "8000.00"

    locked = {"from_": "2026-09-29", "to": "2026-09-29"}
    assert books.get("/v1/properties/lv/cash-in", **locked)["items"] == []
    (row,) = books.get("/v1/properties/lv/cash-in", **locked, aliases="current")["items"]
    assert (row["patron"], row["cash_in"]) == ("P1", "12000.00")

    assert books.tabs("ODD-1")["P1\u200f"] == "10.00"
    books.record("commission", table="ODD-1", action="collect", patron="P1", amount=10)
    assert not {"P1", "P1\u200f"} & books.tabs("ODD-1").keys()
    pitbook(
        "verify", "--processes=1", "--public-key", HERE / "format_1_quarter/public-key.pem", environment=environment
    )


def test_an_old_lock_keeps_the_settings_of_the_upgrade_and_a_move_revises_only_the_days_that_it_reaches(
    books, golden, environment, owner
):
    locked = books.get("/v1/properties/lv")["locked_through"]
    paths = [f"/v1/properties/lv/{path}" for path in (f"general-ledger?to={locked}", f"reports/monthly/{locked[:7]}")]
    before = [books.send("GET", path, "finance").data for path in paths]
    revisions = owner.execute("SELECT count(*) FROM revisions").fetchone()
    last = owner.execute("SELECT max(day) FROM revisions").fetchone()[0]
    books.patch("/v1/properties/lv", name="Renamed", account_codes={"gaming_win": "9999"})
    books.patch("/v1/tables/BAC-1", name="Renamed", pit="elsewhere", from_=str(last + timedelta(days=1)))
    books.post(f"/v1/properties/lv/reports/daily/{last}", by="finance", status=202)
    books.close_days(str(last))
    assert [books.send("GET", path, "finance").data for path in paths] == before
    assert owner.execute("SELECT count(*) FROM revisions").fetchone() == revisions
    pitbook("verify", "--processes=1", "--public-key", golden / "public-key.pem", environment=environment)


@pytest.mark.parametrize("golden", FORMAT_1, indirect=True)
def test_old_books_open_a_cage_bring_balances_forward_and_verify(
    books, golden, environment, signing_key_file, tmp_path
):
    books.add_cage(opens_at=None)
    books.move_at_cage("deposit", 700, "brought_forward")
    books.move_at_cage("marker", 500, "brought_forward", issued="2026-01-05")
    at_tables = books.get(f"{CAGE}/patrons/P1")["markers_at_tables"]
    for movement in ("marker", "marker_transfer"):
        books.record("movements", "supervisor", type=movement, patron="P1", amount=40)
    books.move_at_cage("marker_payment", 100, "cash")
    assert part(books.get(f"{CAGE}/patrons/P1"), "front_money", "markers", "markers_at_tables") == (
        "700.00",
        "440.00",
        at_tables,
    )
    assert part(books.get(f"{CAGE}/markers")["totals"], "days_0_30", "over_90") == ("40.00", "400.00")

    (tmp_path / "new.pem").write_text(read_signing_key(signing_key_file).public.pem())
    keys = ["--public-key", golden / "public-key.pem", "--public-key", tmp_path / "new.pem"]
    assert json.loads(pitbook("verify", "--processes=1", "--json", *keys, environment=environment))["faults"] == []


@pytest.mark.parametrize("golden", FORMAT_1, indirect=True)
def test_a_period_locked_in_format_1_keeps_its_win_and_says_that_it_has_no_tax(books, golden):
    lock = books.every("/v1/properties/lv/locks")[-1]
    report = books.report(lock["period"])
    assert (lock["format"], report["taxes"]) == (1, [])
    for totals, revenue in zip(report["totals"], report["revenue"], strict=True):
        win, mispaid, over_short, cagnotte = map(Decimal, part(totals, "win", "mispaid", "over_short", "cagnotte"))
        assert Decimal(revenue["contribution"]) == win - mispaid + over_short + cagnotte
        assert "This period was locked under format 1, with no tax or cage" in revenue["note"]
    tax = {"id": "state", "currency": "USD", "from": lock["through"][:7], "brackets": [{"rate": "0.1"}]}
    assert books.post("/v1/properties/lv/taxes", tax, "boss", 409)["code"] == "period_locked"


def test_the_feed_has_all_that_was_stored_before_the_upgrade(books, owner):
    events = feed(books, limit=1000)
    entries = [part(event["data"], "table", "seq") for event in events if event["type"] == "entry.recorded"]
    assert sorted(entries, key=itemgetter(0)) == sorted(owner.execute("SELECT table_id, seq FROM journal"))
    sealed = [event["data"]["seal"] for event in events if event["type"] in ("day.closed", "period.locked")]
    assert sorted(sealed) == [number for (number,) in owner.execute("SELECT number FROM seals ORDER BY number")]


@pytest.mark.parametrize("golden", sorted({*FIXTURES} - {*FORMAT_1}), indirect=True)
def test_old_people_sign_in_and_an_old_cage_settles_its_open_trip(books, golden, environment):
    books.sign_in("controller")
    assert books.get("/v1/me", "controller")["roles"] == ["finance"]
    assert books.get("/v1/me", "controller")["properties"] == ["lv"]
    last = books.journal(CAGE_ID)[-1]
    settlement = books.at_cage("trips/T2/settle", tender="cash")
    assert (settlement["seq"], settlement["previous"]) == (last["seq"] + 1, last["hash"])
    pitbook("verify", "--processes=1", "--public-key", golden / "public-key.pem", environment=environment)
