"""Budgets and earlier years."""

from typing import Any

from marshmallow.fields import Nested

from service.api.access import actor, database
from service.api.answers.shapes import TEXT, fields_of, merged, named, page_of, record
from service.api.requests import fields
from service.api.requests.schemas import Fields
from service.api.resources.office.taxes import KEPT, HistoryFilters
from service.api.routing import FINANCE_AND_AUDIT, Routes
from service.books.actors import Role
from service.books.format.documents import Document
from service.reports.finance.comparatives import COMPARATIVE, LOADABLE, Comparative, ComparativeBasis
from service.reports.finance.loading import NewComparative, load_comparatives
from service.reports.revenue.listing import as_entered, list_settings

routes = Routes("Comparatives", "Budgets, and the actual figures of months before the books begin.")

_COMPARATIVE = named("Comparative", merged(fields_of(Comparative), record({"month": TEXT}), KEPT))
_FIGURES = Fields.from_dict({name: fields.decimal() for name in LOADABLE}, name="FiguresToLoad")


class ComparativeRequest(Fields):
    makes = NewComparative
    basis = fields.choice(ComparativeBasis, "`actual` is for months before the books begin.", required=True)
    month = fields.month(required=True)
    currency = fields.identifier("An ISO 4217 code.", required=True)
    figures = Nested(_FIGURES, required=True)


@routes.declare(
    "POST",
    "/properties/<id:property>/comparatives",
    [Role.FINANCE],
    _COMPARATIVE,
    status=201,
    body=ComparativeRequest,
    example={
        "basis": "budget",
        "month": "2026-07",
        "currency": "USD",
        "figures": {"win": "900000", "net_revenue": "850000"},
    },
)
def add_comparative(property: str, body: NewComparative) -> Document:
    """Enter a month's budget, or its actual figures from earlier books

    It replaces all the figures of that basis, month and currency. A locked month is 409 `period_locked`.
    """
    (setting,) = load_comparatives(database(), property, [body], actor().name)
    return as_entered(setting)


@routes.declare(
    "GET", "/properties/<id:property>/comparatives", FINANCE_AND_AUDIT, page_of(_COMPARATIVE), query=HistoryFilters
)
def get_comparatives(property: str, query: dict[str, Any]) -> Document:
    """List budgets and loaded figures by month, with who entered them and when"""
    return {"items": list_settings(database(), property, COMPARATIVE, history=query["history"]), "next": None}
