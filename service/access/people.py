"""The people who sign in. One is never removed, since entries name them; they are disabled."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from service.access.lookalikes import folded, require_free_for_person
from service.access.passwords import forget_attempts, hash_password
from service.access.rights import Rights, reach_of, require_may_give, with_rights
from service.books.actors import Actor, Role
from service.refusals import NotFound
from service.store.database import Database, Session
from service.store.spellings import registered_id


@dataclass(frozen=True, slots=True)
class Person:
    """`tables` and `properties` are null where there is no limit."""

    name: str
    roles: tuple[Role, ...]
    tables: tuple[str, ...] | None
    properties: tuple[str, ...] | None
    disabled: bool
    created_at: datetime
    created_by: str


@dataclass(frozen=True, slots=True, kw_only=True)
class NewPerson:
    name: str
    roles: Collection[Role]
    password: str = field(repr=False)
    tables: Collection[str] | None = None
    properties: Collection[str] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class PersonChange:
    """What is None stays as it is. `limits` may name "tables" and "properties", where None lifts the limit."""

    roles: Collection[Role] | None = None
    limits: Mapping[str, Collection[str] | None] = field(default_factory=dict)
    password: str | None = field(default=None, repr=False)
    disabled: bool | None = None


def create_person(database: Database, by: str, new: NewPerson, asker: Actor | None = None) -> Person:
    with database.transaction() as session:
        return add_person(session, by, new, asker)


def add_person(session: Session, by: str, new: NewPerson, asker: Actor | None = None) -> Person:
    session.run("hold_names")
    name = registered_id(session, new.name, "/name")
    rights = Rights.checked(session, new.roles, new.tables, new.properties)
    require_may_give(session, asker, name, rights)
    require_free_for_person(session, name)
    password_hash = hash_password(new.password)
    session.run(
        "create_person", name=name, folded_name=folded(name), password_hash=password_hash, by=by, **rights.columns()
    )
    session.run("log_person", action="person_added", name=name, by=by)
    forget_attempts(session, name)
    return read_person(session, name)


def change_person(database: Database, by: str, name: str, change: PersonChange, asker: Actor | None = None) -> Person:
    with database.transaction() as session:
        session.run("hold_names")
        person = read_person(session, name, asker)
        limits = {"tables": person.tables, "properties": person.properties, **change.limits}
        rights = Rights.checked(session, change.roles or person.roles, **limits)
        require_may_give(session, asker, person.name, rights)
        if rights != Rights(person.roles, person.tables, person.properties):
            session.run("set_rights", name=person.name, **rights.columns())
            session.run("log_person", action="rights_changed", name=person.name, by=by)
        if change.password is not None:
            set_password(session, by, person.name, hash_password(change.password))
        if change.disabled is not None and change.disabled != person.disabled:
            _set_disabled(session, by, person.name, disabled=change.disabled)
        return read_person(session, person.name)


def set_password(session: Session, by: str, name: str, password_hash: str) -> None:
    session.run("set_password", name=name, password_hash=password_hash)
    session.run("log_person", action="password_changed", name=name, by=by)
    session.run("end_sessions", name=name, id=None, ending="session_ended", by=by)
    forget_attempts(session, name)


def _set_disabled(session: Session, by: str, name: str, *, disabled: bool) -> None:
    session.run("set_disabled", name=name, disabled=disabled)
    session.run("log_person", action="disabled" if disabled else "enabled", name=name, by=by)
    session.run("end_sessions", name=name, id=None, ending="session_ended", by=by)


def list_people(
    session: Session, after: str = "", limit: int | None = None, name: str | None = None, asker: Actor | None = None
) -> list[Person]:
    rows = session.rows("people", after=after, limit=limit, name=name, **reach_of(asker))
    return [Person(*with_rights(row)) for row in rows]


def read_person(session: Session, name: str, asker: Actor | None = None) -> Person:
    for person in list_people(session, name=registered_id(session, name), asker=asker):
        return person
    if asker is not None:
        asker.require_every_table()  # Whether someone outside the limits exists is not told either.
    raise NotFound("unknown_person", f"There is no person named {name!r}.")
