"""The write path. It records every entry of every kind, alone or in a batch."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import msgspec

from service.books.actors import Actor
from service.books.book import Book, later
from service.books.cage.following import accrue, bring_markers
from service.books.clerk import Clerk, Origin
from service.books.format import chain, fingerprints
from service.books.requests import Request
from service.refusals import Conflict, Invalid, NotFound, Refusal
from service.store.books import Loaded, load_free_books, load_locked_book
from service.store.database import Database, Session
from service.store.journal import Addition, append, append_all

_SELF_CONTAINED = frozenset({"hands", "misdeals", "movements"})


@dataclass(frozen=True, slots=True)
class Event:
    """A request under its idempotency key. Only the entries that Pitbook makes by itself have none."""

    key: str | None
    request: Request


class LoneEvent(NamedTuple):
    """An event that came in a request of its own."""

    actor: Actor
    table: str
    event: Event


@dataclass(frozen=True, slots=True)
class Receipt:
    """The stored texts of the entries that an event made: now, or (`replayed`) when it was first sent."""

    texts: Sequence[str]
    replayed: bool


@dataclass(frozen=True, slots=True)
class UnreadableEvent:
    """It is refused before it is a request. The other events are still tried, so that all are named."""

    route: str | None
    refusal: Refusal


class RefusedEvent(Exception):
    """`refusals` has every event that is known to be bad, by index, the first found first. Nothing is recorded."""

    def __init__(self, refusals: Mapping[int, Refusal]) -> None:
        super().__init__(refusals)
        self.refusals = refusals
        self.index, self.refusal = next(iter(refusals.items()))


def record_batch(
    database: Database, actor: Actor, book: str, events: Sequence[Event | UnreadableEvent]
) -> list[Receipt]:
    """Record events in order, all or none. They are durable when this returns."""
    with database.transaction(defers=True) as session:
        return write(session, actor, book, events)


def write(
    session: Session,
    actor: Actor,
    book: str,
    events: Sequence[Event | UnreadableEvent],
    simulated_now: datetime | None = None,
    instalment: int | None = None,
    trips: Collection[str] = (),
) -> list[Receipt]:
    """Lock the book, read it, decide, and append, inside the caller's transaction.

    `simulated_now` stands in for the clock, so that a demo's history is not all flagged as late. With an
    `instalment`, in a transaction that defers, PostgreSQL stores that many entries while the next are being decided.
    A cage first takes in the tables' markers, and afterwards accrues for the trips that changed and for `trips`.
    """
    actor.require_table(book)
    admitted, refused = _admit(actor, events)
    if refused and not admitted:
        raise RefusedEvent(refused)
    loaded = load_locked_book(session, book, [event.key for event, _ in admitted.values() if event.key is not None])
    now = loaded.now if simulated_now is None else later(loaded.book.head.recorded_at, simulated_now)
    clerk = Clerk(loaded.book, now, loaded.opens_on)
    today = clerk.book.setup.calendar.gaming_day(loaded.now)
    bring_markers(clerk)
    receipts = []
    for index, (event, fingerprint) in admitted.items():
        if event.request.sums_stored_rows and clerk.links:
            append(session, clerk.book, *clerk.take_recorded(), today)
        try:
            receipts.append(_replayed(loaded, event, fingerprint) or _entered(clerk, actor, event, fingerprint))
        except Refusal as refusal:
            if _is_certain(refusal, [event, *(events[earlier] for earlier in refused if earlier < index)]):
                refused[index] = refusal
        if instalment and len(clerk.links) >= instalment and not refused:
            append(session, clerk.book, *clerk.take_recorded(), today)
            session.start()
    if refused:
        raise RefusedEvent(refused)
    accrue(clerk, trips)
    if clerk.links:
        append(session, clerk.book, *clerk.take_recorded(), today)
    return receipts


def record_together(database: Database, events: Sequence[LoneEvent]) -> list[Receipt | None]:
    """Record one event at each of several tables, with one statement for each step and one commit.

    An event gets None if its table is locked or has had its turn, or if it is refused. `write` then says why.
    """
    keys: dict[str, list[str]] = {}
    for _, table, event in events:
        keys.setdefault(table, [event.key] if event.key else [])
    with database.transaction(defers=True) as session:
        free = load_free_books(session, keys)
        decided = [_decided(free.pop(each.table), each) if each.table in free else (None, None) for each in events]
        if additions := [addition for _, addition in decided if addition and addition.links]:
            append_all(session, additions)
    return [receipt for receipt, _ in decided]


def _decided(loaded: Loaded[Book], lone: LoneEvent) -> tuple[Receipt, Addition] | tuple[None, None]:
    actor, table, event = lone
    clerk = Clerk(loaded.book, loaded.now, loaded.opens_on)
    try:
        actor.require_table(table)
        fingerprint = _admitted(actor, event)
        receipt = _replayed(loaded, event, fingerprint) or _entered(clerk, actor, event, fingerprint)
    except Refusal:
        return None, None
    return receipt, Addition(clerk.book, *clerk.take_recorded(), clerk.book.setup.calendar.gaming_day(loaded.now))


def _admit(
    actor: Actor, events: Sequence[Event | UnreadableEvent]
) -> tuple[dict[int, tuple[Event, str | None]], dict[int, Refusal]]:
    """Check what needs no lock, rights before any replay among it. Those that pass get their fingerprints."""
    refused = {index: event.refusal for index, event in enumerate(events) if isinstance(event, UnreadableEvent)}
    admitted, keys = {}, set()
    for index, event in enumerate(events):
        if isinstance(event, UnreadableEvent):
            continue
        try:
            fingerprint = _admitted(actor, event)
            if event.key is not None and event.key in keys:
                raise Invalid("duplicate_key", f"The key {event.key!r} is in this batch twice. Send each once.")
            admitted[index] = event, fingerprint
        except Refusal as refusal:
            refused[index] = refusal
        keys.add(event.key)
    return admitted, refused


def _admitted(actor: Actor, event: Event) -> str | None:
    """The event's fingerprint, if the actor may ask for it."""
    actor.require(event.request.roles_needed())
    return None if event.key is None else fingerprints.fingerprint(event.request)


