"""One end stops answering, and closes nothing. The waits are shortened here."""

import socket
from urllib.parse import urlsplit

import pytest

from service.refusals import Unavailable
from service.store import connections, pipeline
from service.store.books import lock_book
from service.store.database import Database
from tests.casino import TIE
from tests.faults.production import eventually
from tests.faults.proxy import proxy_to


@pytest.fixture
def proxy(database):
    """Its `url` leads through it to this test's books."""
    port = urlsplit(database.url).port
    with proxy_to(port) as proxy:
        proxy.url = database.url.replace(f":{port}/", f":{proxy.port}/")
        yield proxy


@pytest.fixture
def impatient(proxy, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_IN_TRANSACTION_S", 0.3)
    monkeypatch.setattr(connections, "_GRACE_S", 0.3)
    with Database(proxy.url, pool_size=1, query_s=1) as database:
        yield database


@pytest.mark.parametrize("defers", [True, False])
def test_a_writer_that_falls_silent_loses_its_table_and_is_told_to_send_again(casino, proxy, impatient, defers):
    def fall_silent_in_mid_write():
        with impatient.transaction(defers=defers) as session:
            lock_book(session, "BAC-1")
            session.now()
            with proxy.frozen():
                assert casino.hand(TIE)["seq"] == 2

    with pytest.raises(Unavailable) as refused:
        fall_silent_in_mid_write()
    assert refused.value.code == "database_unavailable"
    with impatient.transaction() as session:
        assert session.now()


def test_a_slow_reader_keeps_its_snapshot(impatient, owner):
    idle = "SELECT FROM pg_stat_activity WHERE pid = %s AND state_change < clock_timestamp() - interval '0.6s'"
    with impatient.snapshot() as session:
        began, backend = session.connection.execute("SELECT now()").fetchone(), session.connection.info.backend_pid
        eventually(lambda: owner.execute(idle, [backend]).rowcount)
        assert session.connection.execute("SELECT now()").fetchone() == began


def test_a_read_from_a_frozen_server_is_refused_and_its_late_answer_goes_to_nobody(proxy, impatient):
    with pytest.raises(Unavailable) as refused, impatient.snapshot() as session, proxy.frozen():
        session.connection.execute("SELECT 'late'")
    assert refused.value.code == "database_unavailable"
    with impatient.session() as session:
        assert session.connection.execute("SELECT 'next' AS word").fetchone().word == "next"


def test_a_write_to_a_frozen_server_is_refused(proxy, impatient, monkeypatch):
    monkeypatch.setattr(pipeline, "_SILENCE_MS", 500)
    with pytest.raises(Unavailable) as refused, impatient.session() as session, proxy.frozen(), session.transaction():
        pytest.fail("The transaction began")
    assert refused.value.code == "database_unavailable"


def test_the_server_itself_ends_a_statement_that_takes_too_long(database):
    with (
        Database(database.url, query_s=1) as bounded,
        pytest.raises(Unavailable) as refused,
        bounded.session() as session,
    ):
        session.connection.execute("SELECT pg_sleep(60)")
    assert refused.value.code == "database_unavailable"
    assert "PITBOOK_QUERY_SECONDS" in refused.value.detail


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="It reads Linux's socket options")
def test_both_ends_probe_a_quiet_connection_and_give_up_within_ten_seconds(database):
    names = ["tcp_keepalives_idle", "tcp_keepalives_interval", "tcp_keepalives_count", "tcp_user_timeout"]
    options = [socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT, socket.TCP_USER_TIMEOUT]
    with database.session() as session:
        servers = [int(session.connection.execute(f"SHOW {name}").fetchone()[0]) for name in names]
        with socket.fromfd(session.connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as end:
            assert end.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
            clients = [end.getsockopt(socket.IPPROTO_TCP, option) for option in options]
    for idle, interval, count, unacknowledged_ms in (servers, clients):
        assert idle + interval * count == unacknowledged_ms / 1000 == 10
