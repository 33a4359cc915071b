"""API keys, and the log of keys and people."""

from typing import Any

from service.access.keys import Key, KeyChange, create_key, key_log, list_keys, revoke_keys
from service.access.warnings import about_new_key, about_revoked
from service.api.access import actor, caller, database
from service.api.answers.shapes import TEXT, array, fields_of, merged, named, page_of, record, shape
from service.api.requests import fields, rights
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.requests.schemas import Fields, Filters
from service.api.routing import ANYONE, Routes
from service.books.actors import Actor, Role
from service.books.format.documents import Document, to_document
from service.store.pages import Page, page

routes = Routes("Keys", "What programs and devices call with.")

_WARNINGS = record({"warnings": array(TEXT)})
_NEW_KEY = named("NewKey", merged(fields_of(Key), record({"key": TEXT}), _WARNINGS))
_REVOKED = merged(page_of(shape(Key)), _WARNINGS)


class KeyRequest(Fields):
    name = rights.name()
    roles = rights.roles(required=True)
    tables = rights.tables()
    properties = rights.properties()
    expires_at = fields.moment("When it stops working. It defaults to never.")


class WhichKey(Filters):
    id = fields.whole("Revoke only this one of the name's keys.")


class LogFilters(ByNumber):
    name = fields.identifier("Only what happened to this person, and to the keys of this name.", in_urls=True)


@routes.declare("GET", "/me", ANYONE, shape(Actor))
def get_own_key() -> Document:
    """Read the caller's name, roles and limits"""
    given = caller().rights
    return {"name": actor().name, "tables": None, **to_document(given), "roles": sorted(given.roles)}


@routes.declare(
    "POST",
    "/keys",
    [Role.ADMIN],
    _NEW_KEY,
    status=201,
    body=KeyRequest,
    example={"name": "terminal-1", "roles": ["terminal"], "tables": ["BAC-1"]},
)
def add_key(body: dict[str, Any]) -> Document:
    """Make a key

    `key` is shown this once. To rotate a key, make another of the same name, then revoke the old one by its id.
    """
    key, secret = create_key(database(), actor().name, **body, asker=actor())
    return to_document(key) | {"key": secret, "warnings": about_new_key(database(), key)}


@routes.declare("GET", "/keys", [Role.ADMIN, Role.AUDITOR], page_of(shape(Key)), query=ByNumber)
def get_keys(query: dict[str, Any]) -> Document:
    """List the keys, revoked and expired ones too"""
    keys = list_keys(database(), after_number(query), query["limit"] + 1, asker=actor())
    return listed(page(keys, query["limit"], lambda key: (key.id,)), to_document)


@routes.declare("GET", "/key-log", [Role.ADMIN, Role.AUDITOR], page_of(shape(KeyChange)), query=LogFilters)
def get_key_log(query: dict[str, Any]) -> Document:
    """Read what has happened to keys, people and sessions"""
    skip, limit = after_number(query), query["limit"]
    changes = key_log(database(), skip, limit + 1, query.get("name"), actor())
    return listed(page(changes, limit, lambda _: (skip + limit,)), to_document)


@routes.declare("DELETE", "/keys/<id:name>", [Role.ADMIN], _REVOKED, query=WhichKey)
def revoke_key(name: str, query: dict[str, Any]) -> Document:
    """Revoke the keys of a name

    Without `id` this revokes them all, and during a rotation that is the new key too.
    """
    revoked = revoke_keys(database(), actor().name, name, query.get("id"), actor())
    return listed(Page(revoked), to_document) | {"warnings": about_revoked(revoked)}
