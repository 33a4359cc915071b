"""Putting a log's hands in order of play, and finding which of the table's shoes each belongs in.

A log's shoes are only labels, which come round again. A `run` is the hands of one real shoe.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any

from service.books.calendar import Calendar
from service.imports.rows.identity import SHOE_PAUSE, Provenance, label_of
from service.imports.rows.parts import Precision
from service.imports.spool import Spool
from service.imports.tables import Tables

_PAUSE_S = SHOE_PAUSE.total_seconds()

# Hands with one time stay with their shoe, and otherwise in the order of their numbers or of the file.
_IN_ORDER_OF_PLAY = """
    SELECT h.line, h.table_id, h.shoe, h.number, h.at, h.content, b.shoe AS anchor
    FROM hands h LEFT JOIN booked b ON b.table_id = h.table_id AND b.seq = h.booked
    WHERE h.at IS NOT NULL
    ORDER BY h.table_id, h.at,
        CASE WHEN h.number THEN min(h.line) OVER (PARTITION BY h.table_id, h.at, h.shoe) END, h.number, h.line"""

_NEIGHBOUR = """
    SELECT at, shoe, label, number FROM booked
    WHERE table_id = :table AND NOT voided AND at {0} :at ORDER BY at {1}, seq {1} LIMIT 1"""


@dataclass(slots=True)
class _Run:
    """`anchor` is the table's shoe that already has some of these hands."""

    number: int
    first: Any
    last: Any
    anchor: int | None = None
    numbers: set[int] = field(default_factory=set)

    def takes(self, hand: Any, calendar: Calendar) -> bool:
        if (hand.table_id, hand.shoe) != (self.last.table_id, self.last.shoe) or hand.number in self.numbers:
            return False
        if hand.anchor and self.anchor and hand.anchor != self.anchor:
            return False
        return _goes_on(self.last, hand, bool(hand.shoe), calendar)


def _goes_on(earlier: Any, later: Any, labelled: bool, calendar: Calendar) -> bool:
    """Whether two hands in a row, under one label, are of one shoe. A log with no shoes gets one a gaming day."""
    if later.number == 1 and earlier.number:
        return False
    if not labelled:
        return _day(earlier, calendar) == _day(later, calendar)
    follows = earlier.number and later.number == earlier.number + 1
    return bool(follows or later.at - earlier.at <= _PAUSE_S)


def _day(hand: Any, calendar: Calendar) -> date:
    return calendar.gaming_day(datetime.fromtimestamp(hand.at, UTC))


def plan_shoes(spool: Spool, tables: Tables, precision: Precision) -> None:
    """Fill `plan` and `runs`."""
    spool.add("INSERT INTO plan VALUES (NULL, ?, ?, ?)", _planned(spool, tables, precision))
    spool.run("INSERT INTO plan (line) SELECT line FROM hands WHERE at IS NULL")


def _planned(spool: Spool, tables: Tables, precision: Precision) -> Iterator[tuple[int, int, str]]:
    run: _Run | None = None
    twins: Counter[tuple[str, int | None, str]] = Counter()
    for hand in spool.rows(_IN_ORDER_OF_PLAY):
        if run is None or (hand.table_id, hand.at) != (run.last.table_id, run.last.at):
            twins.clear()
        if run is None or not run.takes(hand, tables[hand.table_id].setup.calendar):
            _close(spool, tables, run)
            run = _Run(run.number + 1 if run else 1, hand, hand)
        run.last, run.anchor = hand, run.anchor or hand.anchor
        if hand.number:
            run.numbers.add(hand.number)
        origin, likeness = (
            Provenance(precision, label_of(hand.shoe), hand.number),
            (hand.shoe, hand.number, hand.content),
        )
        yield hand.line, run.number, origin.key(datetime.fromtimestamp(hand.at, UTC), hand.content, twins[likeness])
        twins[likeness] += 1
    _close(spool, tables, run)


def _close(spool: Spool, tables: Tables, run: _Run | None) -> None:
    if run is not None:
        shoe = run.anchor or _continued(spool, run, tables[run.first.table_id].setup.calendar)
        spool.add("INSERT INTO runs VALUES (?, ?, ?)", [(run.number, shoe, run.anchor is not None)])


def _continued(spool: Spool, run: _Run, calendar: Calendar) -> int | None:
    """The shoe that an earlier import began or ended, when a shoe is split between two files."""
    table, label = run.first.table_id, label_of(run.first.shoe)
    before = spool.row(_NEIGHBOUR.format("<=", "DESC"), table=table, at=run.first.at)
    after = spool.row(_NEIGHBOUR.format(">=", "ASC"), table=table, at=run.first.at)
    for booked, earlier, later in ((before, before, run.first), (after, run.first, after)):
        if booked is None or booked.label != label or booked.number in run.numbers:
            continue
        rises = not (earlier.number and later.number) or earlier.number < later.number
        if rises and _goes_on(earlier, later, bool(label), calendar):
            shoe: int = booked.shoe
            return shoe
    return None
