"""Errors as RFC 9457 problem documents."""

import json
import logging
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from itertools import islice
from operator import itemgetter
from typing import Any, cast

from flask import Flask, Response, g
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException

from service.floor.writing import RefusedEvent
from service.refusals import Conflict, Forbidden, Invalid, NotFound, Refusal, Throttled, Unauthenticated, Unavailable

MEDIA_TYPE = "application/problem+json"
_MOST_ERRORS = 50
_LONGEST_NAME = 80

_log = logging.getLogger(__name__)


class BadHeader(Refusal):
    """A header that the route needs is missing or malformed."""


class TooLarge(Refusal):
    """The body is past the limit."""


class WrongMediaType(Refusal):
    """The body is not declared as JSON."""


class BadFields(Invalid):
    """Every field that failed its schema."""

    def __init__(self, error: ValidationError, parent: str = "") -> None:
        found = list(islice(_flattened(error.messages, parent), _MOST_ERRORS))
        pointer, detail = found[0]
        more = f" ({len(found) - 1} more under `errors`)" if len(found) > 1 else ""
        errors = [{"pointer": pointer, "detail": detail} for pointer, detail in found]
        super().__init__("invalid_request", f"{pointer or 'The body'}: {detail}{more}", errors=errors)


_STATUSES: Mapping[type[Refusal], int] = {
    BadHeader: 400,
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    WrongMediaType: 415,
    Invalid: 422,
    Throttled: 429,
    Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
_ROUTING_DETAILS = {
    404: "There is no such route. /docs lists them.",
    405: "This route does not take that method. The Allow header lists those that it does.",
}


def _flattened(messages: Any, pointer: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, Mapping):
        for name, inner in messages.items():
            step = str(name)[:_LONGEST_NAME].replace("~", "~0").replace("/", "~1")
            yield from _flattened(inner, pointer if name == "_schema" else f"{pointer}/{step}")
    elif isinstance(messages, list):
        for inner in messages:
            yield from _flattened(inner, pointer)
    else:
        yield pointer, str(messages)


def problem(status: int, code: str, detail: str, **members: object) -> Response:
    g.problem_code = code
    document = {"title": HTTPStatus(status).phrase, "status": status, "code": code, "detail": detail, **members}
    # Escaped to ASCII, because it may quote a lone surrogate that UTF-8 cannot carry.
    return Response(json.dumps(document), status, _HEADERS.get(status), content_type=MEDIA_TYPE)


def _refused(refusal: Refusal) -> Response:
    status = next(status for kind, status in _STATUSES.items() if isinstance(refusal, kind))
    members = dict(refusal.facts)
    if refusal.pointer is not None and status != HTTPStatus.NOT_FOUND:
        members["errors"] = [{"pointer": refusal.pointer, "detail": refusal.detail}]
    if isinstance(refusal, Unavailable) and refusal.__cause__:
        _log.warning("%s: %s", refusal.code, refusal.__cause__)
    response = problem(status, refusal.code, refusal.detail, **members)
    if isinstance(refusal, Throttled):
        response.headers["Retry-After"] = str(refusal.facts["retry_after"])
    return response


def _refused_event(refused: RefusedEvent) -> Response:
    """The answer is that of the first refusal, with all of them under `events` and their fields under `errors`."""
    events, errors = [], []
    for index, refusal in refused.refusals.items():
        pointer = f"/events/{index}/body{refusal.pointer or ''}"
        errors += cast(list[object], refusal.facts.get("errors", [{"pointer": pointer, "detail": refusal.detail}]))
        events.append({"index": index, "code": refusal.code, "detail": refusal.detail})
    first = refused.refusal
    first.pointer = None
    first.facts |= {"index": refused.index, "errors": errors, "events": sorted(events, key=itemgetter("index"))}
    if len(events) > 1:
        first.detail += f" ({len(events) - 1} more of the batch's events are refused: see `events`.)"
    return _refused(first)


def _not_routed(error: HTTPException) -> Response:
    status = error.code or 500
    code = HTTPStatus(status).name.lower()
    response = problem(status, code, _ROUTING_DETAILS.get(status) or str(error.description))
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response


def _failed(error: Exception) -> Response:
    _log.error("A request failed", exc_info=error)
    return problem(500, "internal_error", "Pitbook failed. Send the same request again; it is never booked twice.")


def answer_with_problems(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(RefusedEvent, _refused_event)
    app.register_error_handler(HTTPException, _not_routed)
    app.register_error_handler(Exception, _failed)
