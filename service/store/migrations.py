"""Bringing a database up to this release's schema. Migrations go forward only."""

from importlib import resources

from psycopg import errors, sql

from service.refusals import Conflict, Forbidden, Invalid
from service.store.database import Connection, connect, translated
from service.store.queries import expanded, shipped_migrations
from service.store.spellings import note_spellings

_PREPARE = """
    SET LOCAL lock_timeout = '60s';
    SET LOCAL statement_timeout = '30min';
    SELECT pg_advisory_xact_lock(hashtextextended('pitbook migrations', 0));
    CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());
    SET LOCAL lock_timeout = '10s';
"""


def migrate(owner_url: str, service_role: str | None) -> list[str]:
    """Apply what is missing and grant the service its rights, all or nothing. Returns the migrations applied."""
    with translated(), connect(owner_url) as connection, connection.transaction():
        try:
            _require_utf8(connection)
            connection.execute(_PREPARE)
            applied = _apply_missing(connection)
            connection.execute(expanded(resources.files("sql").joinpath("views.sql").read_bytes()))
            if service_role is not None:
                _grant(connection, service_role)
        except errors.InsufficientPrivilege as error:
            raise Forbidden(
                "not_the_owner", f"Migrations need the database's owner: {error.diag.message_primary}."
            ) from error
    return applied


def _require_utf8(connection: Connection) -> None:
    encoding = connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise Invalid("bad_encoding", f"The database is in {encoding}. Create it with ENCODING 'UTF8'.")


def _apply_missing(connection: Connection) -> list[str]:
    done = {row.name for row in connection.execute("SELECT name FROM migrations")}
    if unknown := done.difference(shipped_migrations()):
        raise Conflict("newer_database", f"A later Pitbook has migrated this database ({max(unknown)}). Use that.")
    missing = [name for name in shipped_migrations() if name not in done]
    for name in missing:
        connection.execute(resources.files("sql").joinpath("migrations", name).read_bytes())
        if name == "0002_format_2.sql":
            note_spellings(connection)
        connection.execute("INSERT INTO migrations VALUES (%s)", [name])
    return missing


def _grant(connection: Connection, role: str) -> None:
    if not connection.execute("SELECT FROM pg_roles WHERE rolname = %s", [role]).rowcount:
        raise Invalid("unknown_role", f"The service's database role, {role!r}, does not exist. Create it first.")
    grants = resources.files("sql").joinpath("grants.sql").read_text(encoding="utf-8")
    connection.execute(sql.SQL(grants).format(role=sql.Identifier(role)))
