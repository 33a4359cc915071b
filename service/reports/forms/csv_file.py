"""A sheet as CSV that Excel opens correctly."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from service.reports.sheets import Cell, Sheet, plain

_BYTE_ORDER_MARK = "\ufeff"  # Without it Excel reads UTF-8 as the local code page.
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_ROWS_A_CHUNK = 500


def csv_chunks(sheet: Sheet) -> Iterator[bytes]:
    """The file in pieces, so that any number of rows can be streamed."""
    lines = ([_guarded(row.get(column.key)) for column in sheet.columns] for row in sheet.rows)
    yield (_BYTE_ORDER_MARK + _written([[column.key for column in sheet.columns]])).encode()
    while chunk := list(islice(lines, _ROWS_A_CHUNK)):
        yield _written(chunk).encode()


def _guarded(cell: Cell) -> object:
    """Text that a spreadsheet would run gets an apostrophe. Numbers, negative ones too, are left alone."""
    if isinstance(cell, str) and cell.startswith(_STARTS_A_FORMULA):
        return "'" + cell
    return plain(cell)


def _written(lines: list[list[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(lines)
    return buffer.getvalue()
