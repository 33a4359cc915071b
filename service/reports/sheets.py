"""A sheet is typed rows under named columns. Every format is drawn from sheets, so none can disagree."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Self

from service.books.format.documents import Document, timestamp

Cell = str | int | float | Decimal | date | datetime | None
"""Money is a Decimal in major units, with exactly its currency's digits."""

Row = Mapping[str, Cell]

_LABELS = {"over_short": "Over/short"}


class CellType(StrEnum):
    TEXT = "text"
    COUNT = "count"
    MONEY = "money"
    RATIO = "ratio"
    DAY = "day"
    TIME = "time"


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    label: str
    kind: CellType


@dataclass(frozen=True, slots=True)
class Points(Column):
    """The difference of two ratios: a fraction of 1 like them, which people read as percentage points."""


def text(key: str, label: str | None = None) -> Column:
    words = key.replace("non_", "non-").replace("_", " ")
    return Column(key, label or _LABELS.get(key) or words.capitalize(), CellType.TEXT)


def money(key: str, label: str | None = None) -> Column:
    return replace(text(key, label), kind=CellType.MONEY)


def count(key: str, label: str | None = None) -> Column:
    return replace(text(key, label), kind=CellType.COUNT)


@dataclass(frozen=True, slots=True)
class Sheet:
    """Without its rows it is a section's definition, from which the API's schema is drawn too."""

    name: str
    title: str
    columns: tuple[Column, ...]
    rows: Iterable[Row] = ()

    def filled(self, rows: Iterable[Row]) -> Self:
        return replace(self, rows=list(rows))

    def only(self, *keys: str) -> Self:
        """The same rows under fewer columns, in the order given. A key that it lacks is passed over."""
        by_key = {column.key: column for column in self.columns}
        return replace(self, columns=tuple(by_key[key] for key in keys if key in by_key))

    def documents(self) -> list[Document]:
        return [row_document(row) for row in self.rows]


def row_document(row: Row) -> Document:
    return {key: plain(cell) for key, cell in row.items()}


def plain(cell: Cell) -> str | int | float | None:
    """A cell as JSON has it."""
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    if isinstance(cell, date):
        return timestamp(cell) if isinstance(cell, datetime) else cell.isoformat()
    return cell


def readable(cell: Cell, kind: CellType) -> str:
    """A cell as a person reads it."""
    if cell is None:
        return "–"
    if kind is CellType.RATIO:
        return f"{cell:.2%}"
    return f"{cell:,}" if kind in (CellType.MONEY, CellType.COUNT) else str(plain(cell))


CURRENCY = text("currency")
DAY_COLUMN = Column("day", "Day", CellType.DAY)