def _is_certain(refusal: Refusal, with_those_refused_before: Sequence[Event | UnreadableEvent]) -> bool:
    """An event may be at odds with the books only because an earlier one is missing from them."""
    routes = [
        each.route if isinstance(each, UnreadableEvent) else each.request.route for each in with_those_refused_before
    ]
    return len(routes) == 1 or not isinstance(refusal, Conflict | NotFound) or _SELF_CONTAINED.issuperset(routes)


def _replayed(loaded: Loaded[Book], event: Event, fingerprint: str | None) -> Receipt | None:
    if event.key is None or event.key not in loaded.recorded:
        return None
    texts = loaded.recorded[event.key]
    first = msgspec.json.decode(texts[0])
    if first["fingerprint"] != fingerprint and not _is_reworded(event.request, texts[0], loaded.book):
        raise Invalid(
            "idempotency_key_reused",
            f"The key {event.key!r} already recorded a different request, as entry {first['seq']}. "
            "Give each new request a new key.",
            seq=first["seq"],
        )
    return Receipt(texts, replayed=True)


def _is_reworded(request: Request, recorded: str, book: Book) -> bool:
    entry = chain.read(recorded, book.setup)
    return any(fingerprints.fingerprint(other) == entry.fingerprint for other in request.other_wordings(entry))


def _entered(clerk: Clerk, actor: Actor, event: Event, fingerprint: str | None) -> Receipt:
    links = clerk.record(actor, event.request, Origin(event.key, fingerprint))
    return Receipt([link.text for link in links], replayed=False)
