"""Several prepared statements in one round trip, through libpq's pipeline mode.

Recording a hand takes seven statements, and waking both sides for each cost more than the statements themselves. They
stay separate statements, each with a snapshot of its own. psycopg's own pipeline flushes after each, so saves nothing.
"""

import re
import select
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from psycopg.errors import error_from_result
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGconn, PGresult

from service.store.queries import query

Statement = tuple[str, Mapping[str, bytes]]
"""A named query, and its parameters as text."""

_SILENCE_MS = 10_000
_PARAMETER = re.compile(rb"%\((\w+)\)s")

_prepared: WeakKeyDictionary[psycopg.Connection[Any], set[str]] = WeakKeyDictionary()


def dispatch(connection: psycopg.Connection[Any], statements: Sequence[Statement]) -> None:
    """Set the statements running in order, up to the first error. The connection is in use until `collect`."""
    known = _prepared.setdefault(connection, set())
    for name, _ in statements:
        if name not in known:
            _send(connection, [(name, None)])
            collect(connection)
            known.add(name)
    _send(connection, statements)


def collect(connection: psycopg.Connection[Any]) -> list[PGresult]:
    """Wait for what was dispatched, and return each statement's result."""
    try:
        results = list(_results(connection.pgconn))
        connection.pgconn.exit_pipeline_mode()
    except BaseException:
        connection.close()  # Answers may still be on their way, and the next user must not take them for its own.
        raise
    for result in results:
        if result.status == ExecStatus.FATAL_ERROR:
            raise error_from_result(result)
    return results


@cache
def _numbered(name: str) -> tuple[bytes, list[str]]:
    """A query with $1, $2 in place of its parameters' names, and those names in order."""
    names = list(dict.fromkeys(found.decode() for found in _PARAMETER.findall(query(name))))
    return _PARAMETER.sub(lambda found: b"$%d" % (names.index(found[1].decode()) + 1), query(name)), names


def _send(connection: psycopg.Connection[Any], statements: Sequence[tuple[str, Mapping[str, bytes] | None]]) -> None:
    """A statement with None for parameters is prepared, not run."""
    libpq = connection.pgconn
    try:
        libpq.enter_pipeline_mode()
        for name, values in statements:
            text, names = _numbered(name)
            if values is None:
                libpq.send_prepare(name.encode(), text)
            else:
                libpq.send_query_prepared(name.encode(), [values[each] for each in names])
        libpq.pipeline_sync()
        while libpq.flush():
            _wait(libpq, select.POLLIN | select.POLLOUT)
    except BaseException:
        connection.close()  # Half a message may have gone.
        raise


def _results(libpq: PGconn) -> Iterator[PGresult]:
    ended = False
    while True:
        while libpq.is_busy():
            _wait(libpq, select.POLLIN)
        result = libpq.get_result()
        if result is None and ended:  # None ends each statement's results. Twice, there are no more to come.
            raise psycopg.OperationalError("the connection was lost")
        ended = result is None
        if result is not None:
            if result.status == ExecStatus.PIPELINE_SYNC:
                return
            yield result


def _wait(libpq: PGconn, events: int) -> None:
    waiting = select.poll()
    waiting.register(libpq.socket, events)
    if not waiting.poll(_SILENCE_MS):
        raise psycopg.OperationalError("the server has stopped answering")
    libpq.consume_input()
