"""The fingerprint of a request, by which a retry is told from another request under the same key."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from decimal import Context, Decimal
from functools import cache
from types import NoneType
from typing import Any

from service.books.format.chain import digest
from service.books.format.documents import canonical, timestamp
from service.books.requests import Request
from service.games.cards import Card
from service.games.stakes import StakeType

Writer = Callable[[Any], Any]

_EXACT = Context(prec=200)
_IMPLIED = StakeType.CASH  # To name it is to say nothing.
_WRITERS: Mapping[Any, Writer] = {
    str: str,
    (int, NoneType): lambda value: value,
    Decimal: lambda number: str(_EXACT.normalize(number)) if number else "0",
    Card: str,
    datetime: timestamp,
    date: date.isoformat,
    Mapping: lambda mapping: {_plain(key): _plain(item) for key, item in mapping.items()},
    (tuple, list): lambda items: list(map(_plain, items)),
}


def fingerprint(request: Request) -> str:
    """Equal for requests that mean the same, however their amounts, times and cards were spelled."""
    return digest(canonical(_plain(request)))


def _plain(value: Any) -> Any:
    return _writer(value.__class__)(value)


@cache
def _writer(cls: type) -> Writer:
    for kind, writer in _WRITERS.items():
        if issubclass(cls, kind):
            return writer
    if not is_dataclass(cls):
        raise TypeError(f"a request cannot hold a {cls.__name__}")
    names = [field.name for field in fields(cls)]

    def sent(record: object) -> dict[str, Any]:
        return {
            name: _plain(item) for name in names if (item := getattr(record, name)) is not None and item is not _IMPLIED
        }

    return (lambda request: {"route": request.route, "body": sent(request)}) if issubclass(cls, Request) else sent
