"""API keys. Only a key's hash is stored, and rows are only ever added."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from service.access.lookalikes import require_free_for_key
from service.access.rights import Rights, reach_of, require_may_give, with_rights
from service.access.tokens import KEY, digest, new_token
from service.books.actors import Actor, Role
from service.refusals import Invalid, NotFound
from service.store.database import Database
from service.store.spellings import registered_id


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
    properties: tuple[str, ...] | None = None
    expires_at: datetime | None = None

    def is_live(self, moment: datetime) -> bool:
        return self.revoked_at is None and (self.expires_at is None or self.expires_at > moment)


@dataclass(frozen=True, slots=True)
class KeyChange:
    """What happened to a key, a person or a session, and who did it. `key_id` is 0 unless it was a key."""

    at: datetime
    action: str
    actor: str
    key_id: int
    name: str
    roles: tuple[Role, ...]
    tables: tuple[str, ...] | None
    properties: tuple[str, ...] | None = None


def create_key(
    database: Database,
    by: str,
    name: str,
    roles: Collection[Role],
    tables: Collection[str] | None = None,
    *,
    properties: Collection[str] | None = None,
    expires_at: datetime | None = None,
    asker: Actor | None = None,
) -> tuple[Key, str]:
    """The new key and its secret, which can never be shown again. It must lie within the limits of any `asker`."""
    secret = new_token(KEY)
    with database.transaction() as session:
        session.run("hold_names")
        name = registered_id(session, name, "/name")
        rights = Rights.checked(session, roles, tables, properties)
        require_may_give(session, asker, name, rights)
        require_free_for_key(session, name)
        if expires_at is not None and expires_at <= session.now():
            raise Invalid("invalid_request", "This time has passed, so the key would never work.", "/expires_at")
        key_id = session.value(
            "create_key", name=name, digest=digest(secret), expires_at=expires_at, by=by, **rights.columns()
        )
    return list_keys(database, after=key_id - 1, limit=1)[0], secret


def list_keys(
    database: Database, after: int = 0, limit: int | None = None, name: str | None = None, asker: Actor | None = None
) -> list[Key]:
    with database.session() as session:
        rows = session.rows("keys", after=after, limit=limit, name=name, **reach_of(asker))
    return [Key(*with_rights(row)) for row in rows]


def key_log(
    database: Database, skip: int, limit: int, name: str | None = None, asker: Actor | None = None
) -> list[KeyChange]:
    with database.session() as session:
        rows = session.rows("key_log", skip=skip, limit=limit, name=name, **reach_of(asker))
    return [KeyChange(*with_rights(row)) for row in rows]


def revoke_keys(
    database: Database, by: str, name: str, key_id: int | None = None, asker: Actor | None = None
) -> list[Key]:
    """Revoke every live key of a name, or just the one with this id."""
    with database.transaction() as session:
        name = registered_id(session, name)
        revoked = {row.key_id for row in session.rows("revoke_keys", name=name, id=key_id, by=by, **reach_of(asker))}
    if not revoked:
        which = "" if key_id is None else f" with id {key_id}"
        raise NotFound("unknown_key", f"There is no live key named {name!r}{which}.")
    return [key for key in list_keys(database, name=name) if key.id in revoked]
