"""Finding patrons, and gathering the ids of one."""

from typing import Any

from service.api.access import actor, database
from service.api.answers.shapes import page_of, shape
from service.api.requests import fields
from service.api.requests.paging import ById, ByNumber, after_id, after_number, listed
from service.api.requests.schemas import Fields
from service.api.routing import OVERSEERS, Routes
from service.books.format.documents import Document, to_document
from service.patrons import aliases
from service.patrons.aliases import KEEPERS, Alias
from service.patrons.directory import PatronId, find_patrons
from service.searches.scope import books_in_scope

routes = Routes("Patrons", "Who has played, and which ids are one person.")

_ALIASES = "/patrons/<patron:patron>/aliases"
_EXAMPLE = {"alias": "p1001", "reason": "One card, typed in two ways"}


class PatronFilters(ById):
    property = fields.identifier()
    q = fields.identifier("A part of the id, in any case and spacing.")
    similar = fields.truth("If true, only the ids that have similar ones.")


class AliasRequest(Fields):
    alias = fields.identifier("The patron's other id.", required=True)
    reason = fields.free_text(required=True)


@routes.declare("GET", "/patrons", OVERSEERS, page_of(shape(PatronId)), query=PatronFilters)
def get_patrons(query: dict[str, Any]) -> Document:
    """Find patrons

    `similar` points out the ids that differ from this one only in case or spacing, and are not the same patron yet.
    """
    with database().snapshot() as session:
        tables = books_in_scope(session, actor(), query.get("property"), None)
        part, only_similar = query.get("q", ""), query.get("similar", False)
        found = find_patrons(session, tables, part, after_id(query), query["limit"], only_similar=only_similar)
    return listed(found, to_document)


@routes.declare("POST", _ALIASES, KEEPERS, shape(Alias), status=201, body=AliasRequest, example=_EXAMPLE)
def add_alias(patron: str, body: dict[str, str]) -> Document:
    """Give a patron another id

    Entries keep the id that they were given. Ratings, searches, surveillance and the cash report gather the ids, at
    every property, except on locked days of that report. Sent again, it answers with the alias that stands.
    """
    return to_document(aliases.add_alias(database(), actor(), patron, **body))


@routes.declare("POST", f"{_ALIASES}/undo", KEEPERS, shape(Alias), body=AliasRequest, example=_EXAMPLE)
def undo_alias(patron: str, body: dict[str, str]) -> Document:
    """Undo an alias

    It stays on record, with who undid it and why.
    """
    return to_document(aliases.undo_alias(database(), actor(), patron, **body))


@routes.declare("GET", _ALIASES, OVERSEERS, page_of(shape(Alias)), query=ByNumber)
def get_aliases(patron: str, query: dict[str, Any]) -> Document:
    """List the aliases that name an id, undone ones too"""
    return listed(aliases.list_aliases(database(), actor(), patron, after_number(query), query["limit"]), to_document)
