"""The one way in which records become JSON and back: amounts as decimal strings, times in UTC."""

from dataclasses import Field, fields, is_dataclass
from datetime import UTC, date, datetime, time
from decimal import Decimal
from enum import StrEnum
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

import msgspec
from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from service.books.catalogue import KINDS
from service.books.entry import Body
from service.books.figures import Additive, SquaredAmount
from service.books.format.versions import OMITTED_WHILE_ZERO
from service.games.cards import Card, parse_card
from service.games.rules import BankRules, Game, HouseRules, Rules
from service.money import Amount, Currency

T = TypeVar("T")
Document = dict[str, Any]

NO_CURRENCY = Currency("XXX", 0)
"""For records that hold no amount."""

_AMOUNTS_KEPT = 4096
_CANONICAL = msgspec.json.Encoder(order="sorted")


def canonical(document: object) -> str:
    """JSON with sorted keys, no spaces, and non-ASCII text as it is."""
    return _CANONICAL.encode(document).decode()


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().removesuffix("+00:00") + "Z"


def to_document(record: object, currency: Currency = NO_CURRENCY) -> Document:
    """Every field is written, but for one that `is_optional` and has its default."""
    document: Document = _converter(currency, None).unstructure(record)
    return document


def from_document(document: object, cls: type[T], currency: Currency = NO_CURRENCY, game: Game | None = None) -> T:
    """Rules and hands have another form where a patron banks, so they are read by their table's `game`."""
    return _converter(currency, game).structure(document, cls)


def is_optional(cls: type, field: Field[Any]) -> bool:
    return field.default is None or (issubclass(cls, Additive) and field.name in OMITTED_WHILE_ZERO)


def written_name(field: Field[Any]) -> str:
    """A field whose name is one of Python's own words, such as `from_`, is written without its underscore."""
    return field.name.removesuffix("_")


def _renamed(cls: Any) -> dict[str, Any]:
    own = fields(cls) if is_dataclass(cls) else ()
    return {field.name: override(rename=written_name(field)) for field in own if written_name(field) != field.name}


@cache
def _converter(currency: Currency, game: Game | None) -> Converter:
    converter = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})

    def record_writer(cls: type) -> Any:
        optional: dict[str, Any] = {f.name: override(omit_if_default=True) for f in fields(cls) if is_optional(cls, f)}
        return make_dict_unstructure_fn(cls, converter, **optional, **_renamed(cls))

    def scalar(annotation: object, write: Any, read: Any) -> None:
        converter.register_unstructure_hook_func(lambda other: other == annotation, write)
        converter.register_structure_hook_func(lambda other: other == annotation, lambda text, _: read(text))

    converter.register_unstructure_hook_factory(is_dataclass, record_writer)
    converter.register_structure_hook_factory(
        lambda cls: bool(_renamed(cls)), lambda cls: make_dict_structure_fn(cls, converter, **_renamed(cls))
    )
    converter.register_unstructure_hook(StrEnum, str)
    _read_directly(converter)
    # The same few amounts come up all night, and a hand has dozens.
    scalar(Amount, lru_cache(_AMOUNTS_KEPT)(currency.format), lru_cache(_AMOUNTS_KEPT)(currency.read))
    scalar(SquaredAmount, str, int)
    scalar(Decimal, lambda number: f"{number:f}", Decimal)
    scalar(Card, str, parse_card)
    scalar(datetime, timestamp, datetime.fromisoformat)
    scalar(date, date.isoformat, date.fromisoformat)
    scalar(time, lambda clock: f"{clock:%H:%M}", time.fromisoformat)
    scalar(
        Body,
        lambda body: {"kind": body.kind, **converter.unstructure(body)},
        lambda document: converter.structure(document, KINDS[document["kind"]].body_at(game)),
    )
    rules = BankRules if game and not game.house_banked else HouseRules
    converter.register_structure_hook(Rules, lambda document, _: converter.structure(document, rules))
    return converter


def _read_directly(converter: Converter) -> None:
    """Find the readers of optional values and of tuples' items once, where cattrs would find them for each value."""

    def is_nullable(annotation: object) -> bool:
        return get_origin(annotation) in (Union, UnionType) and get_args(annotation)[1:] == (NoneType,)

    def optional_reader(annotation: object) -> Any:
        inner = get_args(annotation)[0]
        read = converter.get_structure_hook(inner)
        return lambda value, _: None if value is None else read(value, inner)

    def is_sequence(annotation: object) -> bool:
        return get_origin(annotation) is tuple and get_args(annotation)[1:] == (...,)

    def sequence_reader(annotation: object) -> Any:
        inner = get_args(annotation)[0]
        read = converter.get_structure_hook(inner)
        return lambda items, _: tuple([read(item, inner) for item in items])

    def member_reader(cls: type[StrEnum]) -> Any:
        members = {member.value: member for member in cls}
        return lambda value, _: members.get(value) or cls(value)

    converter.register_structure_hook_factory(is_nullable, optional_reader)
    converter.register_structure_hook_factory(is_sequence, sequence_reader)
    converter.register_structure_hook_factory(
        lambda cls: isinstance(cls, type) and issubclass(cls, StrEnum), member_reader
    )
