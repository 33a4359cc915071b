"""Found entries as flat rows, for CSV."""

from collections.abc import Iterator
from decimal import Decimal

from service.books.format.documents import Document
from service.reports.sheets import Cell, CellType, Column, Row, text

_SUMS = ("adds", "patron_staked", "patron_net")
_MONEY = frozenset({"amount", "action", "commission", "payout", "net", "paid", "moved", "at_issue", *_SUMS})
_SIDES = ("player", "banker", "right", "left")

_PLACE = ("table", "seq", "at", "recorded_at", "gaming_day", "booked_day", "shoe", "number", "shift", "dealer", "actor")
_STANDING = ("flags", "voided_by", "replaces", "currency")
_OF_A_WAGER = (
    "patron",
    "seat",
    "bet",
    "amount",
    "action",
    "result",
    "commission",
    "payout",
    "net",
    "paid",
    "stake_type",
)


def _columns(*keys: str) -> tuple[Column, ...]:
    return tuple(Column(key, key, CellType.MONEY) if key in _MONEY else text(key) for key in keys)


HAND_COLUMNS = _columns(*_PLACE, *(f"{side}_cards" for side in _SIDES), "outcome", *_STANDING, *_OF_A_WAGER, "round")
EXCEPTION_COLUMNS = _columns(*_PLACE, "kind", "reason", "voids", *_STANDING, "moved", "at_issue", "amends", "round")
ENTRY_COLUMNS = (*EXCEPTION_COLUMNS, *_columns("type", "patron", "amount", *_SUMS, "hash"))


def hand_rows(hand: Document) -> Iterator[Row]:
    """A row for each wager, or one for a hand that has none."""
    cards = {f"{side}_cards": hand[side]["cards"] for side in _SIDES if hand.get(side)}
    told = _in_present_shift(hand) | cards
    heading = {key: _cell(key, value) for key, value in told.items() if key not in _OF_A_WAGER}
    for wager in hand["wagers"] or [{}]:
        yield heading | {key: _cell(key, wager.get(key)) for key in _OF_A_WAGER}


def exception_row(entry: Document) -> Row:
    """`moved` is the sum of the entry's debits."""
    debits = [amount for line in entry["postings"] if (amount := Decimal(line["amount"])) > 0]
    entry = _in_present_shift(entry)
    row = {column.key: _cell(column.key, entry.get(column.key)) for column in EXCEPTION_COLUMNS}
    return row | {"moved": sum(debits[1:], debits[0]) if debits else None}


def entry_row(entry: Document) -> Row:
    """A void has the `type` and `patron` of its original, and its `amount` negated."""
    told = entry.get("original", entry) if entry["kind"] == "void" else entry
    told = told | (told["cites"] if told["kind"] == "transfer" else {})
    amount = told.get("amount") and Decimal(told["amount"])
    return {
        **exception_row(entry),
        "type": told.get("type") or told.get("action"),
        "patron": told.get("patron"),
        "amount": -amount if amount and entry["kind"] == "void" else amount,
        **{key: _cell(key, entry.get(key)) for key in (*_SUMS, "hash")},
    }


def _in_present_shift(entry: Document) -> Document:
    """Rows are summed by shift, so they have the one that the shifts' figures go by."""
    return entry | {"shift": entry.get("present_shift", entry["shift"])}


def _cell(key: str, value: object) -> Cell:
    if isinstance(value, list):
        return " ".join(map(str, value)) if key == "flags" or key.endswith("_cards") else None
    if isinstance(value, str):
        return Decimal(value) if key in _MONEY else value
    return value if isinstance(value, int) else None
