"""What a terminal sends when the network is back."""

from enum import StrEnum
from typing import Any

from flask import Response
from marshmallow import ValidationError, validates_schema
from marshmallow.fields import Nested

from service.api.answers.problems import BadFields
from service.api.answers.shapes import WHOLE, array, record
from service.api.recording import ANY_ENTRY, written
from service.api.requests import fields
from service.api.requests.fields import MAX_KEY, read_key
from service.api.requests.kinds import ROUTES, nested_request
from service.api.requests.schemas import Fields, Many, Parsed
from service.api.routing import Routes, json_response
from service.books.actors import FLOOR
from service.floor.entries import answer
from service.floor.writing import Event, UnreadableEvent
from service.refusals import Invalid, Refusal

routes = Routes("Batches", "Many events in one request.")

MAX_EVENTS = 500
_BATCHED = {route.request.route: name for name, route in ROUTES.items() if route.batched}
EventType = StrEnum("EventType", list(_BATCHED))  # type: ignore[misc]


class EventRequest(Fields):
    key = Parsed(read_key, {"type": "string", "minLength": 1, "maxLength": MAX_KEY}, required=True)
    type = fields.choice(EventType, "The route that it would have gone to alone.", required=True)
    shift = fields.whole("The shift that a `close` closes. It defaults to the last that was opened.")
    body = Parsed(lambda body: body, {"type": "object"}, "That route's body, with its `at`.", required=True)

    @validates_schema
    def _shift_only_for_a_closer(self, event: dict[str, Any], **_: Any) -> None:
        if event.get("shift") and event["type"] != "close":
            raise ValidationError("Only a `close` has a `shift`. Leave it out.", "shift")


class _EventOrError(Nested):
    """A bad event loads as its error, so that it hides no other."""

    def deserialize(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().deserialize(*arguments, **options)
        except ValidationError as error:
            return error


class BatchRequest(Fields):
    events = Many(_EventOrError(EventRequest), MAX_EVENTS, required=True)


_EXAMPLE = {
    "events": [
        {"key": "terminal-1-000417", "type": "shoes", "body": {"at": "2026-07-04T21:00:00-07:00"}},
        {
            "key": "terminal-1-000418",
            "type": "hands",
            "body": {"at": "2026-07-04T21:02:00-07:00", "cards": ["9H", "3D", "KS", "4C"], "wagers": []},
        },
    ]
}
_ANSWER = record({"items": array(ANY_ENTRY), "replayed": WHOLE})


@routes.declare("POST", "/tables/<id:table>/batch", FLOOR, _ANSWER, status=201, body=BatchRequest, example=_EXAMPLE)
def record_events(table: str, body: dict[str, Any]) -> Response:
    """Record a batch of events

    Those recorded before are replayed, and counted in `replayed`. The others apply in order, all or none.
    A refusal gives the event's `index`, and under `events` all that are known to be bad.
    """
    events = [_event(index, event) for index, event in enumerate(body["events"])]
    receipts = written(table, events)
    replayed = sum(receipt.replayed for receipt in receipts)
    headers = {"Idempotent-Replayed": "true"} if replayed and replayed == len(receipts) else None
    return json_response({"items": [answer(receipt.texts) for receipt in receipts], "replayed": replayed}, 201, headers)


def _event(index: int, event: dict[str, Any] | ValidationError) -> Event | UnreadableEvent:
    if isinstance(event, ValidationError):
        return UnreadableEvent(None, BadFields(event, f"/events/{index}"))
    try:
        path = {"shift": event.get("shift")}
        request = nested_request(_BATCHED[event["type"]], event["body"], f"/events/{index}/body", path)
        if request.at is None:
            raise Invalid("at_required", "An event of a batch needs its `at`.", "/at")
    except Refusal as refusal:
        return UnreadableEvent(event["type"], refusal)
    return Event(event["key"], request)
