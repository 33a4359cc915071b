"""How a connection to PostgreSQL is set up, so that neither end waits for ever for one that has gone."""

from typing import Any, TypeVar

import msgspec
import psycopg
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus
from psycopg.rows import namedtuple_row
from psycopg.types.json import set_json_loads
from psycopg.types.numeric import IntLoader

from service.refusals import Invalid

LOCK_TIMEOUT_S = 3
IDLE_IN_TRANSACTION_S = 20
"""PostgreSQL then ends the session, so that a process that hangs in mid-write lets go of its table."""

_CONNECT_TIMEOUT_S = 2
_MARK = "pitbook.configured"
_GRACE_S = 2  # For a server that is alive to say that it has cancelled a statement.

# Each end probes a quiet connection, and drops one on which nothing is acknowledged: the other machine is then lost.
_KEEPALIVES = {"keepalives_idle": 5, "keepalives_interval": 1, "keepalives_count": 5}
_UNACKNOWLEDGED_MS = 10_000

Answer = TypeVar("Answer")


class Connection(psycopg.Connection[Any]):
    """It waits `patience_s` for an answer. Keepalives cannot do that, since a frozen server's kernel answers them."""

    patience_s: float | None = None

    def wait(self, gen: PQGen[Answer], interval: float = 0.1, timeout: float | None = None) -> Answer:
        try:
            return super().wait(gen, interval, timeout or self.patience_s)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.close()  # The answer may still come, and the next user must not take it for its own.
            raise


def connect(url: str, query_s: int | None = None) -> Connection:
    """One connection outside any pool."""
    connection = Connection.connect(url, **connection_options(url))
    configure(connection, query_s)
    return connection


def connection_options(url: str) -> dict[str, Any]:
    try:
        given = psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        raise Invalid("bad_setting", "The database's address must look like postgresql://user@host/name.") from None
    defaults = {"connect_timeout": _CONNECT_TIMEOUT_S, "tcp_user_timeout": _UNACKNOWLEDGED_MS, **_KEEPALIVES}
    unset = {name: value for name, value in defaults.items() if name not in given}
    # psycopg prepares nothing, or at each rollback it would deallocate the pipeline's statements with its own.
    return {
        "prepare_threshold": None,
        "autocommit": True,
        "row_factory": namedtuple_row,
        "client_encoding": "UTF8",
        **unset,
    }


def configure(connection: Connection, query_s: int | None) -> None:
    set_json_loads(msgspec.json.decode, connection)
    connection.adapters.register_loader("numeric", IntLoader)  # Every numeric here is a whole number.
    settings = {
        _MARK: "on",
        "timezone": "UTC",
        "datestyle": "ISO",
        "jit": "off",
        # The write path needs each statement to see the latest commits, whatever the server's default is.
        "default_transaction_isolation": "read committed",
        "lock_timeout": f"{LOCK_TIMEOUT_S}s",
        "idle_in_transaction_session_timeout": f"{IDLE_IN_TRANSACTION_S}s",
        "tcp_user_timeout": _UNACKNOWLEDGED_MS,
        **{f"tcp_{name}": value for name, value in _KEEPALIVES.items()},
    }
    if query_s is not None:
        settings["statement_timeout"] = f"{query_s}s"  # Or the server would go on with what nobody is waiting for.
        connection.patience_s = query_s + _GRACE_S
    changes = "; ".join(f"SET {name} = '{value}'" for name, value in settings.items())
    if connection.execute(f"SELECT current_setting('{_MARK}', true); {changes}").fetchall()[0][0]:
        # Another client has had this session, so our settings, locks and prepared statements would stray too.
        connection.close()
        raise Invalid(
            "shared_session",
            "The database's address leads to a pooler that shares sessions. "
            "Give PgBouncer pool_mode = session and its default server_reset_query, or connect to PostgreSQL itself.",
        )
