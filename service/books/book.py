"""A book: a chain of entries with accounts. Writing, verifying and rebuilding all fold entries into one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, ClassVar

from service.books.accounts import Posting
from service.books.archive import Archive
from service.books.calendar import Calendar
from service.books.entry import Body, Draft, Entry, Link, ShiftEffect
from service.books.figures import Play
from service.books.flags import Flag
from service.books.register import Register
from service.books.timeline import Timeline
from service.games.rules import Game
from service.money import Amount, Currency

GENESIS = "0" * 64
"""What entry 1 has in place of a previous hash."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """What never changes about a book. `table` is its id: stored texts call every book a table."""

    table: str
    property: str
    currency: Currency
    calendar: Calendar
    game: Game | None = None


@dataclass(frozen=True, slots=True)
class Head:
    """Where the journal stands."""

    seq: int = 0
    hash: str = GENESIS
    recorded_at: datetime | None = None
    first_day: date | None = None
    locked_through: date | None = None


@dataclass(slots=True)
class Book:
    """Each sort of book adds what it remembers, and overrides the parts that it has."""

    sort: ClassVar[str]
    setup: Setup
    head: Head = field(default_factory=Head)
    archive: Archive = field(default_factory=Archive)

    def is_locked(self, day: date) -> bool:
        return self.head.locked_through is not None and day <= self.head.locked_through

    def booked_day(self, day: date, now: datetime) -> date:
        """What belongs to a locked day is booked today."""
        return self.setup.calendar.gaming_day(now) if self.is_locked(day) else day

    def apply(self, link: Link) -> None:
        entry = link.entry
        self.take(entry)
        self.archive.add(entry)
        day = min(entry.booked_day, self.head.first_day or entry.booked_day)
        self.head = replace(self.head, seq=entry.seq, hash=link.hash, recorded_at=entry.recorded_at, first_day=day)

    def take(self, entry: Entry) -> None:
        """Change what the book remembers."""
        entry.body.apply(self, entry)

    def timelines(self) -> Mapping[str, Timeline[Any]]:
        return {}

    def registers(self) -> Mapping[str, Register[Any]]:
        return {}

    def whereabouts(self, entry: Entry) -> tuple[int | None, date]:
        """The shift and the gaming day that an entry has by now."""
        return entry.shift, entry.gaming_day

    def amended(self, entry: Entry) -> Body:
        """An entry's body as later entries have left it."""
        return entry.body

    def rules_version_at(self, moment: datetime) -> int:
        return 0

    def standing_flags(self, draft: Draft) -> frozenset[Flag]:
        """The flags that come of the book's own state, whatever the kind."""
        return frozenset()

    def shift_effect(self, draft: Draft, gaming_day: date, now: datetime) -> ShiftEffect:
        return ShiftEffect()

    def figures(self, entry: Entry) -> Play:
        return Play()

    def running_balance(self, posting: Posting) -> Amount | None:
        """The holder's balance as it stands, on an account whose ledger shows one."""
        return None


def later(known: datetime | None, moment: datetime) -> datetime:
    return moment if known is None else max(known, moment)
