"""Declaring a route once: its roles, what it takes, what it answers, and so its place in the OpenAPI document."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any

import msgspec
from flask import Response, request
from flask_smorest import Blueprint
from marshmallow import Schema

from service.access.properties import require_group
from service.api.access import OPEN_PATHS, actor, database
from service.api.requests.parsing import read_body, read_query
from service.api.requests.schemas import Filters, JsonSchema
from service.books.actors import Actor, Role
from service.names import cage_id
from service.store.spellings import is_plain, registered_id

View = Callable[..., Any]

NO_KEY: Sequence[Role] = ()
ANYONE = tuple(Role)
STAFF = tuple(role for role in Role if role is not Role.DISPLAY)
FINANCE_AND_AUDIT = (Role.FINANCE, Role.AUDITOR)
OVERSEERS = (Role.SUPERVISOR, *FINANCE_AND_AUDIT)
JOURNAL_READERS = (Role.TERMINAL, *OVERSEERS)

_BYTES = "application/octet-stream"
_PROBLEM = {"$ref": "#/components/responses/Problem"}
_FILE = {_BYTES: {"schema": {"type": "string", "format": "binary"}}}


class NoFilters(Filters):
    """Makes a route with no query refuse one."""


def json_response(document: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(document), status, headers, content_type="application/json")


class Routes(Blueprint):  # type: ignore[misc]
    """The routes of one resource, below /v1."""

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, url_prefix="/v1", description=description)

    def declare(
        self,
        method: str,
        rule: str,
        roles: Sequence[Role],
        answer: JsonSchema | None,
        *,
        status: int = 200,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        example: object = None,
        tag: str | None = None,
        name: str | None = None,
        media_types: Iterable[str] = (),
        parameters: Sequence[Mapping[str, Any]] = (),
    ) -> Callable[[View], View]:
        """The view gets the path's parameters, and `body` and `query` if it has schemas for them.

        It returns a document or a response. With no `answer`, it answers only bytes. What the path and a `property`
        filter name must be within the caller's limits. Keeping a list within them is the view's work.
        """
        if not roles:
            OPEN_PATHS.add(self.url_prefix + rule)
        filters, fields = (query or NoFilters)(), body() if body else None

        def decorate(view: View) -> View:
            @wraps(view)
            def respond(**arguments: Any) -> Response:
                arguments = _as_registered(arguments)
                if roles:
                    _authorise(actor(), roles, rule, arguments)
                if query is not None:
                    arguments["query"] = _as_registered(read_query(request, filters))
                    _authorise_filters(actor(), arguments["query"])
                elif request.query_string:
                    read_query(request, filters)
                if fields is not None:
                    arguments["body"] = read_body(request, fields)
                result = view(**arguments)
                return result if isinstance(result, Response) else json_response(result, status)

            respond.__name__ = name or view.__name__
            content = {"application/json": {"schema": answer}, **{media: {} for media in media_types}}
            success = {"description": HTTPStatus(status).phrase, "content": _FILE if answer is None else content}
            operation = {
                "operationId": respond.__name__,
                "tags": [tag or self.name],
                "parameters": [{"in": "query", "schema": filters}, *parameters],
                "responses": {status: success, 422: _PROBLEM, "default": _PROBLEM},
                "security": [{"key": [role.value for role in roles]}] if roles else [],
            }
            if body is not None:
                sent = {"application/json": {"schema": body, "example": example}}
                operation["requestBody"] = {"required": True, "content": sent}
            if media_types and "format" in filters.fields:
                self._declare_file(rule, respond, operation)
            self.route(rule, methods=[method])(self.doc(**operation)(respond))
            return view

        return decorate

    def _declare_file(self, rule: str, respond: View, operation: Mapping[str, Any]) -> None:
        """A generated client reads all of a route's answers in one way, so files get a route that has only bytes."""

        def download(**arguments: Any) -> Response:
            response: Response = respond(**arguments)
            response.content_type = _BYTES
            return response

        download.__name__ = f"download_{respond.__name__.removeprefix('get_')}"
        summary = (respond.__doc__ or "").partition("\n")[0]
        download.__doc__ = f"{summary} (as a file)\n\nThe answer of `{respond.__name__}` in any `format`, as bytes."
        success = {"description": "OK", "content": _FILE}
        changes = {"operationId": download.__name__, "responses": {**operation["responses"], 200: success}}
        self.route(f"{rule}/file")(self.doc(**{**operation, **changes})(download))


def _as_registered(values: dict[str, Any]) -> dict[str, Any]:
    for name in ("property", "table", "group", "shift_play_of"):
        if name in values and not is_plain(values[name]):
            with database().session() as session:
                values[name] = registered_id(session, values[name], f"/{name}")
    return values


def _authorise(caller: Actor, roles: Sequence[Role], rule: str, path: Mapping[str, Any]) -> None:
    caller.require(roles)
    if "table" in path:
        caller.require_table(path["table"])
    elif "currency" in path and caller.properties is None:
        caller.require_table(cage_id(path["property"], path["currency"]))
    elif "/<id:property>/" in rule:
        caller.require_property(path["property"])
    elif "group" in path and caller.tables is not None:
        with database().session() as session:
            require_group(session, caller, path["group"])
    elif rule.startswith("/webhooks"):
        caller.require_every_table()


def _authorise_filters(caller: Actor, filters: Mapping[str, Any]) -> None:
    """A caller who is limited to tables may name any property, and finds only those tables in it."""
    if caller.properties is not None and "property" in filters:
        caller.require_property(filters["property"])
