"""Reading a request's body and query exactly, or not at all."""

import json
from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

from flask import Request
from marshmallow import Schema, ValidationError
from werkzeug.exceptions import RequestEntityTooLarge

from service.api.answers.problems import BadFields, TooLarge, WrongMediaType
from service.refusals import Invalid

MAX_BODY = 2**20


def load(schema: Schema, data: Any, pointer: str = "") -> Any:
    """`pointer` is where `data` stands in the request, if it is not the whole."""
    try:
        return schema.load(data)
    except ValidationError as error:
        raise BadFields(error, pointer) from None


def read_body(request: Request, schema: Schema) -> Any:
    """No body at all is read as an empty object."""
    body = _body(request)
    if body and not request.is_json:
        raise WrongMediaType("unsupported_media_type", "Send JSON, with `Content-Type: application/json`.")
    return load(schema, read_json(body) if body else {})


def read_query(request: Request, schema: Schema) -> Any:
    if repeated := {name: "Give this filter once." for name, values in request.args.lists() if len(values) > 1}:
        raise BadFields(ValidationError(repeated))
    return load(schema, request.args.to_dict())


def _body(request: Request) -> bytes:
    # One byte more than the limit is let in, because a chunked body is cut off there in silence.
    request.max_content_length = MAX_BODY + 1
    try:
        body = request.get_data()
    except RequestEntityTooLarge:
        body = None
    if body is None or len(body) > MAX_BODY:
        raise TooLarge("body_too_large", "A body may be at most 1 MiB. Send a long batch in parts.")
    return body


def read_json(body: bytes) -> Any:
    """Numbers with a point become Decimals, so no float touches money."""
    try:
        document = json.loads(body, parse_float=Decimal, parse_constant=_no_constant, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        detail = f"The body is not JSON: {error.msg}, at line {error.lineno} column {error.colno}."
    except UnicodeDecodeError:
        detail = "The body is not in UTF-8, which JSON requires."
    except RecursionError:
        detail = "The body is nested too deeply."
    except (ValueError, InvalidOperation):
        detail = "The body holds a number that is far too large."
    else:
        if isinstance(document, dict):
            return document
        detail = "The body must be a JSON object."
    raise Invalid("invalid_json", detail)


def _no_constant(name: str) -> NoReturn:
    raise Invalid("invalid_json", f"{name} is not a JSON number.")


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise Invalid("invalid_json", f"The field {name[:80]!r} is given twice. Give it once.")
    return members
