"""People."""

from typing import Any

from service.access.passwords import SHORTEST
from service.access.people import (
    NewPerson,
    Person,
    PersonChange,
    change_person,
    create_person,
    list_people,
    read_person,
)
from service.access.rights import LIMITS
from service.access.welcome import make_first_administrator
from service.api.access import actor, database
from service.api.answers.shapes import page_of, shape
from service.api.requests import fields, rights
from service.api.requests.paging import ById, after_id, listed
from service.api.requests.schemas import Fields
from service.api.routing import NO_KEY, Routes
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.store.pages import page

routes = Routes("People", "Those who sign in by name and password.")

_ADMIN, _READERS = [Role.ADMIN], [Role.ADMIN, Role.AUDITOR]
_PERSON = shape(Person)
_LENGTH = f"At least {SHORTEST} characters."


class PersonRequest(Fields):
    makes = NewPerson
    name = rights.name()
    roles = rights.roles(required=True)
    password = rights.secret(_LENGTH, required=True)
    tables = rights.tables()
    properties = rights.properties()


class PersonChangeRequest(Fields):
    keeps_nulls = True
    roles = rights.roles(allow_none=True)
    tables = rights.tables(allow_none=True)
    properties = rights.properties(allow_none=True)
    password = rights.secret(_LENGTH, allow_none=True)
    disabled = fields.truth("True also stops the keys of this name.", allow_none=True)

    def made_of(self, loaded: dict[str, Any]) -> PersonChange:
        limits = {name: loaded.pop(name) for name in LIMITS if name in loaded}
        return PersonChange(limits=limits, **loaded)


class FirstAdministratorRequest(Fields):
    token = rights.secret("From the link that `pitbook up` printed.", required=True)
    name = rights.name()
    password = rights.secret(_LENGTH, required=True)


_EXAMPLE = {"name": "d17", "roles": ["terminal"], "properties": ["lv"], "password": "a natural nine wins"}


@routes.declare("POST", "/people", _ADMIN, _PERSON, status=201, body=PersonRequest, example=_EXAMPLE)
def add_person(body: NewPerson) -> Document:
    """Add a person

    Keys of the same name are theirs: a name is one principal.
    """
    return to_document(create_person(database(), actor().name, body, actor()))


@routes.declare("GET", "/people", _READERS, page_of(_PERSON), query=ById)
def get_people(query: dict[str, Any]) -> Document:
    """List the people, disabled ones too"""
    with database().session() as session:
        found = list_people(session, after_id(query), query["limit"] + 1, asker=actor())
    return listed(page(found, query["limit"], lambda person: (person.name,)), to_document)


@routes.declare("GET", "/people/<id:name>", _READERS, _PERSON)
def get_person(name: str) -> Document:
    """Read a person"""
    with database().session() as session:
        return to_document(read_person(session, name, actor()))


@routes.declare("PATCH", "/people/<id:name>", _ADMIN, _PERSON, body=PersonChangeRequest, example={"disabled": True})
def amend_person(name: str, body: PersonChange) -> Document:
    """Change a person's rights or password, or disable them

    A null `tables` or `properties` lifts that limit. New rights hold at once. A new password ends their sessions.
    """
    return to_document(change_person(database(), actor().name, name, body, actor()))


@routes.declare(
    "POST",
    "/first-administrator",
    NO_KEY,
    _PERSON,
    status=201,
    body=FirstAdministratorRequest,
    example={"token": "pb_w_from-the-link", "name": "admin-1", "password": "a natural nine wins"},
)
def add_first_administrator(body: dict[str, str]) -> Document:
    """Make the first administrator

    The token is good once, and only while there is no person and no live admin key.
    """
    return to_document(make_first_administrator(database(), **body))
