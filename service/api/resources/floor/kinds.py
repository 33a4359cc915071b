"""The route of each kind of entry, drawn from its declaration."""

from typing import Any

from flask import Response

from service.api.recording import BELOW, book_in, entry_shape, recorded, recording
from service.api.requests.kinds import ROUTES, request_schema
from service.api.routing import Routes
from service.books.catalogue import KINDS
from service.books.kind import Route
from service.books.table.state import Table

routes = Routes("Recording", "Each of these appends to a journal, under an idempotency key.")


def _declare(name: str, route: Route) -> None:
    def view(body: dict[str, Any], **path: Any) -> Response:
        book = book_in(path)
        return recorded(book, route.request(**body, **path))

    view.__name__, view.__doc__ = route.operation, route.request.__doc__
    first, *others = shapes = [entry_shape(body) for body in KINDS[name].bodies]
    answer = {"anyOf": shapes} if others else first
    schema = type(request_schema(name))
    rule = f"{BELOW[(KINDS[name].book or Table).sort]}/{route.path}"
    recording(routes, rule, route.request.roles, answer, body=schema, example=route.example, tag=route.tag)(view)


for _name, _route in ROUTES.items():
    _declare(_name, _route)
