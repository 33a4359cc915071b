"""Deciding a stored journal again, entry by entry, to see whether the same entries come out."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from service.books.actors import Actor, Role
from service.books.book import Book, later
from service.books.calendar import TZDATA, Calendar
from service.books.clerk import Origin, compose
from service.books.entry import Entry, Link
from service.books.kinds.voids import Void
from service.books.requests import Context
from service.refusals import Refusal

_EVERY_ROLE = frozenset(Role)
_CLOCK_CHANGES = (0, 60, -60, 30, -30, 120, -120)


@dataclass(frozen=True, slots=True)
class _Skewed(Calendar):
    """A calendar whose days all start a little earlier or later."""

    skew: timedelta

    def start_of(self, day: date) -> datetime:
        return Calendar.start_of(self, day) + self.skew


class Replay:
    """The book's archive must keep every entry that the rest of the journal reaches back for."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._awaiting_replacement: Entry | None = None

    def expected(self, stored: Entry) -> Entry:
        """The entry that the stored one's own inputs lead to. A refusal means that they lead to none."""
        if stored.tzdata != TZDATA:
            # The law on clocks may have changed between that edition and this, and the entry was right in its day.
            for minutes in _CLOCK_CHANGES:
                with suppress(Refusal):
                    if self._decided(stored, _skewed(self.book, minutes) if minutes else self.book) == stored:
                        return stored
        return self._decided(stored, self.book)

    def _decided(self, stored: Entry, book: Book) -> Entry:
        context = Context(
            book=book,
            actor=Actor(stored.actor, _EVERY_ROLE),
            now=later(book.head.recorded_at, stored.recorded_at),
            opens_on=date.min,
            format=stored.format,
            void=self._awaiting_replacement,
        )
        draft = stored.body.request(stored, book).decide(context)
        return compose(context, draft, Origin(stored.key, stored.fingerprint, stored.part, stored.tzdata))

    def advance(self, link: Link) -> None:
        """Move on past a stored entry, whether or not it was as expected."""
        entry = link.entry
        self._awaiting_replacement = entry if isinstance(entry.body, Void) and entry.body.replaced else None
        self.book.apply(link)


def _skewed(book: Book, minutes: int) -> Book:
    own = book.setup.calendar
    calendar = _Skewed(own.timezone, own.day_starts_at, own.fiscal_year_starts, timedelta(minutes=minutes))
    return replace(book, setup=replace(book.setup, calendar=calendar))
