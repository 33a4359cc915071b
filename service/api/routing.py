"""Declaring a route once: its roles, what it takes, what it answers, and so its place in the OpenAPI document."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any

import msgspec
from flask import Response
from flask_smorest import Blueprint
from marshmallow import Schema

from service.api.access import actor
from service.api.fields import Filters, JsonSchema
from service.api.parsing import Parser
from service.books.actors import Role

View = Callable[..., Any]

ANYONE = tuple(Role)
FINANCE_AND_AUDIT = (Role.FINANCE, Role.AUDITOR)
OVERSEERS = (Role.SUPERVISOR, *FINANCE_AND_AUDIT)
JOURNAL_READERS = (Role.TERMINAL, *OVERSEERS)

_PROBLEM = {"$ref": "#/components/responses/Problem"}


class NoFilters(Filters):
    """Makes a route with no query refuse one."""


def json_response(document: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(document), status, headers, content_type="application/json")


class Routes(Blueprint):  # type: ignore[misc]
    """The routes of one resource, below /v1."""

    ARGUMENTS_PARSER = Parser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, url_prefix="/v1", description=description)

    def declare(
        self,
        method: str,
        rule: str,
        roles: Sequence[Role],
        answer: JsonSchema,
        *,
        status: int = 200,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        example: object = None,
        media_types: Iterable[str] = (),
        parameters: Sequence[Mapping[str, Any]] = (),
    ) -> Callable[[View], View]:
        """The view gets the path's parameters, and `body` and `query` if it has schemas for them.

        It returns a document or a response. A `<table>` in the path must be one that the key may touch, and what
        lies below a `<property>` is closed to a key that is limited to some tables.
        """

        def decorate(view: View) -> View:
            @wraps(view)
            def respond(*, query: object, **arguments: Any) -> Response:
                result = view(**arguments, query=query) if takes_query else view(**arguments)
                return result if isinstance(result, Response) else json_response(result, status)

            parsed = self.arguments(query or NoFilters, location="query", arg_name="query")(respond)
            if body is not None:
                parsed = self.arguments(body, example=example, arg_name="body")(parsed)

            @wraps(parsed)
            def guard(**arguments: Any) -> Any:
                actor().require(roles)
                if "table" in arguments:
                    actor().require_table(arguments["table"])
                if "/<id:property>/" in rule:
                    actor().require_every_table()
                return parsed(**arguments)

            content = {"application/json": {"schema": answer}, **{media: {} for media in media_types}}
            documented = self.doc(
                operationId=view.__name__,
                responses={status: {"description": HTTPStatus(status).phrase, "content": content}}
                | {422: _PROBLEM, "default": _PROBLEM},
                security=[{"key": [role.value for role in roles]}],
            )(guard)
            self.route(rule, methods=[method], parameters=list(parameters))(documented)
            return view

        takes_query = query is not None
        return decorate
