"""Work that is only slow outlasts the timeout for a transaction that has fallen silent."""

import time
from datetime import date, timedelta

import pytest

from service.audit.database import nightly
from service.audit.database.rebuild import rebuild
from service.audit.database.verification import verify_database
from service.books.actors import Actor, Role
from service.refusals import Unavailable
from service.reports.days import closing
from service.reports.groups import locking
from service.reports.groups.group import PeriodLength
from service.seals.signing import trusted_keys
from service.store import connections
from service.store.database import Database
from tests.casino import NIGHT, TIE, at

IDLE_S = 0.5


def dawdle(*_):
    time.sleep(1.3 * IDLE_S)


@pytest.fixture
def slow_down(monkeypatch):
    def slow_down(module, name):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *arguments: dawdle() or function(*arguments))

    return slow_down


@pytest.fixture
def impatient(casino, servers, database_name, monkeypatch):
    casino.hand(TIE, at=at())
    monkeypatch.setattr(connections, "IDLE_IN_TRANSACTION_S", IDLE_S)
    with Database(servers.owner_url(database_name)) as database:
        yield database


def test_leave_to_idle_ends_with_its_transaction(impatient):
    with impatient.session() as outer:
        with outer.transaction() as session:
            session.allow_idling()
            dawdle()
        assert outer.connection.execute("SHOW idle_in_transaction_session_timeout").fetchone() == ("500ms",)
    with pytest.raises(Unavailable), impatient.transaction():
        dawdle()


def test_a_rebuild_waits_for_whoever_reads_its_progress(impatient):
    assert rebuild(impatient, progress=dawdle).tables == ("BAC-1",)


def test_a_verification_waits_for_whoever_reads_its_progress(impatient, signing_key_file):
    verdict = verify_database(impatient, trusted_keys(signing_key_file), progress=dawdle, processes=1)
    assert (verdict.entries, verdict.faults) == (2, ())


def test_a_long_nightly_verification_is_stored(casino, impatient, slow_down, signing_key_file, monkeypatch):
    monkeypatch.setattr(nightly, "_WAIT_FOR_REPORTS", timedelta(0))
    slow_down(nightly, "causes")
    nightly.verify_new(impatient, trusted_keys(signing_key_file), "BAC-1")
    assert casino.get("/v1/verification")["unverified_tables"] == 0


def test_a_days_build_waits_for_its_cages(casino, impatient, slow_down):
    casino.add_cage()
    slow_down(closing, "catch_up_with_day")
    assert closing.build_day(impatient, "lv", date.fromisoformat(NIGHT)).revision == 1


def test_a_group_is_locked_however_long_its_sums_take(casino, impatient, slow_down):
    casino.post("/v1/groups", {"id": "all", "currency": "USD", "properties": ["lv"]}, "admin")
    casino.close_days()
    casino.lock("2026-07")
    slow_down(locking, "figures_to_seal")
    locked = locking.lock_group(
        impatient, Actor("cfo", frozenset([Role.FINANCE])), "all", PeriodLength.MONTH, "2026-07"
    )
    assert locked.lock.number == 1
