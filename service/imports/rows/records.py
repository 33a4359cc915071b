"""Cutting a line's cells into its fields."""

import re
from collections.abc import Mapping, Sequence
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from service.imports.cells.amounts import is_no_stake
from service.imports.files.columns import HAND_FIELDS, STAKE_FIELDS, STATUS_FIELDS, WAGER_FIELDS, Layout
from service.imports.files.lines import Line

_SPLIT = re.compile(r"\D{0,4}[1-9][0-9]{0,2},[0-9]{3}(\.[0-9]+)?")

_Cells = tuple[tuple[str, str], ...]
"""Fields with their cells."""


class Record(Struct, gc=False):
    """A line of data: its cells of `WAGER_FIELDS`, and its shape. `width` counts all its cells.

    It `overflows` if it has something beyond the header's last cell. It `may_be_split` if its amount and a free cell
    after it look like the two halves of 1,250.00. `fault` says why it has no cells, and `doubt` why it is not known
    whether it is void. `stakes` and `statuses` are its cells of those fields that say something.
    """

    line: int
    patron: str
    seat: str
    bet: str
    amount: str
    paid: str
    currency: str
    stake_type: str
    width: int
    overflows: bool
    may_be_split: bool
    fault: str | None
    stakes: _Cells = ()
    statuses: _Cells = ()
    doubt: str | None = None

    @property
    def has_wager(self) -> bool:
        return bool(self.bet or self.amount or self.stakes)

    def one_a_wager(self) -> list["Record"]:
        """For a log that has a column of stakes for each bet."""
        staked = [replace(self, bet=STAKE_FIELDS[field].value, amount=stake, paid="") for field, stake in self.stakes]
        return [self, *staked] if self.bet or self.amount or not staked else staked


class Block(Struct):
    """`cells` are those of `HAND_FIELDS` that are not empty."""

    cells: Mapping[str, str]
    records: list[Record]


def is_within(cells: Mapping[str, str], above: Mapping[str, str]) -> bool:
    """Whether a row says nothing of its hand that one above it does not."""
    return all(above.get(field) == cell for field, cell in cells.items() if field != "dealer")


class Cutter:
    """Takes the fields out of the lines that are under one header."""

    def __init__(self, layout: Layout, separator: str) -> None:
        self._columns = len(layout.headers)
        self._padding = [""] * (self._columns + 1)  # For a short line, and at -1 for the fields that have no column.
        self._hand = itemgetter(*(layout.places.get(field, -1) for field in HAND_FIELDS))
        self._wager = itemgetter(*(layout.places.get(field, -1) for field in WAGER_FIELDS))
        self._stakes = [(field, layout.places[field]) for field in STAKE_FIELDS if layout.has(field)]
        self._statuses = [(field, layout.places[field]) for field in STATUS_FIELDS if layout.has(field)]
        after_money = max(layout.places.get(field, -1) for field in ("amount", "paid", *STAKE_FIELDS)) + 1
        is_free = separator == "," and after_money and after_money not in layout.places.values()
        self._after_money = after_money if is_free else None

    def cut(self, line: Line) -> tuple[Sequence[str], Record]:
        """The line's cells of `HAND_FIELDS`, and the rest."""
        cells, after = line.cells, self._after_money
        padded, width = cells + self._padding, len(cells)
        overflows = width > self._columns and any(cells[self._columns :])
        is_split = after is not None and _are_halves(padded[after - 1], padded[after])
        patron, seat, bet, amount, paid, currency, stake = self._wager(padded)
        record = Record(
            line.number, patron, seat, bet, amount, paid, currency, stake, width, overflows, is_split, line.fault
        )
        if self._stakes:
            record.stakes = tuple((field, padded[at]) for field, at in self._stakes if not is_no_stake(padded[at]))
        if self._statuses:
            record.statuses = tuple((field, padded[at]) for field, at in self._statuses if padded[at])
        return self._hand(padded), record


def _are_halves(first: str, second: str) -> bool:
    return second[3:4] in ("", ".") and _SPLIT.fullmatch(f"{first},{second}") is not None
