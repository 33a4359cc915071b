"""One of finance's dated settings, and the prints by which a lock knows it again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from service.books.format.chain import digest
from service.books.format.documents import canonical, to_document

_HINT_DIGITS = 8


@dataclass(frozen=True, slots=True)
class Setting:
    """`number` counts a property's settings of every sort. `month` is written like 2026-07.

    It replaces any earlier one of the same `sort`, `key` and `month`. Only its sort can read its `value`.
    """

    number: int
    sort: str
    key: str
    month: str
    value: dict[str, Any]
    set_at: datetime
    set_by: str

    def __str__(self) -> str:
        return f"setting {self.number} ({self.sort.replace('_', ' ')} {self.key}, {self.month})"


def in_force(settings: Iterable[Setting], sort: str) -> list[Setting]:
    """Those of one sort that nothing has replaced, by month."""
    ordered = sorted(settings, key=lambda each: each.number)
    latest = {(each.month, each.key): each for each in ordered if each.sort == sort}
    return [latest[place] for place in sorted(latest)]


@dataclass(frozen=True, slots=True)
class SettingPrint:
    """`digest` proves a setting unchanged. `hints` has a short digest of each field, only to say which one changed."""

    number: int
    name: str
    digest: str
    hints: dict[str, str]


def print_of(setting: Setting) -> SettingPrint:
    document = to_document(setting)
    hints = {path: digest(canonical(leaf))[:_HINT_DIGITS] for path, leaf in leaves(setting.value)}
    return SettingPrint(setting.number, str(setting), digest(canonical(document)), hints)


def leaves(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from leaves(inner, f"{path}.{name}" if path else name)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from leaves(inner, f"{path}[{index}]")
    else:
        yield path, value
