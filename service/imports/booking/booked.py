"""Copying into the spool the hands that the books already hold around a log's times."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

from service.books.calendar import Calendar
from service.books.format.versions import added_after
from service.imports.rows.identity import Provenance, content_of, deal_of, span_of
from service.imports.rows.parts import Dealt, LoggedWager, Precision
from service.imports.spool import Spool
from service.imports.tables import Tables
from service.store.database import Session

_MARGIN = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class _Side:
    cards: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Hand:
    outcome: str
    wagers: tuple[LoggedWager, ...]
    dealer: str | None = None
    player: _Side | None = None
    banker: _Side | None = None


@dataclass(frozen=True, slots=True)
class _Entry:
    """The parts of a stored entry that tell which hand it is."""

    format: int
    at: datetime
    shoe: int
    key: str | None
    body: _Hand


_DECODER = msgspec.json.Decoder(_Entry)


def copy_booked(spool: Spool, session: Session, tables: Tables) -> None:
    for table, *ends in list(spool.rows("SELECT table_id, min(at) AS first, max(at) AS last FROM hands GROUP BY 1")):
        calendar = tables[table].setup.calendar
        if None in ends:
            continue
        first, last = (calendar.gaming_day(datetime.fromtimestamp(end, UTC)) for end in ends)
        with session.connection.transaction():
            session.allow_idling()
            found = session.stream("hands_between", table=table, first=first - _MARGIN, last=last + _MARGIN)
            copies = (_copy(table, row, calendar) for row in found)
            spool.add("INSERT INTO booked VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", copies)


def _copy(table: str, row: Any, calendar: Calendar) -> tuple[object, ...]:
    """A hand that was recorded live has no label, and a number that a log need not share."""
    entry = _DECODER.decode(row.text)
    hand, origin = entry.body, Provenance.of_key(entry.key)
    sides = Dealt(*(side.cards if side else None for side in (hand.player, hand.banker)))
    deal = deal_of(sides.in_order(), hand.outcome)
    span = span_of(entry.at, origin.precision if origin else Precision.SECOND, calendar)
    place = (origin.label, origin.number) if origin else (None, None)
    content, untyped = content_of(deal, hand.dealer, hand.wagers), "stake_types" in added_after(entry.format).rules
    return table, row.seq, *span, entry.shoe, row.voided, *place, deal, content, untyped
