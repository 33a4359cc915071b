"""Sessions and transactions on PostgreSQL. The driver's errors become refusals here, and nowhere else."""

import select
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from itertools import count
from typing import Any, Self

import msgspec
import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg_pool import ConnectionPool

from service.refusals import Conflict, Unavailable
from service.settings import DEFAULT_POOL_SIZE
from service.store.connections import LOCK_TIMEOUT_S, Connection, configure, connect, connection_options
from service.store.pipeline import Statement, collect, dispatch
from service.store.queries import query, require_migrated_to

__all__ = ["LOCK_TIMEOUT_S", "Connection", "Database", "Session", "connect", "translated"]

_POOL_TIMEOUT_S = 1.5
_RECONNECT_TIMEOUT_S = 2  # The pool's back-off doubles until then, and would otherwise outlast an outage.

_CONFLICTS = {
    "properties_pkey": ("property_exists", "There is already a property with this id."),
    "tables_pkey": ("table_exists", "There is already a table with this id."),
}

_CURSORS = count()
_IN_A_TRANSACTION = (TransactionStatus.INTRANS, TransactionStatus.INERROR)


class Session:
    """Runs named queries on one connection. Rows are named tuples."""

    def __init__(self, connection: Connection, *, defers: bool = False) -> None:
        self._connection, self._defers = connection, defers
        self._deferred: list[Statement] = []
        self._under_way = False

    @property
    def connection(self) -> Connection:
        """The connection, once it has run all that was deferred."""
        if self._deferred:
            self.start()
        if self._under_way:
            self._finish()
        return self._connection

    @contextmanager
    def transaction(self, *, defers: bool = False) -> Iterator["Session"]:
        """On a session that is in none. One that `defers` takes fewer round trips, but can hold no savepoint."""
        session = Session(self.connection, defers=defers)
        try:
            session.send("begin")
            yield session
            session._commit()
        finally:
            session._roll_back_if_open()

    def send(self, name: str, /, **parameters: bytes) -> None:
        """Run a prepared statement. A session that defers sends it with the next, which then raises its error."""
        self._deferred.append((name, parameters))
        if not self._defers:
            self._exchange()

    def fetch(self, name: str, /, **parameters: bytes) -> Any:
        """Run a prepared query for one JSON value, and decode that. With no row it is None."""
        return self.fetch_each((name, parameters))[0]

    def fetch_each(self, *queries: Statement) -> list[Any]:
        """The same of several, one after the other, in one round trip."""
        self._deferred += queries
        values = [result.get_value(0, 0) if result.ntuples else None for result in self._exchange()[-len(queries) :]]
        return [msgspec.json.decode(value or b"null") for value in values]

    def plan_by_keys(self) -> None:
        """For the rest of a transaction that only looks rows up: its plans then hold however stale the statistics."""
        self.send("plan_by_keys")

    def start(self) -> None:
        """Set the server to work on what was deferred, without waiting. The session's next use raises any error."""
        if self._under_way:
            self._finish()
        statements, self._deferred = self._deferred, []
        dispatch(self._connection, statements)
        self._under_way = True

    def _finish(self) -> list[PGresult]:
        self._under_way = False
        return collect(self._connection)

    def _exchange(self) -> list[PGresult]:
        self.start()
        return self._finish()

    def _commit(self) -> None:
        self._deferred.append(("commit", {}))
        if self._exchange()[-1].command_status != b"COMMIT":  # PostgreSQL's answer when it has rolled back.
            raise errors.InFailedSqlTransaction("an earlier statement failed, so nothing was committed")

    def _roll_back_if_open(self) -> None:
        if self._under_way:
            with suppress(psycopg.Error):  # Whatever ended the transaction is the error to report.
                self._finish()
        if self._connection.pgconn.pipeline_status:  # Ctrl-C came between two steps of an exchange.
            self._connection.close()
        if self._connection.pgconn.transaction_status in _IN_A_TRANSACTION:
            with suppress(psycopg.OperationalError):  # A lost connection has rolled back too.
                self._connection.rollback()

    def rows(self, name: str, /, **parameters: object) -> list[Any]:
        """Planned for these very values, so that a filter that is None costs nothing, unless after `plan_by_keys`."""
        return self.connection.execute(query(name), parameters).fetchall()

    def row(self, name: str, /, **parameters: object) -> Any:
        """The first row, or None."""
        return self.connection.execute(query(name), parameters).fetchone()

    def value(self, name: str, /, **parameters: object) -> Any:
        row = self.row(name, **parameters)
        return None if row is None else row[0]

    def run(self, name: str, /, **parameters: object) -> None:
        self.connection.execute(query(name), parameters)

    def stream(self, name: str, /, **parameters: object) -> Iterator[Any]:
        """Any number of rows in bounded memory. It needs a transaction."""
        with self.connection.cursor(f"{name}_{next(_CURSORS)}") as cursor:
            cursor.itersize = 1000
            yield from cursor.execute(query(name), parameters)

    def allow_idling(self, limit_s: int | None = None) -> None:
        """For a transaction in which Python may work, or wait for a reader, long between two statements."""
        self.run("allow_idling", limit=f"{limit_s or 0}s")

    def require_migrated(self) -> None:
        require_migrated_to(self.value("latest_migration"))

    def now(self) -> datetime:
        moment: datetime = self.value("now")
        return moment


