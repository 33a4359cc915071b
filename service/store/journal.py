"""The journal's append."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import msgspec

from service.books.accounts import Account
from service.books.book import Book
from service.books.calendar import days_between
from service.books.entry import Link
from service.books.format.documents import to_document
from service.books.format.versions import OMITTED_WHILE_ZERO
from service.books.projections import FigureRow, Projection
from service.store.database import Session

_json = msgspec.json.Encoder().encode


def append(session: Session, book: Book, links: Sequence[Link], rows: Projection, today: date) -> None:
    """Store new entries with their rows, and the book as they leave it. The caller holds the book's lock.

    A rebuild passes rows with no links, since the entries themselves are there already.
    """
    currency = book.setup.currency
    base = _json({"table_id": book.setup.table})
    spans = [
        {"kind": kind, "number": span.number, "starts_at": span.starts_at, "state": to_document(span, currency)}
        for kind, timeline in book.timelines().items()
        for span in timeline.take_changed()
    ]
    session.send(
        "append",
        table=book.setup.table.encode(),
        base=base,
        head=_json(to_document(book.head, currency)),
        journal=_json([_journal_row(link) for link in links]),
        entries=_json(rows.entries),
        postings=_json(rows.postings),
        wagers=_json(rows.wagers),
        figures=_json([flat(row) for row in rows.figures]),
        timelines=_json(spans),
        marked_days=_json(
            [{"day": day, "seq": seq} for day, seq in sorted(affected_days(book, links, rows, today).items())]
        ),
    )
    if rows.counts:
        session.send("append_counts", base=base, counts=_json([flat(row) for row in rows.counts]))
    if rows.moves:
        session.send("append_moves", base=base, moves=_json(rows.moves))
    if rows.reassignments:
        session.send("append_reassignments", base=base, reassignments=_json(rows.reassignments))
    if rows.rounds:
        session.send("append_rounds", base=base, rounds=_json(rows.rounds))
    for kind, timeline in book.timelines().items():
        if timeline.shortened:
            session.send(
                "shorten_timeline", table=book.setup.table.encode(), kind=kind.encode(), count=b"%d" % timeline.count
            )
    if records := [
        {"kind": kind, "name": name, "state": to_document(record, currency)}
        for kind, register in book.registers().items()
        for name, record in register.take_changed().items()
    ]:
        session.send("store_registers", base=base, registers=_json(records))
    if tabs := {(row.patron, row.seat): row for row in rows.postings if row.account == Account.TAB}:
        session.send("store_tabs", base=base, tabs=_json(list(tabs.values())))  # Each one's last line has its balance.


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
    place["line"] = row.line
    figures: dict[str, int] = msgspec.to_builtins(row.figures)
    return place | figures | {name: None for name in OMITTED_WHILE_ZERO if figures.get(name) == 0}


def _journal_row(link: Link) -> dict[str, object]:
    entry = link.entry
    return {
        "seq": entry.seq,
        "voids": entry.voids,
        "key": entry.key,
        "part": entry.part,
        "hash": "\\x" + link.hash,
        "text": link.text,
    }
