"""The journal's append."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import msgspec
from msgspec.structs import asdict

from service.books.accounts import Account
from service.books.book import Book
from service.books.calendar import days_between
from service.books.entry import Link
from service.books.format.documents import to_document
from service.books.format.versions import OMITTED_WHILE_ZERO
from service.books.projections import FigureRow, Projection
from service.store.database import Session

_json = msgspec.json.Encoder().encode


@dataclass(frozen=True, slots=True)
class Addition:
    """New entries with their rows, and their book as they leave it. A rebuild has rows with no links."""

    book: Book
    links: Sequence[Link]
    rows: Projection
    today: date


def append(session: Session, book: Book, links: Sequence[Link], rows: Projection, today: date) -> None:
    """Store an addition to a book whose lock the caller holds."""
    append_all(session, [Addition(book, links, rows, today)])


def append_all(session: Session, additions: Sequence[Addition]) -> None:
    """The same, for different books at once. All that their hands need is one statement."""
    books = [each.book for each in additions]
    session.send(
        "append",
        heads=_json({book.setup.table: to_document(book.head, book.setup.currency) for book in books}),
        journal=_json([_journal_row(link) for each in additions for link in each.links]),
        entries=_json([row for each in additions for row in each.rows.entries]),
        postings=_json([row for each in additions for row in each.rows.postings]),
        wagers=_json([row for each in additions for row in each.rows.wagers]),
        figures=_json([flat(row) for each in additions for row in each.rows.figures]),
        timelines=_json([row for book in books for row in _span_rows(book)]),
        marked_days=_json([row for each in additions for row in _marks(each)]),
    )
    for each in additions:
        _append_rarer_rows(session, each.book, each.rows)
        _store_tabs(session, each.rows)


def _append_rarer_rows(session: Session, book: Book, rows: Projection) -> None:
    table, currency = book.setup.table, book.setup.currency
    if rows.counts:
        session.send("append_counts", counts=_json([flat(row) for row in rows.counts]))
    if rows.moves:
        session.send("append_moves", moves=_json(rows.moves))
    if rows.reassignments:
        session.send("append_reassignments", reassignments=_json(rows.reassignments))
    if rows.rounds:
        session.send("append_rounds", rounds=_json([{"table_id": table, **asdict(step)} for step in rows.rounds]))
    for kind, timeline in book.timelines().items():
        if timeline.shortened:
            session.send("shorten_timeline", table=table.encode(), kind=kind.encode(), count=_json(timeline.count))
    if records := [
        {"table_id": table, "kind": kind, "name": name, "state": to_document(record, currency)}
        for kind, register in book.registers().items()
        for name, record in register.take_changed().items()
    ]:
        session.send("store_registers", registers=_json(records))


def _store_tabs(session: Session, rows: Projection) -> None:
    """Each one's last line has its balance."""
    lines = {(row.patron, row.seat): row for row in rows.postings if row.account == Account.TAB}.values()
    if still_open := [line for line in lines if line.balance]:
        session.send("store_tabs", tabs=_json(still_open))
    for line in lines:
        if not line.balance and line.patron is not None:
            session.send("forget_patrons_tab", table=line.table_id.encode(), patron=line.patron.encode())
        elif not line.balance:
            session.send("forget_seats_tab", table=line.table_id.encode(), seat=_json(line.seat))


def _span_rows(book: Book) -> Iterator[dict[str, object]]:
    for kind, timeline in book.timelines().items():
        for span in timeline.take_changed():
            place = {"table_id": book.setup.table, "kind": kind, "number": span.number}
            yield place | {"starts_at": span.starts_at, "state": to_document(span, book.setup.currency)}


def _marks(addition: Addition) -> list[dict[str, object]]:
    days = affected_days(addition.book, addition.links, addition.rows, addition.today)
    return [{"table_id": addition.book.setup.table, "day": day, "seq": seq} for day, seq in sorted(days.items())]


def affected_days(book: Book, links: Sequence[Link], rows: Projection, today: date) -> dict[date, int]:
    """The last `seq` to affect each day. A change to a tab reaches every later day's outstanding commission."""
    affected = [(row.seq, row.booked_day) for row in rows.entries]
    affected += [(row.seq, row.booked_day) for row in rows.counts]
    on_tabs = [row for row in rows.postings if row.account == Account.TAB]
    if on_tabs:
        first = min(row.booked_day for row in on_tabs)
        affected += [(on_tabs[-1].seq, day) for day in days_between(first, today)]
    for link in links:
        if since := link.entry.body.revises_from():
            first = max(since, book.head.first_day or since)
            affected += [(link.entry.seq, day) for day in days_between(first, today)]
    return {day: seq for seq, day in sorted(affected)}


def flat(row: FigureRow) -> dict[str, Any]:
    """A row of `figures` or `counts`, by column. A later figure is null while zero, and so takes no room."""
    place = {"seq": row.seq, "booked_day": row.booked_day, "prior_period": row.prior_period, "shift": row.shift}
    place |= {"table_id": row.table_id, "line": row.line}
    figures: dict[str, int] = msgspec.to_builtins(row.figures)
    return place | figures | {name: None for name in OMITTED_WHILE_ZERO if figures.get(name) == 0}


def _journal_row(link: Link) -> dict[str, object]:
    entry = link.entry
    return {
        "table_id": entry.table,
        "seq": entry.seq,
        "voids": entry.voids,
        "key": entry.key,
        "part": entry.part,
        "hash": "\\x" + link.hash,
        "text": link.text,
    }