class Database:
    """A pool that opens on first use, so that it is never carried across a fork. `query_s` bounds each statement."""

    def __init__(self, url: str, pool_size: int = DEFAULT_POOL_SIZE, *, query_s: int | None = None) -> None:
        self.url = url
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            connection_class=Connection,
            kwargs=connection_options(url),
            min_size=1,
            max_size=pool_size,
            timeout=_POOL_TIMEOUT_S,
            reconnect_timeout=_RECONNECT_TIMEOUT_S,
            configure=partial(configure, query_s=query_s),
            check=self._check,
            open=False,
        )
        self._opened = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._pool.close()

    @contextmanager
    def session(self) -> Iterator[Session]:
        """Each statement commits by itself."""
        with self._connection() as connection:
            yield Session(connection)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        if not self._opened:
            self._pool.open()
            self._opened = True
        with translated():
            connection = self._pool.getconn()
            try:
                yield connection
            finally:
                self._pool.putconn(connection)

    @contextmanager
    def transaction(self, *, defers: bool = False) -> Iterator[Session]:
        """One that defers is the write path's, which checks the migrations as it reads the book."""
        with self._connection() as connection, Session(connection).transaction(defers=defers) as session:
            if not defers:
                session.require_migrated()
            yield session

    @contextmanager
    def snapshot(self) -> Iterator[Session]:
        """A read-only transaction in which every query sees the books as they stood at its first."""
        with self.session() as outer, outer.transaction() as session:
            session.connection.execute(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; "
                "SET LOCAL idle_in_transaction_session_timeout = 0"  # No write waits for it, so its reader may be slow.
            )
            yield session

    def _check(self, connection: Connection) -> None:
        # An idle connection has something to read only if the server has hung up, so most checks cost no round trip.
        waiting = select.poll()
        waiting.register(connection.fileno(), select.POLLIN)
        if waiting.poll(0):
            try:
                ConnectionPool.check_connection(connection)
            except psycopg.Error:
                self._pool.check()  # The others will have died with it.
                raise


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except errors.UniqueViolation as error:
        if error.diag.constraint_name not in _CONFLICTS:
            raise
        raise Conflict(*_CONFLICTS[error.diag.constraint_name], "/id") from error
    except errors.LockNotAvailable as error:
        raise Unavailable("busy", "Another write is holding these books. Send the same request again.") from error
    except errors.QueryCanceled as error:
        advice = "If that goes on, ask for less at a time, or raise PITBOOK_QUERY_SECONDS."
        raise Unavailable(
            "database_unavailable", f"The database took too long. Send the same request again. {advice}"
        ) from error
    except (errors.UndefinedTable, errors.UndefinedColumn) as error:
        raise Unavailable(
            "not_migrated", "The database is not set up for this release. Run `pitbook migrate`."
        ) from error
    except (psycopg.OperationalError, errors.ReadOnlySqlTransaction, errors.IdleInTransactionSessionTimeout) as error:
        raise Unavailable(
            "database_unavailable", "The database cannot be reached, or is too busy. Send the same request again."
        ) from error
