from contextlib import suppress

import pytest
from psycopg import errors
from psycopg.pq import TransactionStatus

from service.refusals import Invalid, Unavailable
from service.store.connections import configure, connect
from service.store.database import Database
from service.store.pipeline import dispatch


def test_a_transaction_that_failed_is_never_taken_for_committed(database):
    with pytest.raises(errors.InFailedSqlTransaction), database.transaction() as session, suppress(errors.DataError):
        session.connection.execute("SELECT 1 / 0")


def test_a_deferred_statements_error_is_raised_and_the_connection_serves_again(database):
    with Database(database.url, pool_size=1) as single:
        for _ in range(2):
            with pytest.raises(errors.InvalidTextRepresentation), single.transaction(defers=True) as session:
                session.send("book_states", tabs=b"1", asked=b"not json")
        with single.transaction(defers=True) as session:
            assert session.fetch("book_states", tabs=b"1", asked=b"{}") is None


def test_the_error_of_a_statement_that_was_not_waited_for_stops_the_commit(database):
    def start_and_go_on():
        with database.transaction(defers=True) as session:
            session.send("book_states", tabs=b"1", asked=b"not json")
            session.start()

    with pytest.raises(errors.InvalidTextRepresentation):
        start_and_go_on()


@pytest.mark.parametrize("keys", [b"{}", b"not json"])
def test_a_transaction_given_up_with_a_statement_under_way_leaves_its_connection_clean(database, keys):
    def give_up(session):
        with session.transaction(defers=True) as deferring:
            deferring.send("book_states", tabs=b"1", asked=keys)
            deferring.start()
            raise InterruptedError

    with database.session() as session:
        with pytest.raises(InterruptedError):
            give_up(session)
        assert session.connection.info.transaction_status is TransactionStatus.IDLE
        assert session.fetch("book_states", tabs=b"1", asked=b"{}") is None


def test_a_connection_left_in_the_middle_of_an_exchange_is_closed(database):
    def interrupt(session):
        with session.transaction() as inner:
            dispatch(inner.connection, [("commit", {})])
            raise InterruptedError

    with database.session() as session:
        with pytest.raises(InterruptedError):
            interrupt(session)
        assert session.connection.closed


def test_a_connection_lost_before_the_commit_is_a_refusal_and_the_next_one_works(database, owner):
    def lose():
        with database.transaction(defers=True) as session:
            owner.execute("SELECT pg_terminate_backend(%s, 5000)", [session.connection.info.backend_pid])

    with pytest.raises(Unavailable):
        lose()
    with database.transaction() as session:
        assert session.now()


def test_a_session_that_a_pooler_hands_on_is_taken_only_if_it_was_reset(database):
    with connect(database.url) as connection:
        connection.execute("DISCARD ALL")  # As PgBouncer does in session mode, and in no other.
        configure(connection, None)
        with pytest.raises(Invalid, match="pool_mode = session"):
            configure(connection, None)
