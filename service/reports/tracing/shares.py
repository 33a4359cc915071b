"""Listing the entries behind a figure, a page at a time or all of them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from typing import NamedTuple, Protocol

from service.books.format.documents import Document
from service.floor.entries import shown
from service.reports.sheets import CURRENCY, DAY_COLUMN, Row, count, money, text
from service.store.database import Database, Session
from service.store.pages import MAX_LIMIT, Page, every_item, page

Position = tuple[date, str, int]
"""A share's day, book and `seq`."""

Cursor = tuple[date, str, int, datetime]
"""The same, and when the first page was read."""

_OF_THE_ENTRY = ("kind", "at", "recorded_at", "gaming_day", "actor")
COLUMNS = (DAY_COLUMN, text("table"), count("seq"), *map(text, _OF_THE_ENTRY), CURRENCY, money("share"))


class Share(NamedTuple):
    """What an entry adds to a figure on one day."""

    day: date
    table: str
    seq: int
    amount: int


class Trace(Protocol):
    """A figure as far as certain entries. Those never change, so it gives the same shares in any later session."""

    def total(self, session: Session) -> int: ...

    def shares(self, session: Session, after: Position | None, wanted: int) -> Iterable[Share]:
        """At least `wanted`, if there are so many. None is zero."""

    def written(self, amount: int) -> Decimal: ...


Tracer = Callable[[Session, datetime | None], Trace]
"""Gives the trace of a figure as it stood at a moment, or stands now."""


@dataclass(frozen=True, slots=True)
class Behind:
    day: date
    share: Decimal
    entry: Document

    def document(self) -> Document:
        return {"day": self.day.isoformat(), "share": f"{self.share:f}", "entry": self.entry}

    def row(self, currency: str) -> Row:
        own = {name: self.entry[name] for name in ("table", "seq", *_OF_THE_ENTRY)}
        return {"day": self.day, **own, "currency": currency, "share": self.share}


def entries_page(
    database: Database, tracer: Tracer, as_of: datetime | None, cursor: Cursor | None, limit: int
) -> tuple[Page[Behind], Decimal | None]:
    """The first page comes with the figure. Later ones are of the same moment, so that all of them add up to it."""
    with database.snapshot() as session:
        after, moment = (cursor[:3], cursor[3]) if cursor else (None, as_of or session.now())
        trace = tracer(session, moment if cursor else as_of)
        found = _page(session, trace, after, limit)
        total = None if cursor else trace.written(trace.total(session))
    return Page(found.items, found.next and (*found.next, moment)), total


def every_entry(database: Database, tracer: Tracer, as_of: datetime | None) -> Iterator[Behind]:
    """The first page is read now, while a refusal can still be answered as one."""
    with database.snapshot() as session:
        trace = tracer(session, as_of)

    def read(after: Position | None) -> Page[Behind]:
        with database.session() as session:
            return _page(session, trace, after, MAX_LIMIT)

    return every_item(read(None), read)


def _page(session: Session, trace: Trace, after: Position | None, limit: int) -> Page[Behind]:
    """An entry is as it was recorded, since what later ones did to it may lie beyond the figure."""
    found = page(list(islice(trace.shares(session, after, limit + 1), limit + 1)), limit, lambda share: share[:3])
    asked = {"tables": [share.table for share in found.items], "seqs": [share.seq for share in found.items]}
    texts = {(row.table_id, row.seq): row.text for row in session.rows("texts_of_shares", **asked)}
    entries = [Behind(day, trace.written(amount), shown(texts[table, seq])) for day, table, seq, amount in found.items]
    return Page(entries, found.next)
