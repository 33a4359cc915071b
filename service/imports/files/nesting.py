"""Nested JSON as flat rows: the hands in a shoe, and the wagers in a hand."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from service.imports.cells.words import bet_in
from service.imports.faults import Unreadable, quoted
from service.imports.files.columns import DEAL_FIELDS, HAND_FIELDS, STAKE_FIELDS, field_of, recognise
from service.imports.files.lines import squeezed
from service.imports.files.mentions import OF_STAKES, OF_SUMS, OF_VOIDS
from service.imports.options import Reading

Object = dict[str, Any]

_NESTED = frozenset({dict, list})
_DEEPEST = 2  # Hands in shoes in a document, or wagers of patrons in a hand.
_NOT_INHERITED = ("amount", "paid", "status")


def hands_in(item: Any, reading: Reading, depth: int = 0) -> Iterator[Any]:
    """An object that tells of no deal may hold a list of hands. Its other members are then those of each."""
    if not isinstance(item, dict) or depth == _DEEPEST:
        yield item
        return
    lists = [key for key in _lists(item, reading) if not _names_wagers(key)]
    if not lists or recognise(list(_flat(item)), reading).has(*DEAL_FIELDS):
        yield item
        return
    if len(lists) > 1:
        detail = f"This file has the lists {', '.join(map(quoted, lists))}. Leave out all but the hands with --ignore."
        raise Unreadable("bad_json", detail)
    shared = _without(item, lists)
    for hand in item[lists[0]]:
        yield from hands_in(shared | hand if isinstance(hand, dict) else hand, reading, depth + 1)


def rows_of(hand: Object, reading: Reading, depth: int = 0) -> list[Object]:
    """One for each of a hand's wagers, or else one for the hand."""
    if _NESTED.isdisjoint(map(type, hand.values())):
        return [hand]
    lists = _lists_of_wagers(hand, reading) if depth < _DEEPEST else []
    if not lists:
        return [_flat(hand)]
    # A hand's amount is no wager's, and a wager's result is not the hand's. Each is kept, under another name.
    shared = {
        f"hand {key}" if field_of(key) in _NOT_INHERITED else key: value
        for key, value in _flat(_without(hand, lists)).items()
    }
    wagers = (wager if isinstance(wager, dict) else {"bet": wager} for key in lists for wager in hand[key])
    return [_joined(shared, row) for wager in wagers for row in rows_of(wager, reading, depth + 1)] or [shared]


def _joined(hand: Object, wager: Object) -> Object:
    row = dict(hand)
    for key, value in wager.items():
        field = field_of(key)
        if key in hand and (field == "voided" or bet_in(key)):  # The hand's "player" may be its cards.
            row[f"its {key}"] = value
        else:
            row[f"bet {key}" if field in HAND_FIELDS else key] = value
    return row


def _flat(item: Object) -> Object:
    """An object within it gives keys like "player cards"."""
    flat: Object = {}
    for key, value in item.items():
        flat |= {f"{key} {inner}": each for inner, each in value.items()} if isinstance(value, dict) else {key: value}
    return flat


def _without(item: Object, keys: list[str]) -> Object:
    return {key: value for key, value in item.items() if key not in keys}


def _lists(item: Object, reading: Reading) -> list[str]:
    """The keys of its lists of objects, and of wagers where it has none."""
    return [
        key
        for key, value in item.items()
        if isinstance(value, list)
        and (dict in map(type, value) if value else _names_wagers(key))
        and squeezed(key) not in map(squeezed, reading.ignored)
    ]


def _lists_of_wagers(hand: Object, reading: Reading) -> list[str]:
    """By their names if they can be. Others, like "payouts", may have the same keys as wagers do."""
    lists = _lists(hand, reading)
    return [key for key in lists if _names_wagers(key)] or [
        key for key in lists if not _names_other_money(key) and any(_has_stakes(each, reading) for each in hand[key])
    ]


def _has_stakes(item: Any, reading: Reading) -> bool:
    """A wager, or a patron with a list of them."""
    if not isinstance(item, dict):
        return False
    is_wager = any(field_of(key) in ("amount", *STAKE_FIELDS) or key == reading.columns.get("amount") for key in item)
    return is_wager or any(map(_names_wagers, _lists(item, reading)))


@lru_cache(maxsize=256)
def _names_wagers(key: str) -> bool:
    return OF_STAKES.in_header(key) and not _names_other_money(key)


def _names_other_money(key: str) -> bool:
    return OF_SUMS.in_header(key) or OF_VOIDS.in_header(key)
