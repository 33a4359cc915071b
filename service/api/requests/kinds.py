"""The schema of each kind's request, drawn from its dataclass."""

import re
from collections.abc import Callable, Container, Mapping
from dataclasses import MISSING, is_dataclass
from dataclasses import fields as fields_of_record
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from functools import cache, partial, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Union, cast, get_args, get_origin, get_type_hints

from marshmallow import Schema
from marshmallow.fields import Field, Nested

from service.api.answers.shapes import WHOLE, array, record
from service.api.requests import fields
from service.api.requests.fields import CARD_SCHEMA
from service.api.requests.parsing import load
from service.api.requests.quick import QuickFields
from service.api.requests.rules import RulesChanges
from service.api.requests.schemas import Fields, Many, Parsed
from service.books.catalogue import KINDS
from service.books.format.documents import written_name
from service.books.kind import Route
from service.books.requests import Request
from service.books.table.kinds.chips import Chips
from service.books.table.kinds.misdeals import DeadOffer
from service.books.table.kinds.offers import LooseOffer, Offer, offer_of
from service.games.banked.hands import Tableau
from service.games.bets import Bet
from service.games.cards import Card
from service.games.punto import Cards, SideTotal
from service.names import MAX_CARDS, MAX_SEAT, MAX_WAGERS, Input

Reader = Callable[..., Field[Any]]
"""Makes a field from its description and marshmallow's options."""

_BETS: dict[str, StrEnum] = {bet.value: bet for bets in (Bet, Tableau) for bet in bets}
_CARDS = Many(fields.card(), MAX_CARDS)


class _SideTotalRequest(Fields):
    makes = SideTotal
    total = fields.whole(least=0, most=9, required=True)
    count = fields.whole(least=2, most=3, required=True)


def _side(_: str, **options: Any) -> Parsed:
    total, schema = _SideTotalRequest(), {"anyOf": [array(CARD_SCHEMA), record({"total": WHOLE, "count": WHOLE})]}
    about = "Its cards or, from a terminal that sees none, its total and how many."
    return Parsed(lambda side: total.load(side) if isinstance(side, dict) else _CARDS.deserialize(side), schema, about)


def _read_bet(value: Any) -> StrEnum:
    bet = _BETS.get(value.strip().lower()) if isinstance(value, str) else None
    if bet is None:
        raise ValueError(f"Send one of {', '.join(Bet)}; or, in banque, {', '.join(Tableau)}.")
    return bet


@cache
def _wager_schema() -> type[Fields]:
    """Rounds and hands share it."""
    return _schema(LooseOffer, "WagerRequest", offer_of)


_READERS: Mapping[object, Reader] = {
    Input.ID: fields.identifier,
    Input.PATH_ID: partial(fields.identifier, in_urls=True),
    Input.TEXT: fields.free_text,
    Input.SEAT: partial(fields.whole, most=MAX_SEAT),
    Input.INDEX: partial(fields.whole, least=0),
    int: fields.whole,
    bool: fields.truth,
    Decimal: fields.decimal,
    date: fields.day,
    datetime: fields.moment,
    Card: fields.card,
    Chips: fields.chips,
    Cards | SideTotal: _side,
    Bet | Tableau: partial(Parsed, _read_bet, {"type": "string", "enum": list(_BETS)}),
    Mapping[str, Any]: lambda _, **options: Nested(RulesChanges, **options),
    Offer | LooseOffer: lambda _: Nested(_wager_schema()),
    DeadOffer: lambda _: Nested(_schema(DeadOffer, "DeadWagerRequest", DeadOffer)),
}


def in_path(route: Route) -> list[str]:
    """The request's fields that the path gives."""
    return re.findall(r"(\w+)>", route.path)


ROUTES = {name: kind.route for name, kind in KINDS.items() if kind.route}


@cache
def request_schema(kind: str) -> Schema:
    """It loads as the request's fields, apart from those in the path."""
    route = ROUTES[kind]
    return _schema(route.request, f"{kind.title().replace('_', '')}Request", None, in_path(route))()


def nested_request(kind: str, body: object, pointer: str, path: Mapping[str, Any]) -> Request:
    """A route's body inside another request: an event of a batch, or the replacement of a void."""
    route = ROUTES[kind]
    return route.request(**load(request_schema(kind), body, pointer), **{name: path[name] for name in in_path(route)})


def _schema(cls: Any, name: str, makes: Callable[..., Any] | None, without: Container[str] = ()) -> type[Fields]:
    hints = get_type_hints(cls, include_extras=True)
    asked = {
        each.name: _field(hints[each.name], required=each.default is MISSING, data_key=written_name(each))
        for each in fields_of_record(cls)
        if each.name not in without and Input.INTERNAL not in _unwrapped(hints[each.name])[1]
    }
    return type(name, (QuickFields,), {**asked, "makes": makes})


def _field(hint: Any, **options: Any) -> Field[Any]:
    bare, marks = _unwrapped(hint)
    about = next((mark for mark in marks if isinstance(mark, str)), "")
    if reader := next((_READERS[key] for key in (*marks, bare) if key in _READERS), None):
        return reader(about, **options)
    if get_origin(bare) is tuple:
        item = get_args(bare)[0]
        return Many(_field(item), MAX_CARDS if item is Card else MAX_WAGERS, **options)
    if is_dataclass(bare):
        return Nested(_schema(bare, f"{cast(type, bare).__name__}Request", cast(type, bare)), **options)
    return fields.choice(bare, about, **options)


def _unwrapped(hint: Any) -> tuple[Any, tuple[object, ...]]:
    """A type without None and without `Annotated`, and the marks that it had."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        bare, marks = _unwrapped(arguments[0])
        return bare, (*marks, *arguments[1:])
    if origin in (Union, UnionType) and NoneType in arguments:
        return _unwrapped(reduce(or_, (each for each in arguments if each is not NoneType)))
    return hint, ()
