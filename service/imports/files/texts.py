"""Text files as lines of cells: separated values, and JSON Lines."""

import csv
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from service.imports.faults import Unreadable, quoted
from service.imports.files.lines import MAX_CELL, MAX_LINE, Grid, Line, Typed, check_size, too_large

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)


def text_grids(path: Path, encoding: str) -> list[Grid]:
    """The ways in which this file might be read. Its header decides between them."""
    first = next((text for text in _texts(path, encoding) if text.strip()), "")
    if not first:
        raise Unreadable("empty_file", "This file is empty. Export it again.")
    if re.match(r"\s*\[\s*(\{|$)", first):
        raise Unreadable("unknown_format", "This file is one JSON array. Give JSON Lines: one object on each line.")
    if first.lstrip().startswith("{"):
        return [Grid("JSON Lines", partial(_objects, path, encoding, _keys(path, encoding)))]
    declared = _SEP_LINE.fullmatch(first)
    return [
        Grid(mark, partial(_separated, path, encoding, mark)) for mark in (declared[1] if declared else _SEPARATORS)
    ]


def _texts(path: Path, encoding: str) -> Iterator[str]:
    with path.open(encoding=encoding) as file:
        for number, text in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), start=1):
            if len(text) > MAX_LINE:
                raise too_large(f"Line {number} has more than {MAX_LINE:,} characters.")
            # Files that were joined end to end have a byte-order mark at each join.
            yield text.lstrip("\ufeff\x1a")


def _separated(path: Path, encoding: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(_texts(path, encoding), delimiter=separator, skipinitialspace=True, strict=True)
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


def _keys(path: Path, encoding: str) -> list[str]:
    """Every key that any object has, which stands in for a header."""
    keys: dict[str, None] = {}
    for number, found in _parsed(path, encoding):
        if isinstance(found, dict):
            keys.update(dict.fromkeys(found))
            check_size(number, list(keys))
            if isinstance(found.get("wagers"), list):
                raise Unreadable(
                    "nested_wagers",
                    f"Line {number} has a list of `wagers`. Give each wager a line, with its hand's shoe and number.",
                )
    return list(keys)


def _objects(path: Path, encoding: str, keys: list[str]) -> Iterator[Line]:
    yield Line(0, keys)
    for number, found in _parsed(path, encoding):
        if isinstance(found, str):
            yield Line(number, [], found)
        else:
            cells = [_cell(found.get(key)) for key in keys]
            check_size(number, cells)
            yield Line(number, cells)


def _parsed(path: Path, encoding: str) -> Iterator[tuple[int, dict[str, Any] | str]]:
    """Each line's object, or what is wrong with it."""
    decoder = json.JSONDecoder(parse_float=Typed, parse_int=Typed, parse_constant=str, object_pairs_hook=_unique)
    for number, text in enumerate(_texts(path, encoding), start=1):
        if not text.strip():
            continue
        try:
            found = decoder.decode(text.rstrip())
        except (ValueError, RecursionError) as error:
            yield number, f"This line is not one JSON object ({error})."
        else:
            yield number, found if isinstance(found, dict) else "This line is not one JSON object."


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        first_repeat = next(key for key, kept in zip(keys, [*found, None], strict=False) if key != kept)
        raise ValueError(f"it has the key {quoted(first_repeat)} twice")
    return found


def _cell(value: Any) -> str:
    if isinstance(value, Typed):
        return value
    if isinstance(value, list):
        return ",".join("" if item is None else str(item) for item in value)
    return "" if value is None else str(value).strip()
