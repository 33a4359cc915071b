"""The OpenAPI document, and the page for browsing it, which loads nothing from outside."""

import re
from importlib import metadata, resources
from typing import Any

from flask import Blueprint, Flask
from flask_smorest import Api
from marshmallow import fields

from service.api.answers import problems
from service.api.answers.shapes import COMPONENTS, TEXT, WHOLE, array, nullable, record
from service.api.requests.converters import IdConverter, NumberConverter, PatronConverter
from service.api.requests.kinds import ROUTES, request_schema
from service.api.requests.schemas import Parsed
from service.books.catalogue import KINDS
from service.books.table.state import Table

_DESCRIPTION = """\
The books of a casino's baccarat tables.

Money goes out as a decimal string with exactly its currency's digits, and comes in as a string or a number.
Times come in as RFC 3339 with an offset, and go out in UTC. Unknown fields and filters are refused.
Each route's `security` lists the roles that may call it. Answers may gain fields and values in later releases.
"""
_PROBLEM = record(
    {"title": TEXT, "status": WHOLE, "code": TEXT, "detail": TEXT},
    {
        "errors": array(record({"pointer": TEXT, "detail": TEXT})),
        "index": WHOLE,
        "events": array(record({"index": WHOLE, "code": TEXT, "detail": TEXT})),
        "moved": array(WHOLE),
        "pending": array(TEXT),
        "retry_after": WHOLE,
    },
)


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None


def documented_api(app: Flask) -> Api:
    app.config.update(
        API_TITLE="Pitbook",
        API_VERSION=metadata.version("pitbook"),
        API_SPEC_OPTIONS={"info": {"description": _DESCRIPTION}, "x-kinds": {name: _kind(name) for name in ROUTES}},
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        OPENAPI_SWAGGER_UI_PATH="/docs",
        OPENAPI_SWAGGER_UI_URL="/docs/assets/",
        OPENAPI_SWAGGER_UI_CONFIG={"validatorUrl": None, "docExpansion": "list"},
    )
    assets = str(resources.files("flask_swagger_ui").joinpath("dist"))
    app.register_blueprint(Blueprint("docs-assets", __name__, static_folder=assets, static_url_path="/docs/assets"))
    api = _Api(app)
    api.ma_plugin.converter.add_attribute_function(_parsed_field)
    for converter in (IdConverter, PatronConverter):
        api.register_converter(converter, lambda _: {"type": "string", "minLength": 1})
    api.register_converter(NumberConverter, lambda _: {"type": "integer", "minimum": 1})
    components = api.spec.components
    components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for name, schema in {**COMPONENTS, "Problem": _PROBLEM}.items():
        components.schema(name, dict(schema))
    described = "`code` is stable, and `detail` says how to put it right."
    components.response("Problem", {"description": described, "content": {problems.MEDIA_TYPE: {"schema": "Problem"}}})
    return api


def _kind(name: str) -> dict[str, object]:
    """What the console draws its forms from."""
    return {
        "book": (KINDS[name].book or Table).sort,
        "route": re.sub(r"<\w+:(\w+)>", r"{\1}", ROUTES[name].path),
        "request": type(request_schema(name)).__name__,
        "batched": ROUTES[name].batched,
        "voided_by": KINDS[name].voided_by,
        "only_replaced": KINDS[name].only_replaced,
    }


def _parsed_field(_converter: object, field: fields.Field[Any], ret: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(field, Parsed):
        return {}
    ret.pop("type", None)
    return dict(nullable(field.json_schema) if field.allow_none else field.json_schema)
