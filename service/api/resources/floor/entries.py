"""The journal: reading it, and voiding an entry."""

from collections.abc import Sequence
from typing import Any

from flask import Response

from service.api.access import database
from service.api.answers.shapes import page_of
from service.api.recording import ANY_ENTRY, BELOW, book_in, entry_shape, recorded, recording
from service.api.requests import fields
from service.api.requests.kinds import nested_request
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.requests.schemas import Fields, Parsed
from service.api.routing import JOURNAL_READERS, Routes
from service.books.actors import CAGE_READERS, Role
from service.books.cage.state import Cage
from service.books.format.documents import Document
from service.books.kinds.voids import Void, VoidEntry, voidable
from service.books.table.state import Table
from service.floor.entries import journal_page, read_entry

routes = Routes("Journal", "A table's or a cage's entries, and voids.")


class FeedFilters(ByNumber):
    after = fields.whole("Only entries past this `seq`.", least=0, load_default=0)


class VoidRequest(Fields):
    reason = fields.free_text(required=True)
    replacement = Parsed(lambda body: body, {"type": "object"}, "A body of the original's route, to book in its place.")


def get_entries(query: dict[str, Any], **path: Any) -> Document:
    """Read the journal in order

    Asking again with `after` set to the last `seq` seen is a feed that skips nothing.
    """
    return listed(journal_page(database(), book_in(path), max(query["after"], after_number(query)), query["limit"]))


def get_entry(seq: int, **path: Any) -> Document:
    """Read one entry"""
    return read_entry(database(), book_in(path), seq)


def void_entry(seq: int, body: dict[str, Any], **path: Any) -> Response:
    """Void an entry, and perhaps replace it

    It takes a supervisor (for a count, or at a cage, finance) other than whoever recorded the entry.
    """
    book, replacement = book_in(path), None
    if "replacement" in body:
        original = read_entry(database(), book, seq)
        voidable(original["kind"])
        replacement = nested_request(original["kind"], body["replacement"], "/replacement", original)
    return recorded(book, VoidEntry(seq=seq, reason=body["reason"], replacement=replacement))


def _declare(sort: str, readers: Sequence[Role], voiders: Sequence[Role], named: str) -> None:
    entries = f"{BELOW[sort]}/entries"
    feed = routes.declare("GET", entries, readers, page_of(ANY_ENTRY), query=FeedFilters, name=f"get_{named}entries")
    feed(get_entries)
    routes.declare("GET", f"{entries}/<number:seq>", readers, ANY_ENTRY, name=f"get_{named}entry")(get_entry)
    void = {"body": VoidRequest, "example": {"reason": f"Entered at the wrong {sort}"}, "name": f"void_{named}entry"}
    recording(routes, f"{entries}/<number:seq>/void", voiders, entry_shape(Void), **void)(void_entry)


_declare(Table.sort, JOURNAL_READERS, VoidEntry.roles, "")
_declare(Cage.sort, CAGE_READERS, [Role.FINANCE], "cage_")
