"""API keys."""

from typing import Any

from service.access.keys import Key, KeyChange, create_key, key_log, list_keys, revoke_keys
from service.access.warnings import about_new_key, about_revoked
from service.api.access import actor, database
from service.api.answers.shapes import TEXT, array, fields_of, merged, named, page_of, record, shape
from service.api.requests import fields
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.requests.schemas import Fields, Filters, Many
from service.api.routing import ANYONE, Routes
from service.books.actors import Actor, Role
from service.books.format.documents import Document, to_document
from service.store.pages import Page, page

routes = Routes("Keys", "Who may do what. The first admin key comes from `pitbook keys create`.")

_WARNINGS = record({"warnings": array(TEXT)})
_NEW_KEY = named("NewKey", merged(fields_of(Key), record({"key": TEXT}), _WARNINGS))
_REVOKED = merged(page_of(shape(Key)), _WARNINGS)


class KeyRequest(Fields):
    name = fields.identifier("The actor that entries will name.", in_urls=True, required=True)
    roles = Many(fields.choice(Role), least=1, most=len(Role), required=True)
    tables = Many(fields.book("A table, or a cage such as `macau/cages/HKD`."), least=1, most=1000)


class WhichKey(Filters):
    id = fields.whole("Revoke only this one of the name's keys.")


@routes.declare("GET", "/me", ANYONE, shape(Actor))
def get_own_key() -> Document:
    """Read this key's name, roles and tables"""
    own = actor()
    return {"name": own.name, "roles": sorted(own.roles), "tables": own.tables and sorted(own.tables)}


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
    actor().require_every_table()
    key, secret = create_key(database(), actor().name, **body)
    return to_document(key) | {"key": secret, "warnings": about_new_key(database(), key)}


@routes.declare("GET", "/keys", [Role.ADMIN, Role.AUDITOR], page_of(shape(Key)), query=ByNumber)
def get_keys(query: dict[str, Any]) -> Document:
    """List the keys, revoked ones too"""
    actor().require_every_table()
    keys = list_keys(database(), after_number(query), query["limit"] + 1)
    return listed(page(keys, query["limit"], lambda key: (key.id,)), to_document)


@routes.declare("GET", "/key-log", [Role.ADMIN, Role.AUDITOR], page_of(shape(KeyChange)), query=ByNumber)
def get_key_log(query: dict[str, Any]) -> Document:
    """Read the log of changes to keys"""
    actor().require_every_table()
    skip, limit = after_number(query), query["limit"]
    return listed(page(key_log(database(), skip, limit + 1), limit, lambda _: (skip + limit,)), to_document)


@routes.declare("DELETE", "/keys/<id:name>", [Role.ADMIN], _REVOKED, query=WhichKey)
def revoke_key(name: str, query: dict[str, Any]) -> Document:
    """Revoke the keys of a name

    Without `id` this revokes them all, and during a rotation that is the new key too.
    """
    actor().require_every_table()
    revoked = revoke_keys(database(), actor().name, name, query.get("id"))
    return listed(Page(revoked), to_document) | {"warnings": about_revoked(revoked)}
