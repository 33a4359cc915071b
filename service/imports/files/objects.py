"""JSON Lines, and JSON arrays, as lines of cells."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from service.imports.faults import Unreadable, quoted
from service.imports.files.lines import Grid, Line, Typed, check_size, too_large
from service.imports.files.nesting import hands_in, rows_of
from service.imports.files.texts import Text
from service.imports.options import Reading

MAX_ARRAY_BYTES = 64 * 2**20

_Items = Callable[[], Iterator[tuple[int, Any]]]
"""Each item with its number. One that could not be parsed is the error."""

_DOCUMENT = re.compile(r"\[\s*[\[{\]]|\{[ \t]*\n")
_HOLDS_A_LIST = re.compile(r"\{.*:\s*\[\s*\{")
_NEXT_OBJECT = re.compile(r"\}\s*\n\ufeff?\s*\{")
_COUNTED = "The file is one JSON document, so a line's number is a hand's place in it."


def is_json(start: str) -> bool:
    return start.startswith("{") or _DOCUMENT.match(start) is not None


def json_grid(text: Text, start: str, reading: Reading) -> Grid:
    if _DOCUMENT.match(start) or (_HOLDS_A_LIST.match(start) and _is_one_object(text, start)):
        hands = _hands(text, reading)
        return text.grid("JSON", _lines_of(partial(enumerate, hands, start=1), reading), _COUNTED)
    return text.grid("JSON Lines", _lines_of(partial(_each_line, text), reading))


def _is_one_object(text: Text, start: str) -> bool:
    """Or else it is the first of many lines."""
    if _NEXT_OBJECT.search(start) or text.path.stat().st_size > MAX_ARRAY_BYTES:
        return False
    return not _NEXT_OBJECT.search(text.whole().strip())


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        first_repeat = next(key for key, kept in zip(keys, [*found, None], strict=False) if key != kept)
        raise ValueError(f"it has the key {quoted(first_repeat)} twice")
    return found


_DECODER = json.JSONDecoder(parse_float=Typed, parse_int=Typed, parse_constant=str, object_pairs_hook=_unique)


def _parsed(text: str) -> Any:
    try:
        return _DECODER.decode(text.strip())
    except ValueError as error:
        return error
    except RecursionError:
        return ValueError("it is nested too deeply")


def _each_line(text: Text) -> Iterator[tuple[int, Any]]:
    return ((number, _parsed(line)) for number, line in enumerate(text.lines(), start=1) if line.strip())


def _hands(text: Text, reading: Reading) -> list[Any]:
    if text.path.stat().st_size > MAX_ARRAY_BYTES:
        raise too_large(f"This JSON array is larger than {MAX_ARRAY_BYTES // 2**20} MiB. JSON Lines may be larger.")
    document = _parsed(text.whole())
    if isinstance(document, ValueError):
        raise Unreadable("bad_json", f"This file is not one JSON array of hands ({document}). Export it again.")
    items = document if isinstance(document, list) else [document]
    return [hand for item in items for hand in hands_in(item, reading)]


def _fault(item: Any) -> str:
    why = f" ({item})" if isinstance(item, ValueError) else ""
    return f"This line is not one JSON object{why}."


def _lines_of(items: _Items, reading: Reading) -> Callable[[], Iterator[Line]]:
    keys = _keys(items, reading)

    def lines() -> Iterator[Line]:
        yield Line(0, keys)
        for number, item in items():
            if not isinstance(item, dict):
                yield Line(number, [], _fault(item))
                continue
            for row in rows_of(item, reading):
                cells = [value.strip() if type(value) is str else _cell(value) for value in map(row.get, keys)]
                check_size(number, cells)
                yield Line(number, cells)

    return lines


def _keys(items: _Items, reading: Reading) -> list[str]:
    """Every key that any object has, which stands in for a header."""
    keys: dict[str, None] = {}
    first_fault = None
    for number, item in items():
        if isinstance(item, dict):
            for row in rows_of(item, reading):
                if not row.keys() <= keys.keys():
                    keys.update(dict.fromkeys(row))
                    check_size(number, list(keys))
        else:
            first_fault = first_fault or f"Line {number}: {_fault(item)}"
    if first_fault and not keys:
        raise Unreadable("bad_json", f"This file has no hand. {first_fault} Give each hand as one object.")
    return list(keys)


def _cell(value: Any) -> str:
    if isinstance(value, Typed):
        return value
    if isinstance(value, list):
        return ",".join("" if item is None else str(item) for item in value)
    return "" if value is None else str(value).strip()
