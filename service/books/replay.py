"""Deciding a stored journal again, entry by entry, to see whether the same entries come out."""

from collections.abc import Iterable, Set
from dataclasses import replace
from datetime import date

from service.books.actors import Actor, Role
from service.books.clerk import Origin, compose
from service.books.entry import Entry, Link
from service.books.kinds.voids import Void
from service.books.requests import Occasion
from service.books.table import Archive, Table, later

_EVERY_ROLE = frozenset(Role)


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
        occasion = Occasion(
            table=self.table,
            actor=Actor(stored.actor, _EVERY_ROLE),
            now=later(self.table.head.recorded_at, stored.recorded_at),
            opens_on=date.min,
            void=self._awaiting_replacement,
        )
        draft = stored.body.request(stored, self.table).decide(occasion)
        return compose(occasion, draft, Origin(stored.key, stored.fingerprint, stored.part))

    def advance(self, link: Link) -> None:
        """Move on past a stored entry, whether or not it was as expected."""
        entry = link.entry
        self._awaiting_replacement = entry if isinstance(entry.body, Void) and entry.body.replaced else None
        if entry.seq in self._to_be_voided:
            self._originals[entry.seq] = entry
        if entry.voids is not None:
            self._voided_by[entry.voids] = entry.seq
        self.table.apply(link)
