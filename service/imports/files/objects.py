"""JSON Lines, and JSON arrays, as lines of cells."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from service.imports.faults import Unreadable, quoted
from service.imports.files.columns import recognise
from service.imports.files.lines import Grid, Line, Typed, check_size, too_large
from service.imports.files.texts import Text
from service.imports.options import Reading

MAX_ARRAY_BYTES = 64 * 2**20

_Items = Callable[[], Iterator[tuple[int, Any]]]
"""Each item with its number. One that could not be parsed is the error."""

_WHOLE_DOCUMENT = re.compile(r'\[\s*[\[{\]]|\{[ \t]*\n|\{[^\n\[]*"(hands|rounds|games|data|items)"\s*:\s*\[\s*\{')
_LISTS_OF_WAGERS = ("wagers", "bets", "stakes")
_COUNTED = "The file is one JSON array, so a line's number is an item's place in it."


def is_json(start: str) -> bool:
    return start.startswith("{") or _WHOLE_DOCUMENT.match(start) is not None


def json_grid(text: Text, start: str) -> Grid:
    if _WHOLE_DOCUMENT.match(start):
        array = _array(text)
        return text.grid("JSON", _lines_of(partial(enumerate, array, start=1)), _COUNTED)
    return text.grid("JSON Lines", _lines_of(partial(_each_line, text)))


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


def _array(text: Text) -> list[Any]:
    """The array, which may be within an object. That object's other members are then those of every hand."""
    if text.path.stat().st_size > MAX_ARRAY_BYTES:
        raise too_large(f"This JSON array is larger than {MAX_ARRAY_BYTES // 2**20} MiB. JSON Lines may be larger.")
    document = _parsed(text.whole())
    if isinstance(document, ValueError):
        raise Unreadable("bad_json", f"This file is not one JSON array of hands ({document}). Export it again.")
    if isinstance(document, list):
        return document
    lists = [key for key, value in document.items() if _is_objects(value) and not _is_wagers(key, value)]
    if len(lists) > 1:
        raise Unreadable(
            "bad_json", f"This file has the lists {', '.join(map(quoted, lists))}. Give one of hands alone."
        )
    if not lists:
        return [document]
    hands = document.pop(lists[0])
    return [document | hand for hand in hands]


def _is_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _is_wagers(key: str, objects: list[dict[str, Any]]) -> bool:
    return key.casefold() in _LISTS_OF_WAGERS or _are_a_wagers_keys(tuple(objects[0]))


@cache
def _are_a_wagers_keys(keys: tuple[str, ...]) -> bool:
    layout = recognise(keys, Reading())
    return layout.has("amount") and not layout.has("number", "at", "shoe")


def _rows(hand: dict[str, Any]) -> list[dict[str, Any]]:
    """One for each of a hand's wagers. An object within it gives keys like "player cards"."""
    if not any(isinstance(value, dict) or _is_objects(value) for value in hand.values()):
        return [hand]
    flat: dict[str, Any] = {}
    wagers: list[dict[str, Any]] = []
    for key, value in hand.items():
        if isinstance(value, dict):
            flat |= {f"{key} {inner}": each for inner, each in value.items()}
        elif _is_objects(value) and _is_wagers(key, value):
            wagers += value
        else:
            flat[key] = value
    # A wager's own result or status must not pass for its hand's.
    return [flat | {f"bet {key}" if key in flat else key: each for key, each in wager.items()} for wager in wagers] or [
        flat
    ]


def _fault(item: Any) -> str:
    return (
        f"This line is not one JSON object ({item})."
        if isinstance(item, ValueError)
        else "This line is not one JSON object."
    )


def _lines_of(items: _Items) -> Callable[[], Iterator[Line]]:
    keys = _keys(items)

    def lines() -> Iterator[Line]:
        yield Line(0, keys)
        for number, item in items():
            if not isinstance(item, dict):
                yield Line(number, [], _fault(item))
                continue
            for row in _rows(item):
                cells = [_cell(row.get(key)) for key in keys]
                check_size(number, cells)
                yield Line(number, cells)

    return lines


def _keys(items: _Items) -> list[str]:
    """Every key that any object has, which stands in for a header."""
    keys: dict[str, None] = {}
    first_fault = None
    for number, item in items():
        if isinstance(item, dict):
            for row in _rows(item):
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
