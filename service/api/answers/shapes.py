"""JSON Schemas of answers, derived from the very records and columns that the answers are written from."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from service.api.requests.schemas import JsonSchema
from service.books.entry import Body
from service.books.figures import SquaredAmount
from service.books.format.documents import is_optional, written_name
from service.games.cards import Card
from service.money import Amount
from service.reports.sheets import CellType, Column

COMPONENTS: dict[str, JsonSchema] = {}
"""The named schemas, filled in as the routes are declared."""

TEXT = {"type": "string"}
WHOLE = {"type": "integer"}
NUMBER = {"type": "number"}
MONEY = {"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$", "examples": ["1250.00"]}
DAY = {"type": "string", "format": "date"}
MOMENT = {"type": "string", "format": "date-time"}

_SCALARS: Mapping[object, JsonSchema] = {
    str: TEXT,
    int: WHOLE,
    float: NUMBER,
    bool: {"type": "boolean"},
    NoneType: {"type": "null"},
    Any: {},
    Amount: MONEY,
    SquaredAmount: {"type": "string", "pattern": "^-?[0-9]+$"},
    Decimal: {**MONEY, "examples": ["0.05"]},
    Card: {"type": "string", "examples": ["AS"]},
    date: DAY,
    datetime: MOMENT,
    time: {"type": "string", "examples": ["06:00"]},
    Body: {"type": "object", "description": "The `kind` of an entry, and the fields of that kind."},
}
_CELLS: Mapping[CellType, JsonSchema] = {
    CellType.TEXT: TEXT,
    CellType.COUNT: WHOLE,
    CellType.MONEY: MONEY,
    CellType.RATIO: NUMBER,
    CellType.DAY: DAY,
    CellType.TIME: MOMENT,
}


_RELEASED_AS = {"TabSettlementEntry": "CommissionEntry"}


def named(name: str, schema: JsonSchema) -> JsonSchema:
    name = _RELEASED_AS.get(name, name)
    if COMPONENTS.setdefault(name, schema) != schema:
        raise ValueError(f"two schemas are named {name}")
    return {"$ref": f"#/components/schemas/{name}"}


def record(required: Mapping[str, JsonSchema], optional: Mapping[str, JsonSchema] | None = None) -> JsonSchema:
    return {"type": "object", "properties": {**required, **(optional or {})}, "required": list(required)}


def merged(*records: JsonSchema, without: Iterable[str] = ()) -> JsonSchema:
    properties = {name: shape for each in records for name, shape in each["properties"].items() if name not in without}
    required = {name: None for each in records for name in each["required"] if name in properties}
    return {"type": "object", "properties": properties, "required": list(required)}


def each_with(union: JsonSchema, prefix: str, extras: JsonSchema) -> JsonSchema:
    """A named union of records, with more fields in each. Generators of clients cannot take `allOf` over a union."""
    members = COMPONENTS[_name_of(union)]["anyOf"]
    extended = [named(prefix + _name_of(member), {"allOf": [member, extras]}) for member in members]
    return named(prefix + _name_of(union), {"anyOf": extended})


def _name_of(reference: JsonSchema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def array(items: JsonSchema) -> JsonSchema:
    return {"type": "array", "items": items}


def nullable(schema: JsonSchema) -> JsonSchema:
    if isinstance(schema.get("type"), str) and "enum" not in schema:
        return {**schema, "type": [schema["type"], "null"]}
    return {"anyOf": [schema, {"type": "null"}]}


def page_of(items: JsonSchema) -> JsonSchema:
    return record({"items": array(items), "next": nullable(TEXT)})


def row_of(columns: Iterable[Column]) -> JsonSchema:
    return record({column.key: nullable(_CELLS[column.kind]) for column in columns})


def fields_of(cls: Any) -> JsonSchema:
    """A record's own schema, as `to_document` writes it."""
    hints = get_type_hints(cls, include_extras=True)
    return record(
        {written_name(field): shape(hints[field.name]) for field in fields(cls) if not is_optional(cls, field)},
        {written_name(field): shape(hints[field.name]) for field in fields(cls) if is_optional(cls, field)},
    )


def shape(annotation: Any) -> JsonSchema:
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        options = [shape(argument) for argument in arguments if argument is not NoneType]
        either: JsonSchema = options[0] if len(options) == 1 else {"anyOf": options}
        return nullable(either) if NoneType in arguments else either
    if origin is not None:
        if issubclass(origin, Mapping):
            return {"type": "object", "additionalProperties": shape(arguments[1])}
        return array(shape(arguments[0]))
    if is_dataclass(annotation) and isinstance(annotation, type):
        return named(annotation.__name__, fields_of(annotation))
    if issubclass(annotation, StrEnum):
        return named(annotation.__name__, {"type": "string", "enum": [member.value for member in annotation]})
    raise TypeError(f"{annotation} has no JSON Schema")
