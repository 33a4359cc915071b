"""Taxes, and the revenue of other games."""

from typing import Any

from marshmallow.fields import Nested

from service.api.access import actor, database
from service.api.answers.shapes import MOMENT, TEXT, WHOLE, fields_of, merged, named, page_of, record, shape
from service.api.requests import fields
from service.api.requests.schemas import Fields, Filters, Many
from service.api.routing import FINANCE_AND_AUDIT, Routes
from service.books.actors import Role
from service.books.format.documents import Document
from service.reports.revenue.listing import as_entered, list_settings
from service.reports.revenue.setting import NewBracket, NewOtherRevenue, NewTax, set_other_revenue, set_tax
from service.reports.revenue.taxes import (
    OTHER_REVENUE,
    TAX,
    Adjustment,
    Losses,
    OtherRevenue,
    Tax,
    TaxedPlay,
    TaxPeriod,
)

routes = Routes("Taxes", "A casino enters its own taxes. Pitbook ships no jurisdiction's law.")

_MOST = 20
KEPT = record({"currency": TEXT, "number": WHOLE, "set_at": MOMENT, "set_by": TEXT, "replaced": shape(bool)})
_TAX = named("Tax", merged(fields_of(Tax), record({"from": TEXT}), KEPT, without=["starts"]))
_OTHER_REVENUE = named("OtherRevenue", merged(fields_of(OtherRevenue), record({"month": TEXT}), KEPT))


class BracketRequest(Fields):
    makes = NewBracket
    up_to = fields.decimal("The period's base at which the next bracket begins. The last bracket has none.")
    rate = fields.decimal("From 0 to 1.", required=True)


class TaxRequest(Fields):
    makes = NewTax
    id = fields.label(required=True)
    currency = fields.identifier("An ISO 4217 code.", required=True)
    first = fields.month("The first month that it applies to.", data_key="from", required=True)
    period = fields.choice(TaxPeriod, "The span of the fiscal year over which the brackets fill. It defaults to month.")
    brackets = Many(Nested(BracketRequest), _MOST, least=1, required=True)
    play = fields.choice(TaxedPlay, "It defaults to all.")
    add = Many(fields.choice(Adjustment), len(Adjustment))
    less = Many(fields.choice(Adjustment), len(Adjustment))
    included = fields.truth("The base includes the tax, as with GST: at 7% the tax is 7/107 of it.")
    net_of = Many(fields.label("Another tax, which comes off the base first."), _MOST)
    losses = fields.choice(Losses, "Whether a period's negative base reduces the next one's. It defaults to carry.")
    step = fields.decimal("The period's tax so far is rounded to this. It defaults to the smallest unit.")


class OtherRevenueRequest(Fields):
    makes = NewOtherRevenue
    month = fields.month(required=True)
    currency = fields.identifier("An ISO 4217 code.", required=True)
    amount = fields.decimal("The taxable revenue of all other games. A loss is negative.", required=True)


class HistoryFilters(Filters):
    history = fields.truth("Also list those that were replaced, in the order they were set.", load_default=False)


_BRACKETS = [{"up_to": "50000", "rate": "0.035"}, {"up_to": "134000", "rate": "0.045"}, {"rate": "0.0675"}]


@routes.declare(
    "POST",
    "/properties/<id:property>/taxes",
    [Role.FINANCE],
    _TAX,
    status=201,
    body=TaxRequest,
    example={"id": "state", "currency": "USD", "from": "2026-01", "period": "month", "brackets": _BRACKETS},
)
def add_tax(property: str, body: NewTax) -> Document:
    """Enter a tax, or change one

    The same `id` and `currency` with a later `from` changes the tax from the start of a period. With the same `from`
    it replaces what was entered. A locked month is 409 `period_locked`.
    """
    return as_entered(set_tax(database(), property, body, actor().name))


@routes.declare("GET", "/properties/<id:property>/taxes", FINANCE_AND_AUDIT, page_of(_TAX), query=HistoryFilters)
def get_taxes(property: str, query: dict[str, Any]) -> Document:
    """List every version of a property's taxes, with who entered it and when"""
    return {"items": list_settings(database(), property, TAX, history=query["history"]), "next": None}


@routes.declare(
    "POST",
    "/properties/<id:property>/other-revenue",
    [Role.FINANCE],
    _OTHER_REVENUE,
    status=201,
    body=OtherRevenueRequest,
    example={"month": "2026-07", "currency": "USD", "amount": "500000"},
)
def add_other_revenue(property: str, body: NewOtherRevenue) -> Document:
    """Enter a month's revenue from other games, which fills the same brackets

    It replaces any earlier amount for that month and currency. A locked month is 409 `period_locked`.
    """
    return as_entered(set_other_revenue(database(), property, body, actor().name))


@routes.declare(
    "GET", "/properties/<id:property>/other-revenue", FINANCE_AND_AUDIT, page_of(_OTHER_REVENUE), query=HistoryFilters
)
def get_other_revenue(property: str, query: dict[str, Any]) -> Document:
    """List the revenue from other games by month, with who entered it and when"""
    return {"items": list_settings(database(), property, OTHER_REVENUE, history=query["history"]), "next": None}
