"""Books that were stored in each format still open, verify, answer as they did and take new entries."""

import gzip
import json
import re
from pathlib import Path

import psycopg
import pytest
from click.testing import CliRunner

from service.books.entry import FORMAT
from service.books.flags import Flag
from service.books.kinds import BODIES, body_type
from service.cli.main import main
from service.games.rules import Game
from service.reports.signing import read_signing_key
from tests.casino import PLAYER_WINS, at, openapi, wager

HERE = Path(__file__).parent
PRESENT = HERE / f"format_{FORMAT}"


def unpacked(path):
    return gzip.decompress(path.with_name(f"{path.name}.gz").read_bytes())


def as_recorded(now, recorded):
    """`now`, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(recorded, dict):
        return {name: as_recorded(value, recorded[name]) for name, value in now.items() if name in recorded}
    if isinstance(now, list) and isinstance(recorded, list) and len(now) == len(recorded):
        return list(map(as_recorded, now, recorded))
    return now


def pitbook(*arguments, environment=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(params=range(1, FORMAT + 1), ids="format {}".format)
def golden(request):
    return HERE / f"format_{request.param}"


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


def test_the_present_formats_books_hold_every_kind_flag_game_and_recording_route():
    recorded = json.loads(unpacked(PRESENT / "answers.json"))
    journals = [answer["items"] for path, answer in recorded["reads"].items() if path.endswith("/entries")]
    entries = [entry for journal in journals for entry in journal]
    assert set(map(body_type, entries)) == set(BODIES)
    assert {flag for entry in entries for flag in entry["flags"]} == set(Flag)
    assert {journal[0]["game"] for journal in journals} == set(Game)
    written = " ".join(write["request"]["path"] for write in recorded["writes"]) + " "
    routes = [path for path, item in openapi()["paths"].items() if path.startswith("/v1/tables/") and "post" in item]
    assert [route for route in routes if not re.search(re.sub("{.*?}", "[^/ ]+", route) + " ", written)] == []


def test_old_books_answer_as_they_did_to_an_old_key_also_after_a_rebuild(books, recorded, environment):
    def assert_reads():
        for path, answer in recorded["reads"].items():
            now = books.send("GET", path, None, headers={"Authorization": f"Bearer {recorded['auditors_key']}"}).json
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


def test_old_books_verify_and_go_on_under_a_new_signing_key(books, golden, environment, signing_key_file, tmp_path):
    verify = ["verify", "--processes=1", "--json", "--public-key", golden / "public-key.pem"]
    before = json.loads(pitbook(*verify, environment=environment))
    assert (before["tables"], before["reports"], before["seals"]) == (4, 6, 7)

    last = books.journal()[-1]
    hand = books.hand(PLAYER_WINS, wager("banker", 100), at=at("19:00", "2026-08-01"))
    assert (hand["seq"], hand["previous"], hand["shift"]) == (last["seq"] + 1, last["hash"], 2)
    books.close_days("2026-08-02")
    report = books.report("2026-08-01")
    assert (report["revision"], {row["currency"]: row["win"] for row in report["totals"]}["USD"]) == (3, "100.00")

    (tmp_path / "new.pem").write_text(read_signing_key(signing_key_file).public.pem())
    after = json.loads(pitbook(*verify, "--public-key", tmp_path / "new.pem", environment=environment))
    assert (after["entries"], after["seals"]) == (before["entries"] + 1, before["seals"] + 1)


def test_an_old_evidence_file_verifies_to_the_same_totals(golden, recorded, tmp_path):
    file = tmp_path / "evidence.jsonl"
    file.write_bytes(unpacked(golden / file.name))
    found = json.loads(pitbook("verify", file, "--public-key", golden / "public-key.pem", "--processes=1", "--json"))
    assert as_recorded(found, recorded["evidence"]) == recorded["evidence"]
