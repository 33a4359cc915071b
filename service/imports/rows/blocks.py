"""The lines of data below a log's header, in blocks that say the same of their hand.

A hand's cells are repeated beside each of its wagers, so a block lets them be read once.
"""

import pickle
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import starmap

from msgspec.structs import astuple

from service.imports.faults import Unreadable
from service.imports.files.columns import DEAL_FIELDS, HAND_FIELDS, TIME_FIELDS, Layout, recognise
from service.imports.files.lines import Line, squeezed
from service.imports.files.opening import Log
from service.imports.rows.records import Block, Cutter, Record
from service.imports.rows.spares import Spares
from service.imports.rows.unused import UnusedColumns
from service.imports.spool import Spool
from service.imports.vocabulary import words
from service.names import MAX_WAGERS
from service.processes import Advance

_TOTAL_WORDS = "|".join(word + r"\b" * word.isascii() for word in words("rows")["totals"])
_TOTAL = re.compile(rf"(grand )?({_TOTAL_WORDS}|sum(?! (?!of\b)[^\W\d]+$)\b):?", re.IGNORECASE)  # Sum Yee is a name.
_TWO_HANDS = "This hand's wagers differ in its time, number or cards. Give those once, in the hand."
_RULE = re.compile(r"```\w*|[-=_]+")


def read_blocks(log: Log, notes: list[str]) -> Iterator[Block]:
    """The data, less blank lines, repeated headers and totals."""
    held = None
    for block in _below_header(log):
        if held:
            yield held
        held = block
    if held is None:
        return
    last = held.records[-1]
    if _is_bare_sums(held.cells, last):
        notes.append(f"Line {last.line} has no hand and no bet, and was taken for a row of totals.")
        held.records.pop()
    if held.records:
        yield held


def _is_bare_sums(cells: Mapping[str, str], record: Record) -> bool:
    """They are a totals row at the very end. Anywhere else they may be a wager, so they are reported."""
    if record.fault or record.bet or record.patron or (record.stakes and (record.seat or "number" in cells)):
        return False
    return cells.keys().isdisjoint((*DEAL_FIELDS, *TIME_FIELDS))


def spooling(spool: Spool, blocks: Iterable[Block], tick: Advance) -> Iterator[Block]:
    """Pass the blocks on, and keep them for `spooled`. Unlike MessagePack, pickle keeps a cell `Typed`."""
    for block in blocks:
        body = pickle.dumps((block.cells, list(map(astuple, block.records))))  # Tuples pickle much faster than structs.
        spool.run("INSERT INTO blocks (body) VALUES (:body)", body=body)
        tick(len(block.records))
        yield block


def spooled(spool: Spool) -> Iterator[Block]:
    for (body,) in spool.rows("SELECT body FROM blocks ORDER BY place"):
        cells, records = pickle.loads(body)
        yield Block(cells, list(starmap(Record, records)))
    spool.run("DELETE FROM blocks")


def _below_header(log: Log) -> Iterator[Block]:
    names = frozenset(map(squeezed, log.layout.headers)) - {""}
    is_name = lru_cache(maxsize=1024)(lambda cell: squeezed(cell) in names)
    layout, spares = log.layout, Spares()
    cutter, unused = Cutter(layout, log.grid.name), UnusedColumns(layout, log.reading)
    block, above, is_dealt = Block({}, []), None, False
    for line in log.rows():
        hand, record = cutter.cut(line)
        goes_on = hand == above and len(block.records) < MAX_WAGERS
        if not goes_on and block.records and line.number == block.records[-1].line:  # A JSON hand is never parted.
            goes_on, record.fault = True, None if hand == above else _TWO_HANDS
        if not (goes_on and is_dealt):  # A line with the cards of the hand above it needs no second look.
            filled = list(filter(None, line.cells))
            if filled and is_name(filled[0]) and 2 * sum(map(is_name, filled)) > len(names):
                layout = _repeated_layout(log, line)
                cutter, unused = Cutter(layout, log.grid.name), UnusedColumns(layout, log.reading)
                continue
            cells = {field: cell for field, cell in zip(HAND_FIELDS, hand, strict=True) if cell}
            has_deal = any(_is_play(cell) for field, cell in cells.items() if field in DEAL_FIELDS)
            has_bet = _is_play(record.bet) and not _TOTAL.fullmatch(record.patron)
            if not (has_deal or has_bet or record.fault) and _is_furniture(filled):
                continue
            if not goes_on:
                if block.records:
                    yield block
                block, above, is_dealt = Block(cells, []), hand, has_deal
        if layout.spares:
            spares.watch(layout, line)
        unused.watch(line, record)
        block.records.append(record)
    spares.check()
    if block.records:
        yield block


def _repeated_layout(log: Log, line: Line) -> Layout:
    """Logs that were joined end to end may each have their columns in their own order."""
    layout = recognise(line.cells, log.reading)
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
