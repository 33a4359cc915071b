"""API keys. Only a key's hash is stored, and rows are only ever added, so they are also the log of changes."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any

from service.books.actors import Actor, Role
from service.refusals import NotFound
from service.store.database import Database
from service.store.spellings import registered_id

_PREFIX = "pb_"


@dataclass(frozen=True, slots=True)
class Key:
    """Several keys may share a name, and are then one actor: that is how a key is rotated with no gap."""

    id: int
    name: str
    roles: tuple[Role, ...]
    tables: tuple[str, ...] | None
    created_at: datetime
    created_by: str
    revoked_at: datetime | None
    revoked_by: str | None


@dataclass(frozen=True, slots=True)
class KeyChange:
    """`action` is "created" or "revoked", and `actor` who did it."""

    at: datetime
    action: str
    actor: str
    key_id: int
    name: str
    roles: tuple[Role, ...]
    tables: tuple[str, ...] | None


def create_key(
    database: Database, by: str, name: str, roles: Collection[Role], tables: Collection[str] | None = None
) -> tuple[Key, str]:
    """The new key and its secret, which can never be shown again."""
    secret = _PREFIX + secrets.token_hex(32)
    with database.transaction() as session:
        key_id = session.value(
            "create_key",
            name=registered_id(session, name, "/name"),
            digest=_digest(secret),
            roles=[role.value for role in Role if role in roles],
            tables=None if tables is None else sorted({registered_id(session, table, "/tables") for table in tables}),
            by=by,
        )
    return list_keys(database, after=key_id - 1, limit=1)[0], secret


def list_keys(database: Database, after: int = 0, limit: int | None = None, name: str | None = None) -> list[Key]:
    with database.session() as session:
        rows = session.rows("keys", after=after, limit=limit, name=name)
    return [Key(*_with_rights(row)) for row in rows]


def key_log(database: Database, skip: int, limit: int) -> list[KeyChange]:
    with database.session() as session:
        return [KeyChange(*_with_rights(row)) for row in session.rows("key_log", skip=skip, limit=limit)]


def _with_rights(row: Any) -> Any:
    return row._replace(roles=tuple(map(Role, row.roles)), tables=row.tables and tuple(row.tables))


def revoke_keys(database: Database, by: str, name: str, key_id: int | None = None) -> list[Key]:
    """Revoke every live key of a name, or just the one with this id."""
    with database.transaction() as session:
        name = registered_id(session, name)
        revoked = {row.key_id for row in session.rows("revoke_keys", name=name, id=key_id, by=by)}
    if not revoked:
        which = "" if key_id is None else f" with id {key_id}"
        raise NotFound("unknown_key", f"There is no live key named {name!r}{which}.")
    return [key for key in list_keys(database, name=name) if key.id in revoked]


def authenticate(database: Database, secret: str) -> Actor | None:
    with database.session() as session:
        found = session.fetch("actor_of_key", digest=_digest(secret).hex().encode())
    if found is None:
        return None
    name, roles, tables = found
    return Actor(name, frozenset(map(Role, roles)), None if tables is None else frozenset(tables))


def _digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
