"""What the database enforces by itself, whatever the code above it does."""

import hashlib
import json

import psycopg
import pytest
from psycopg import errors

from service.refusals import Conflict
from service.store.migrations import migrate
from tests.casino import BANKER_WINS, at, wager

ADD_ENTRY = "INSERT INTO journal VALUES ('BAC-1', %s, %s, 0, NULL, sha256('x'), %s)"


def test_the_stored_text_is_canonical_json_chained_by_its_own_hash(casino, owner):
    answer = casino.hand(BANKER_WINS, wager("banker", 500, '张伟 "=\\'))
    previous = "0" * 64
    for text, stored_hash in owner.execute("SELECT text, encode(hash, 'hex') FROM journal ORDER BY seq"):
        entry = json.loads(text, parse_float=pytest.fail)
        assert text == json.dumps(entry, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        assert (entry["format"], entry["previous"]) == (2, previous)
        previous = hashlib.sha256(text.encode()).hexdigest()
        assert stored_hash == previous
    assert answer["hash"] == previous


@pytest.mark.parametrize("role", ["origin", "replica"])
def test_not_even_the_owner_edits_the_past_by_accident(casino, owner, role):
    owner.execute(f"SET session_replication_role = {role}")
    for table, column in {"journal": "text", "revisions": "text", "locks": "period", "keys": "name"}.items():
        for statement in (f"UPDATE {table} SET {column} = ''", f"DELETE FROM {table}", f"TRUNCATE {table} CASCADE"):
            with pytest.raises(errors.RestrictViolation):
                owner.execute(statement)


def test_the_services_role_owns_nothing_and_cannot_change_history(casino, environment):
    history = (
        "journal",
        "revisions",
        "locks",
        "keys",
        "revocations",
        "entries",
        "postings",
        "wagers",
        "figures",
        "counts",
    )
    with psycopg.connect(environment["PITBOOK_DATABASE_URL"], autocommit=True) as service:
        assert not service.execute("SELECT FROM pg_class WHERE relowner = current_user::regrole").rowcount
        for table in history:
            asked = (
                "SELECT has_any_column_privilege(%s, 'UPDATE') OR has_table_privilege(%s, 'DELETE, TRUNCATE, TRIGGER')"
            )
            assert service.execute(asked, [table, table]).fetchone() == (False,), table
        for statement in (
            "ALTER TABLE journal DISABLE TRIGGER append_only",
            "SET session_replication_role = replica",
            "UPDATE tables SET setup = '{}'",
            "UPDATE properties SET timezone = 'UTC'",
            "CREATE TABLE journal_2 ()",
        ):
            with pytest.raises(errors.InsufficientPrivilege):
                service.execute(statement)


def test_postings_must_sum_to_zero(casino, owner):
    with pytest.raises(errors.CheckViolation, match="sum to zero"):
        owner.execute("INSERT INTO postings VALUES ('BAC-1', 1, 5, '2026-07-04', 0, NULL, 'tray')")


def test_a_journal_has_no_gap_no_wrong_hash_and_no_second_void(casino, owner):
    void = casino.void(casino.hand(BANKER_WINS, at=at()))
    for row, error in (
        ([void["seq"] + 2, None, "x"], errors.CheckViolation),
        ([void["seq"] + 1, None, "y"], errors.CheckViolation),
        ([void["seq"] + 1, void["voids"], "x"], errors.UniqueViolation),
    ):
        with pytest.raises(error):
            owner.execute(ADD_ENTRY, row)
    owner.execute(ADD_ENTRY, [void["seq"] + 1, None, "x"])


def test_migrating_again_changes_nothing_and_a_newer_database_is_refused(environment, servers, owner):
    assert migrate(environment["PITBOOK_OWNER_DATABASE_URL"], servers.service_role) == []
    owner.execute("INSERT INTO migrations VALUES ('9999_from_the_future.sql')")
    with pytest.raises(Conflict, match="later Pitbook"):
        migrate(environment["PITBOOK_OWNER_DATABASE_URL"], servers.service_role)
