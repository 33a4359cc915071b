"""The write path. Every entry of every kind, alone or in a batch, is recorded by `write`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec

from service.books.actors import Actor
from service.books.book import Book, later
from service.books.clerk import Clerk, Origin
from service.books.format import fingerprints
from service.books.requests import Request
from service.refusals import Invalid, Refusal
from service.store.books import Loaded, load_book, lock_book
from service.store.database import Database, Session
from service.store.journal import append


@dataclass(frozen=True, slots=True)
class Event:
    """A request under its idempotency key. Only the entries that Pitbook makes by itself have none."""

    key: str | None
    request: Request


@dataclass(frozen=True, slots=True)
class Receipt:
    """The stored texts of the entries that an event made: now, or (`replayed`) when it was first sent."""

    texts: Sequence[str]
    replayed: bool


class RefusedEvent(Exception):
    """Which event of several was refused. None of them is recorded."""

    def __init__(self, index: int, refusal: Refusal) -> None:
        super().__init__(index, refusal)
        self.index = index
        self.refusal = refusal


def record_batch(database: Database, actor: Actor, book: str, events: Sequence[Event]) -> list[Receipt]:
    """Record events in order, all or none. They are durable when this returns."""
    with database.transaction(defers=True) as session:
        return write(session, actor, book, events)


def write(
    session: Session,
    actor: Actor,
    book: str,
    events: Sequence[Event],
    simulated_now: datetime | None = None,
    instalment: int | None = None,
) -> list[Receipt]:
    """Lock the book, read it, decide, and append, inside the caller's transaction.

    `simulated_now` stands in for the clock, so that a demo's history is not all flagged as late. With an
    `instalment`, in a transaction that defers, PostgreSQL stores that many entries while the next are being decided.
    """
    actor.require_table(book)
    prints = _admit(actor, events)
    lock_book(session, book)
    loaded = load_book(session, book, [event.key for event in events if event.key is not None])
    now = loaded.now if simulated_now is None else later(loaded.book.head.recorded_at, simulated_now)
    clerk = Clerk(loaded.book, now, loaded.opens_on)
    today = clerk.book.setup.calendar.gaming_day(loaded.now)
    receipts = []
    for index, (event, fingerprint) in enumerate(zip(events, prints, strict=True)):
        try:
            receipts.append(_replayed(loaded, event, fingerprint) or _entered(clerk, actor, event, fingerprint))
        except Refusal as refusal:
            raise RefusedEvent(index, refusal) from None
        if instalment and len(clerk.links) >= instalment:
            append(session, clerk.book, *clerk.take_recorded(), today)
            session.start()
    if clerk.links:
        append(session, clerk.book, *clerk.take_recorded(), today)
    return receipts


def _admit(actor: Actor, events: Sequence[Event]) -> list[str | None]:
    """Check what needs no lock, rights before any replay among it, and fingerprint each event."""
    keys: set[str | None] = set()
    for index, event in enumerate(events):
        try:
            actor.require(event.request.roles_needed())
            if event.key is not None and event.key in keys:
                raise Invalid("duplicate_key", f"The key {event.key!r} is in this batch twice. Send each once.")
        except Refusal as refusal:
            raise RefusedEvent(index, refusal) from None
        keys.add(event.key)
    return [None if event.key is None else fingerprints.fingerprint(event.request) for event in events]


def _replayed(loaded: Loaded[Book], event: Event, fingerprint: str | None) -> Receipt | None:
    if event.key is None or event.key not in loaded.recorded:
        return None
    texts = loaded.recorded[event.key]
    first = msgspec.json.decode(texts[0])
    if first["fingerprint"] != fingerprint:
        raise Invalid(
            "idempotency_key_reused",
            f"The key {event.key!r} already recorded a different request, as entry {first['seq']}. "
            "Give each new request a new key.",
            seq=first["seq"],
        )
    return Receipt(texts, replayed=True)


def _entered(clerk: Clerk, actor: Actor, event: Event, fingerprint: str | None) -> Receipt:
    links = clerk.record(actor, event.request, Origin(event.key, fingerprint))
    return Receipt([link.text for link in links], replayed=False)
