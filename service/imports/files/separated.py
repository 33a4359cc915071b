"""Separated values as lines of cells."""

import csv
import re
from collections.abc import Iterator
from functools import partial

from service.imports.faults import Unreadable
from service.imports.files.lines import MAX_CELL, Grid, Line, check_size
from service.imports.files.texts import Text

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)


def separated_grids(text: Text, start: str) -> list[Grid]:
    """One for each separator that the file might have. Its header decides between them."""
    declared = _SEP_LINE.fullmatch(start.splitlines()[0])
    return [text.grid(mark, partial(_separated, text, mark)) for mark in (declared[1] if declared else _SEPARATORS)]


def _separated(text: Text, separator: str) -> Iterator[Line]:
    reader = csv.reader(text.lines(), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            check_size(number, cells)
            if reader.line_num > number and _holds_rows(cells, separator):
                raise _bad_quotes(number)
            yield Line(number, list(map(str.strip, cells)))
            number = reader.line_num + 1
    except csv.Error:
        raise _bad_quotes(number) from None


def _holds_rows(cells: list[str], separator: str) -> bool:
    """Two stray quotes make one cell of all the rows between them, whose hands would be lost."""
    return len(cells) > 1 and any("\n" in cell and cell.count(separator) >= len(cells) - 1 for cell in cells)


def _bad_quotes(number: int) -> Unreadable:
    return Unreadable(
        "bad_quotes",
        f"Line {number} has a quote that does not close at the end of its cell, or a cell of more than {MAX_CELL:,} "
        "characters. Mend that line.",
    )
