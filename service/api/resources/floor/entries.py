"""The journal: reading it, and voiding an entry."""

from typing import Any

from flask import Response

from service.api.access import database
from service.api.answers.shapes import page_of
from service.api.recording import ANY_ENTRY, entry_shape, recorded, recording
from service.api.requests import fields
from service.api.requests.kinds import nested_request
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.requests.schemas import Fields, Parsed
from service.api.routing import JOURNAL_READERS, Routes
from service.books.format.documents import Document
from service.books.kinds.voids import Void, VoidEntry, voidable
from service.floor.entries import journal_page, read_entry

routes = Routes("Journal", "A table's entries, and voids.")


class FeedFilters(ByNumber):
    after = fields.whole("Only entries past this `seq`.", least=0, load_default=0)


class VoidRequest(Fields):
    reason = fields.free_text(required=True)
    replacement = Parsed(lambda body: body, {"type": "object"}, "A body of the original's route, to book in its place.")


@routes.declare("GET", "/tables/<id:table>/entries", JOURNAL_READERS, page_of(ANY_ENTRY), query=FeedFilters)
def get_entries(table: str, query: dict[str, Any]) -> Document:
    """Read the journal in order

    Asking again with `after` set to the last `seq` seen is a feed that skips nothing.
    """
    return listed(journal_page(database(), table, max(query["after"], after_number(query)), query["limit"]))


@routes.declare("GET", "/tables/<id:table>/entries/<number:seq>", JOURNAL_READERS, ANY_ENTRY)
def get_entry(table: str, seq: int) -> Document:
    """Read one entry"""
    return read_entry(database(), table, seq)


@recording(
    routes,
    "entries/<number:seq>/void",
    VoidEntry.roles,
    entry_shape(Void),
    body=VoidRequest,
    example={"reason": "Entered at the wrong table"},
)
def void_entry(table: str, seq: int, body: dict[str, Any]) -> Response:
    """Void an entry, and perhaps replace it

    It takes a supervisor (for a count, finance) other than whoever recorded the entry.
    """
    replacement = None
    if "replacement" in body:
        original = read_entry(database(), table, seq)
        voidable(original["kind"])
        replacement = nested_request(original["kind"], body["replacement"], "/replacement", original)
    return recorded(table, VoidEntry(seq=seq, reason=body["reason"], replacement=replacement))
