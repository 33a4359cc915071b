"""Giving events their ids. It follows the journals and the seals, so nothing that writes those waits for it."""

from datetime import date, datetime
from typing import Any

from service.books.format.chain import digest
from service.books.format.documents import Document, canonical
from service.store.announcements import EventType, announce
from service.store.database import Database, Session
from service.store.properties import read_property

_ENTRIES_A_PASS = 10_000
_SEALS_A_PASS = 200
_LONGEST_STALL = "10s"


def number_events(database: Database) -> bool:
    """One bounded pass, which says whether more is waiting. It is safe to call at any time, and from anywhere.

    The events of a pass are stored together with how far it came, so one that dies skips and repeats nothing.
    """
    with database.transaction() as session:
        if not session.value("try_feed_lock", patience=_LONGEST_STALL):
            return False
        # These are read before the books, so that each comes after the entries that it rests on.
        seals, announced = session.rows("seals_ahead_of_feed", limit=_SEALS_A_PASS), session.rows("announcements")
        if _number_entries(session):
            return True
        for announcement in announced:
            _number_announcement(session, announcement)
        for seal in seals:
            _number_seal(session, seal)
        return bool(seals)


def _number_entries(session: Session) -> bool:
    """Each book gets its share of the pass, so that one long import holds up no table."""
    books = session.rows("books_ahead_of_feed")
    if not books:
        return False
    share = max(_ENTRIES_A_PASS // len(books), 1)
    session.run(
        "number_entries",
        tables=[book.table_id for book in books],
        properties=[book.property for book in books],
        firsts=[book.through + 1 for book in books],
        lasts=[min(book.last, book.through + share) for book in books],
    )
    return any(book.last > book.through + share for book in books)


def _number_seal(session: Session, seal: Any) -> None:
    data: Document = {"seal": seal.number, "digest": digest(seal.text)}
    if seal.period is None:
        data |= {"day": seal.day.isoformat(), "revision": seal.revision}
        _add(session, EventType.DAY_CLOSED, seal.property, None, seal.sealed_at, data)
        announce(session, EventType.DAY_FINAL, seal.property, data)
    else:
        data |= {"period": seal.period, "through": seal.locked_through.isoformat(), "locked_by": seal.locked_by}
        _add(session, EventType.PERIOD_LOCKED, seal.property, None, seal.sealed_at, data)
    session.run("pass_seal", property=seal.property, number=seal.number)


def _number_announcement(session: Session, waiting: Any) -> None:
    """Every revision is announced as final, and that is held back until it is known whether it is."""
    holds = waiting.type != EventType.DAY_FINAL or _is_final(session, waiting.property, waiting.data)
    if holds:
        _add(session, EventType(waiting.type), waiting.property, waiting.table_id, waiting.at, waiting.data)
    if holds is not None:
        session.run("drop_announcement", id=waiting.id)


def _is_final(session: Session, property_id: str, revision: Document) -> bool | None:
    """None while the day is stale, since its next build may store nothing new."""
    day = date.fromisoformat(revision["day"])
    standing = session.row(
        "revision_standing", property=property_id, day=day, first=day, last=day, revision=revision["revision"]
    )
    if standing.stale and not read_property(session, property_id).is_locked(day):
        return None
    return not (standing.uncounted or standing.superseded)


def _add(session: Session, event: EventType, property_id: str, table: str | None, at: datetime, data: Document) -> None:
    session.run("number_event", type=event.value, property=property_id, table=table, at=at, data=canonical(data))
