"""Deciding a stored journal again, entry by entry, to see whether the same entries come out."""

from collections.abc import Iterable, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from service.books.actors import Actor, Role
from service.books.calendar import TZDATA, Calendar
from service.books.clerk import Origin, compose
from service.books.entry import Entry, Link
from service.books.requests import Context
from service.books.table.state import Archive, Table, later
from service.books.voids import Void
from service.refusals import Refusal

_EVERY_ROLE = frozenset(Role)
_CLOCK_CHANGES = (0, 60, -60, 30, -30, 120, -120)


@dataclass(frozen=True, slots=True)
class _Skewed(Calendar):
    """A calendar whose days all start a little earlier or later."""

    skew: timedelta

    def start_of(self, day: date) -> datetime:
        return Calendar.start_of(self, day) + self.skew


class Replay(Archive):
    """`to_be_voided` holds the `seq` of every entry that the rest of the journal voids: only those are kept.

    `earlier` are those of them that `table` is already past.
    """

    def __init__(self, table: Table, to_be_voided: Set[int], earlier: Iterable[Entry] = ()) -> None:
        self.table = replace(table, archive=self)
        self._to_be_voided = to_be_voided
        self._originals = {entry.seq: entry for entry in earlier}
        self._voided_by: dict[int, int] = {}
        self._awaiting_replacement: Entry | None = None

    def entry(self, seq: int) -> Entry | None:
        return self._originals.get(seq)

    def voided_by(self, seq: int) -> int | None:
        return self._voided_by.get(seq)

    def expected(self, stored: Entry) -> Entry:
        """The entry that the stored one's own inputs lead to. A refusal means that they lead to none."""
        if stored.tzdata != TZDATA:
            # The law on clocks may have changed between that edition and this, and the entry was right in its day.
            for minutes in _CLOCK_CHANGES:
                with suppress(Refusal):
                    if self._decided(stored, _skewed(self.table, minutes) if minutes else self.table) == stored:
                        return stored
        return self._decided(stored, self.table)

    def _decided(self, stored: Entry, table: Table) -> Entry:
        context = Context(
            table=table,
            actor=Actor(stored.actor, _EVERY_ROLE),
            now=later(table.head.recorded_at, stored.recorded_at),
            opens_on=date.min,
            void=self._awaiting_replacement,
        )
        draft = stored.body.request(stored, table).decide(context)
        return compose(context, draft, Origin(stored.key, stored.fingerprint, stored.part, stored.tzdata))

    def advance(self, link: Link) -> None:
        """Move on past a stored entry, whether or not it was as expected."""
        entry = link.entry
        self._awaiting_replacement = entry if isinstance(entry.body, Void) and entry.body.replaced else None
        if entry.seq in self._to_be_voided:
            self._originals[entry.seq] = entry
        if entry.voids is not None:
            self._voided_by[entry.voids] = entry.seq
        self.table.apply(link)


def _skewed(table: Table, minutes: int) -> Table:
    own = table.setup.calendar
    calendar = _Skewed(own.timezone, own.day_starts_at, own.fiscal_year_starts, timedelta(minutes=minutes))
    return replace(table, setup=replace(table.setup, calendar=calendar))
