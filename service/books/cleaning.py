"""Cleaning the ids of a new request.

This comes after its fingerprint and before its decision. So a request that an earlier release recorded is still known
when it is sent again, and a stored entry is decided again with its ids as they are.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

from service.books.book import Book
from service.books.requests import Request
from service.names import Input, clean_id
from service.refusals import Invalid

R = TypeVar("R", bound=Request)


def with_clean_ids(request: R, book: Book) -> R:
    """Those of a replacement are left for when it is decided."""
    cleaned: R = _cleaned(request, lambda sent: request.held_as(book, sent))
    return cleaned


def _cleaned(record: Any, held_as: Callable[[str], str | None]) -> Any:
    changes = {}
    for name in _fields_with_ids(record.__class__):
        if (value := getattr(record, name)) is not None:
            try:
                if (cleaned := _value(value, held_as)) != value:
                    changes[name] = cleaned
            except Invalid as refusal:
                raise refusal.within(f"/{name}") from None
    return replace(record, **changes) if changes else record


def _value(value: Any, held_as: Callable[[str], str | None]) -> Any:
    if isinstance(value, str):
        try:
            return held_as(value) or (value if value.isascii() else clean_id(value))
        except ValueError as error:
            raise Invalid("invalid_request", str(error), "") from None
    if not isinstance(value, tuple):
        return _cleaned(value, held_as)
    items = []
    for index, item in enumerate(value):
        try:
            items.append(_value(item, held_as))
        except Invalid as refusal:
            raise refusal.within(f"/{index}") from None
    return tuple(items)


@cache
def _fields_with_ids(cls: Any) -> tuple[str, ...]:
    hints = get_type_hints(cls, include_extras=True)
    return tuple(field.name for field in fields(cls) if _holds_ids(hints[field.name]))


def _holds_ids(hint: Any) -> bool:
    if isinstance(hint, type) and is_dataclass(hint):
        return bool(_fields_with_ids(cast(type, hint)))
    return hint is Input.ID or any(map(_holds_ids, get_args(hint)))
