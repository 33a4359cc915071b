"""The workers' way to PostgreSQL."""

from service.settings import Settings
from service.store.database import Connection, Database, connect

_TIMES_A_REQUESTS = 10  # Nobody is waiting at a table, and a statement may cover a whole day or journal.


def pool_of(size: int) -> Database:
    url, query_s = _configured()
    return Database(url, size, query_s=query_s)


def own_connection() -> Connection:
    return connect(*_configured())


def _configured() -> tuple[str, int]:
    settings = Settings.from_environment()
    return settings.required("database_url"), settings.query_seconds * _TIMES_A_REQUESTS
