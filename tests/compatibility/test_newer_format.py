"""A release that meets what a later one stored says so, and writes nothing."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from service.books import clerk
from service.books.format.versions import FORMAT, NewerFormat
from service.cli.main import main
from tests.casino import NIGHT, PLAYER_WINS, at, wager

NEWER = FORMAT + 1
NAMED = f"format {NEWER}, which needs a later Pitbook"


@pytest.fixture
def casino(api):
    api.add_property(opens_on=NIGHT)
    api.add_table("BAC-1")
    api.hand(PLAYER_WINS, wager("player", 100), at=at())
    for role in ("supervisor", "finance", "auditor"):
        api.key(role)
    return api


@pytest.fixture
def pitbook(environment):
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), env=environment)


@contextmanager
def nothing_written(owner):
    def rows():
        names = owner.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        return {name: sorted(owner.execute(f"SELECT each::text FROM {name} each")) for (name,) in names}

    before = rows()
    yield
    assert rows() == before


def stamped_newer(module):
    """While it holds, that module writes the next format's number, as a later release would."""
    return patch(f"{module}.FORMAT", NEWER)


def assert_fails(result, message):
    assert result.exit_code != 0
    assert message in result.output


def test_a_database_that_a_later_release_migrated_takes_no_write_of_any_sort(casino, owner, pitbook):
    casino.close_days("2026-07-31")
    casino.hand(PLAYER_WINS, wager("player", 100), at=at(day="2026-08-01"))
    owner.execute("INSERT INTO migrations VALUES ('9999_later.sql')")
    with nothing_written(owner):
        assert casino.hand(PLAYER_WINS, status=503)["code"] == "newer_format"
        assert casino.lock("2026-07", status=503)["code"] == "newer_format"
        assert casino.post("/v1/properties/lv/reports/daily/2026-07-04", None, "finance", 503)["code"] == "newer_format"
        assert casino.post("/v1/properties", {"id": "mo", "timezone": "UTC"}, "admin", 503)["code"] == "newer_format"
        assert casino.send("GET", "/readyz", None).status_code == 503
        with pytest.raises(NewerFormat, match="9999_later"):
            casino.close_days("2026-08-01")
        keys = ["keys", "create", "new", "--role", "admin"], ["keys", "revoke", "terminal"]
        for command in (["rebuild"], ["migrate"], *keys):
            assert_fails(pitbook(*command), "A later Pitbook has migrated this database (9999_later.sql)")


def test_a_newer_entry_is_not_voided_verified_or_rebuilt(casino, owner, pitbook):
    compose = clerk.compose
    with patch.object(clerk, "compose", lambda *given: replace(compose(*given), format=NEWER)):
        hand = casino.hand(PLAYER_WINS, wager("player", 100), at=at("21:01"))
    with nothing_written(owner):
        assert NAMED in casino.void(hand, status=503)["detail"]
        assert_fails(pitbook("verify", "--processes=1"), NAMED)
        assert_fails(pitbook("rebuild"), NAMED)


def test_a_newer_revision_is_not_shown_revised_or_verified(casino, owner, pitbook):
    with stamped_newer("service.reports.days.revision"):
        casino.close_days(NIGHT)
    casino.hand(PLAYER_WINS, wager("player", 100), at=at("21:01"))
    with nothing_written(owner):
        for period in (NIGHT, "2026-07"):
            assert NAMED in casino.report(period, status=503)["detail"]
        with pytest.raises(NewerFormat, match=NAMED):
            casino.close_days(NIGHT)
        assert_fails(pitbook("verify", "--processes=1"), NAMED)


def test_a_newer_seal_is_not_verified(casino, owner, pitbook):
    with stamped_newer("service.seals.stored"):
        casino.close_days(NIGHT)
    with nothing_written(owner):
        assert_fails(pitbook("verify", "--processes=1"), NAMED)


def test_a_newer_evidence_file_is_not_called_edited(casino, pitbook, tmp_path):
    file, key = tmp_path / "evidence.jsonl", tmp_path / "public.pem"
    with stamped_newer("service.audit.database.export"):
        assert pitbook("export", "lv", "--from", NIGHT, "--to", NIGHT, "--output", file).exit_code == 0
    key.write_text(pitbook("keys", "public").stdout)
    assert_fails(pitbook("verify", file, "--public-key", key), NAMED)
