"""Who a bearer token belongs to. It is read afresh for each request, so a change of rights holds at once."""

from dataclasses import dataclass
from datetime import timedelta

from service.access.rights import Rights
from service.access.tokens import SESSION, digest
from service.books.actors import Actor, Role
from service.refusals import Unauthenticated
from service.store.database import Database, Session

IDLE = timedelta(minutes=30)
"""A session that goes unused for so long ends."""


@dataclass(frozen=True, slots=True)
class Caller:
    """`rights` are as they were given, and `actor` is what they come to. `session` is None for a key."""

    actor: Actor
    rights: Rights
    session: int | None = None


def identify(database: Database, secret: str) -> Caller:
    holder = _holder_of_session if secret.startswith(SESSION) else _holder_of_key
    with database.session() as session:
        return holder(session, digest(secret).hex().encode())


def _holder_of_key(session: Session, hashed: bytes) -> Caller:
    found = session.fetch("holder_of_key", digest=hashed)
    if found is None:
        raise Unauthenticated("key_unknown", "This key is unknown or revoked. Get one with `pitbook keys create`.")
    name, roles, tables, properties, books, expired, disabled = found
    if expired:
        raise Unauthenticated("key_expired", "This key has expired. Ask an administrator for another.")
    if disabled:
        raise Unauthenticated("person_disabled", f"{name!r} is disabled, and so are the keys of that name.")
    return _caller(name, roles, tables, properties, books)


def _holder_of_session(session: Session, hashed: bytes) -> Caller:
    found = session.fetch("holder_of_session", digest=hashed, idle=b"%d seconds" % IDLE.total_seconds())
    if found is None:
        raise Unauthenticated("session_ended", "This session has ended. Sign in again.")
    name, roles, tables, properties, books, session_id, use_is_unnoted = found
    if use_is_unnoted:
        session.run("prolong_session", id=session_id, idle=IDLE)
    return _caller(name, roles, tables, properties, books, session_id)


def _caller(
    name: str,
    roles: list[str],
    tables: list[str] | None,
    properties: list[str] | None,
    books_at_properties: list[str] | None,
    session_id: int | None = None,
) -> Caller:
    rights = Rights(
        tuple(map(Role, roles)),
        None if tables is None else tuple(tables),
        None if properties is None else tuple(properties),
    )
    limits = [frozenset(each) for each in (tables, books_at_properties) if each is not None]
    books = frozenset.intersection(*limits) if limits else None
    whole_properties = frozenset(properties) if properties is not None and tables is None else None
    return Caller(Actor(name, frozenset(rights.roles), books, whole_properties), rights, session_id)
