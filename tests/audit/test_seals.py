import hashlib
import json
import os
import shutil
import stat
import subprocess
import sys
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from service.books.calendar import Period
from service.embedded.machine.ports import free_port
from service.refusals import Unavailable
from service.reports.days import closing
from service.seals.signing import trusted_keys
from service.seals.stored import seal_of_period, seal_of_revision
from tests.audit import tampering
from tests.audit.tampering import LOCK
from tests.casino import NIGHT

template, books = tampering.template, tampering.books


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_each_revision_and_lock_has_a_signed_seal_that_follows_the_last(books):
    key = load_pem_public_key(books.pitbook("keys", "public").stdout.encode())
    revisions = books.owner.execute("SELECT day::text, revision, text FROM revisions").fetchall()
    seals, previous = books.casino.every("/v1/properties/lv/seals", limit=4), "0" * 64
    for seal in seals:
        key.verify(b64decode(seal["signature"]), seal["text"].encode())
        assert json.loads(seal["text"])["previous"] == previous
        assert seal["digest"] == (previous := sha256(seal["text"]))
    signed = {tuple(seal["subject"].values()): json.loads(seal["text"]) for seal in seals}
    assert signed.pop(("2026-06",))["tables"][0] == {"table": "BAC-1", "seq": LOCK, "hash": sha256(books.text(LOCK))}
    assert {subject: seal["report"] for subject, seal in signed.items()} == {
        (day, revision): sha256(text) for day, revision, text in revisions
    }


def test_a_report_finds_its_own_seal_and_a_period_that_of_the_lock_over_it(books):
    with books.database.session() as session:
        night = date.fromisoformat(NIGHT)
        assert [seal_of_revision(session, "lv", night, number).number for number in (1, 2)] == [6, 9]
        assert seal_of_revision(session, "lv", night, 3) is None
        assert [seal_of_period(session, "lv", Period.month(month)).number for month in ("2026-05", "2026-06")] == [2, 2]
        assert seal_of_period(session, "lv", Period.month("2026-07")) is None


def test_days_that_are_built_at_once_make_one_chain(books):
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(lambda day: closing.build_day(books.database, "lv", date(2026, 7, day)), range(7, 27)))
    assert [seal["number"] for seal in books.casino.every("/v1/properties/lv/seals")] == list(range(1, 32))
    assert not books.faults()


def test_without_the_key_nothing_is_stored_unsealed(books, monkeypatch):
    monkeypatch.delenv("PITBOOK_SIGNING_KEY_FILE")
    with pytest.raises(Unavailable):
        books.casino.close_days("2026-07-07")
    assert books.casino.report("2026-07-07")["status"] == "provisional"
    assert books.casino.lock("2026-07", status=503)["code"] == "no_signing_key"


def test_old_seals_verify_after_a_rotation_and_new_ones_need_the_new_key(
    books, signing_key_file, tmp_path, monkeypatch
):
    own = books.environment["PITBOOK_SIGNING_KEY_FILE"] = str(shutil.copy(signing_key_file, tmp_path))
    monkeypatch.setenv("PITBOOK_SIGNING_KEY_FILE", own)
    (tmp_path / "old.pub").write_text(books.pitbook("keys", "public").stdout)
    for day in ("2026-07-07", "2026-07-08"):
        books.pitbook("keys", "rotate")
        books.casino.close_days(day)
    (tmp_path / "all.pub").write_text(books.pitbook("keys", "public").stdout)
    assert len({seal["key_id"] for seal in books.casino.every("/v1/properties/lv/seals")}) == 3
    books.pitbook("verify")
    books.pitbook("verify", "--public-key", tmp_path / "all.pub", PITBOOK_SIGNING_KEY_FILE=None)
    assert "seal 12 names the key" in books.pitbook("verify", "--public-key", tmp_path / "old.pub", status=1).stdout


def test_a_key_is_made_for_its_owner_alone_and_never_written_over(books, tmp_path):
    path = tmp_path / "new.pem"
    books.pitbook("keys", "generate", PITBOOK_SIGNING_KEY_FILE=str(path))
    made = path.read_bytes()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "exists already" in books.pitbook("keys", "generate", status=2, PITBOOK_SIGNING_KEY_FILE=str(path)).stderr
    assert path.read_bytes() == made


@pytest.mark.parametrize("part", ["serve", "worker"])
def test_a_part_that_seals_does_not_start_without_a_key(environment, part):
    settings = os.environ | environment | {"PITBOOK_SIGNING_KEY_FILE": "", "PITBOOK_PORT": str(free_port())}
    command = [sys.executable, "-m", "service.cli", part]
    finished = subprocess.run(command, env=settings, capture_output=True, text=True, timeout=60)
    assert (finished.returncode, finished.stderr.count("\n")) == (2, 1)
    assert "Set PITBOOK_SIGNING_KEY_FILE" in finished.stderr


@pytest.mark.parametrize(("name", "advice"), [("absent", "keys generate"), ("loose", "chmod 600"), ("text", "Ed25519")])
def test_an_unsound_key_is_refused_with_the_fix(signing_key_file, tmp_path, name, advice):
    shutil.copy(signing_key_file, tmp_path / "loose")
    (tmp_path / "loose").chmod(0o640)
    (tmp_path / "text").write_text("not a key")
    with pytest.raises(Unavailable, match=advice):
        trusted_keys(tmp_path / name)
