"""The lines of data below a log's header, in blocks that say the same of their hand.

A hand's cells are repeated beside each of its wagers, so a block lets them be read once.
"""

import pickle
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct

from service.imports.faults import Unreadable
from service.imports.files.columns import DEAL_FIELDS, HAND_FIELDS, TIME_FIELDS, WAGER_FIELDS, Layout, recognise
from service.imports.files.lines import Line, squeezed
from service.imports.files.opening import Log
from service.imports.rows.spares import Spares
from service.imports.spool import Spool
from service.names import MAX_WAGERS
from service.processes import Advance

_TOTAL = re.compile(r"(grand |sub-?)?(totals?|totale|sum|summe|gesamt)\b|[合总總小][计計]", re.IGNORECASE)
_SPLIT = re.compile(r"\D{0,4}[1-9][0-9]{0,2},[0-9]{3}(\.[0-9]+)?")
_RULE = re.compile(r"```\w*|[-=_]+")


class Record(Struct, gc=False):
    """A line of data: its cells of `WAGER_FIELDS`, and its shape. `width` counts all its cells.

    It `overflows` if it has something beyond the header's last cell. It `may_be_split` if its amount and a free cell
    after it look like the two halves of 1,250.00. `fault` says why it has no cells.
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


class Block(Struct):
    """`cells` are those of `HAND_FIELDS` that are not empty."""

    cells: Mapping[str, str]
    records: list[Record]


def read_blocks(log: Log, notes: list[str]) -> Iterator[Block]:
    """The data, less blank lines, repeated headers and totals."""
    held = None
    for block in _below_header(log):
        if held:
            yield held
        held = block
    if held is None:
        return
    # Bare sums are a totals row at the very end. Anywhere else they may be a wager, so they are reported.
    last = held.records[-1]
    if held.cells.keys().isdisjoint((*DEAL_FIELDS, *TIME_FIELDS)) and not (last.fault or last.bet or last.patron):
        notes.append(f"Line {last.line} has no hand and no bet, and was taken for a row of totals.")
        held.records.pop()
    if held.records:
        yield held


def spooling(spool: Spool, blocks: Iterable[Block], tick: Advance) -> Iterator[Block]:
    """Pass the blocks on, and keep them for `spooled`. Unlike MessagePack, pickle keeps a cell `Typed`."""
    for block in blocks:
        spool.run("INSERT INTO blocks (body) VALUES (:body)", body=pickle.dumps(block))
        tick(len(block.records))
        yield block


def spooled(spool: Spool) -> Iterator[Block]:
    for (body,) in spool.rows("SELECT body FROM blocks ORDER BY place"):
        yield pickle.loads(body)
    spool.run("DELETE FROM blocks")


class _Cutter:
    """Takes the fields out of the lines that are under one header."""

    def __init__(self, layout: Layout, separator: str) -> None:
        self._columns = len(layout.headers)
        self._padding = [""] * (self._columns + 1)  # For a short line, and at -1 for the fields that have no column.
        self._hand = itemgetter(*(layout.places.get(field, -1) for field in HAND_FIELDS))
        self._wager = itemgetter(*(layout.places.get(field, -1) for field in WAGER_FIELDS))
        after_money = max(layout.places.get(field, -1) for field in ("amount", "paid")) + 1
        is_free = separator == "," and after_money and after_money not in layout.places.values()
        self._after_money = after_money if is_free else None

    def cut(self, line: Line) -> tuple[Sequence[str], Record]:
        """The line's cells of `HAND_FIELDS`, and the rest."""
        cells, after = line.cells, self._after_money
        padded, width = cells + self._padding, len(cells)
        overflows = width > self._columns and any(cells[self._columns :])
        is_split = after is not None and after < width and bool(_SPLIT.fullmatch(f"{cells[after - 1]},{cells[after]}"))
        patron, seat, bet, amount, paid, currency, stake = self._wager(padded)
        record = Record(
            line.number, patron, seat, bet, amount, paid, currency, stake, width, overflows, is_split, line.fault
        )
        return self._hand(padded), record


def _below_header(log: Log) -> Iterator[Block]:
    names = frozenset(map(squeezed, log.layout.headers)) - {""}
    is_name = lru_cache(maxsize=1024)(lambda cell: squeezed(cell) in names)
    layout, spares = log.layout, Spares()
    cutter = _Cutter(layout, log.grid.name)
    block, above, is_dealt = Block({}, []), None, False
    for line in log.grid.lines():
        if line.number <= log.header_line:
            continue
        hand, record = cutter.cut(line)
        goes_on = hand == above and len(block.records) < MAX_WAGERS
        if not (goes_on and is_dealt):  # A line with the cards of the hand above it needs no second look.
            filled = list(filter(None, line.cells))
            if filled and is_name(filled[0]) and 2 * sum(map(is_name, filled)) > len(names):
                layout = _repeated_layout(log, line)
                cutter = _Cutter(layout, log.grid.name)
                continue
            cells = {field: cell for field, cell in zip(HAND_FIELDS, hand, strict=True) if cell}
            has_deal = any(_is_play(cell) for field, cell in cells.items() if field in DEAL_FIELDS)
            if not (has_deal or record.fault or _is_play(record.bet)) and _is_furniture(filled):
                continue
            if not goes_on:
                if block.records:
                    yield block
                block, above, is_dealt = Block(cells, []), hand, has_deal
        if layout.spares:
            spares.watch(layout, line)
        block.records.append(record)
    spares.check()
    if block.records:
        yield block


def _repeated_layout(log: Log, line: Line) -> Layout:
    """Logs that were joined end to end may each have their columns in their own order."""
    layout = recognise(line.cells, log.named)
    if layout.places.keys() != log.layout.places.keys() or layout.rivals:
        raise Unreadable(
            "header_changes",
            f"Line {line.number} is a second header, with other fields. Import the two parts as separate files.",
        )
    return layout


def _is_furniture(filled: Sequence[str]) -> bool:
    """Whether a line with no play in it is blank, ruled, or labelled as a total."""
    return any(map(_TOTAL.match, filled)) or all(map(_RULE.fullmatch, filled))


@lru_cache(maxsize=256)
def _is_play(cell: str) -> bool:
    return bool(cell) and not (_TOTAL.match(cell) or _RULE.fullmatch(cell))
