"""What every route that records an entry shares: its idempotency key, and the entry that it answers with."""

from collections.abc import Callable, Sequence
from typing import Any

from flask import Response, current_app, g, request

from service.api.access import actor, database
from service.api.answers.problems import BadHeader
from service.api.answers.shapes import TEXT, WHOLE, array, each_with, fields_of, merged, named, nullable, record
from service.api.requests.fields import MAX_KEY, read_key
from service.api.requests.schemas import JsonSchema
from service.api.routing import Routes, View, json_response
from service.api.serving import metrics
from service.api.serving.watching import admission
from service.books.actors import Role
from service.books.cage.state import Cage
from service.books.catalogue import KINDS
from service.books.entry import Body, Entry
from service.books.requests import Request
from service.books.table.state import Table
from service.floor import writing
from service.floor.entries import answer
from service.floor.sharing import SharedCommits
from service.names import cage_id

_KEY_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": True,
    "description": "New for each request, and the same when it is sent again. A retry gets the first answer.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY},
}
_ANY_ENTRY_REFERENCE = {"$ref": "#/components/schemas/Entry"}
_PRESENT_HOLDER = named(
    "PresentHolder", record({"wager": WHOLE, "patron": nullable(TEXT), "seat": nullable(WHOLE), "by": WHOLE})
)


def entry_shape(body: type[Body]) -> JsonSchema:
    extras = record(
        {"kind": {"type": "string", "const": body.kind}, "hash": TEXT},
        {"voided_by": WHOLE, "moved_by": WHOLE, "present_shift": nullable(WHOLE)}
        | ({"replacement": _ANY_ENTRY_REFERENCE} if body.kind == "void" else {})
        | ({"reassigned": array(_PRESENT_HOLDER)} if body.kind == "hand" else {}),
    )
    return named(f"{body.__name__}Entry", merged(fields_of(Entry), extras, fields_of(body), without=["body"]))


ANY_ENTRY = named("Entry", {"anyOf": [entry_shape(body) for kind in KINDS.values() for body in kind.bodies]})
_AT_ISSUE = {"at_issue": nullable(TEXT), "at_issue_by_flag": {"type": "object", "additionalProperties": TEXT}}
ADDED: JsonSchema = {"type": ["string", "integer"], "description": "An amount, or a count."}
_PARTS = {"adds": ADDED, "patron_staked": TEXT, "patron_net": TEXT}
FOUND_ENTRY = each_with(ANY_ENTRY, "Found", record({"currency": TEXT}, _AT_ISSUE | _PARTS))


BELOW = {Table.sort: "/tables/<id:table>", Cage.sort: "/properties/<id:property>/cages/<id:currency>"}
"""Where each sort of book has its routes."""


def book_in(path: dict[str, Any]) -> str:
    """The id of the book that a route's parameters name. Those parameters are taken out."""
    return path.pop("table", None) or cage_id(path.pop("property"), path.pop("currency"))


def recording(
    routes: Routes, rule: str, roles: Sequence[Role], answer: JsonSchema, **options: Any
) -> Callable[[View], View]:
    """Declare a POST below a book. Its view passes a request to `recorded`."""
    return routes.declare("POST", rule, roles, answer, status=201, parameters=[_KEY_HEADER], **options)


def recorded(table: str, asked: Request) -> Response:
    try:
        (receipt,) = written(table, [writing.Event(_idempotency_key(), asked)])
    except writing.RefusedEvent as refused:
        raise refused.refusal from None
    return json_response(answer(receipt.texts), 201, {"Idempotent-Replayed": "true"} if receipt.replayed else None)


def written(table: str, events: Sequence[writing.Event | writing.UnreadableEvent]) -> list[writing.Receipt]:
    commits: SharedCommits = current_app.extensions["pitbook.shared_commits"]
    with admission().turn_at(table):
        receipts = commits.record(database(), actor(), table, events)
    g.table = table
    new = (event for event, receipt in zip(events, receipts, strict=True) if not receipt.replayed)
    metrics.HANDS.inc(sum(isinstance(event, writing.Event) and event.request.route == "hands" for event in new))
    return receipts


def _idempotency_key() -> str:
    header = request.headers.get("Idempotency-Key")
    if not header:
        raise BadHeader(
            "idempotency_key_required",
            "Send an `Idempotency-Key` header, new for each request, so that a retry is never booked twice.",
        )
    try:
        return read_key(header)
    except ValueError as error:
        raise BadHeader("idempotency_key_invalid", str(error)) from None
