"""The simulated staff, and the pen with which they write a book's entries."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count

from service.books.actors import Actor, Role
from service.books.requests import Request
from service.books.table.state import Table
from service.floor.writing import Event, write
from service.store.books import load_book, load_table
from service.store.database import Session

SIMULATOR = Actor("simulator", frozenset({Role.ADMIN}))
TERMINAL = Actor("simulated-terminal", frozenset({Role.TERMINAL}))
SUPERVISOR = Actor("simulated-supervisor", frozenset({Role.SUPERVISOR}))
CASHIER = Actor("simulated-cashier", frozenset({Role.CAGE}))
COUNT_ROOM = Actor("simulated-count-room", frozenset({Role.FINANCE}))


class Pen:
    """Keeps the simulated time, and gathers one actor's requests in a row into one write."""

    def __init__(self, session: Session, table: str, key_prefix: str, now: datetime) -> None:
        self.now = now
        self._session, self._table = session, table
        self._keys: Iterator[str] = (f"{key_prefix}-{number}" for number in count(1))
        self._first_key = f"{key_prefix}-1"
        self._actor = TERMINAL
        self._pending: list[Event] = []

    def has_written_before(self) -> bool:
        return bool(load_book(self._session, self._table, [self._first_key]).recorded)

    def tick(self, seconds: float = 20) -> datetime:
        self.now += timedelta(seconds=round(seconds))
        return self.now

    def note(self, actor: Actor, request: Request) -> None:
        if actor is not self._actor:
            self.flush()
        self._actor = actor
        self._pending.append(Event(next(self._keys), request))

    def flush(self) -> None:
        if self._pending:
            write(self._session, self._actor, self._table, self._pending, self.now)
            self._pending = []

    def table(self) -> Table:
        """The table with everything noted so far."""
        self.flush()
        return load_table(self._session, self._table).book
