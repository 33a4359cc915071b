"""The older parts of a book's state, which are read on demand."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache
from typing import Any, Generic

import msgspec

from service.books.accounts import AccountHolder
from service.books.archive import MOST_MOVED, Archive, TabLine
from service.books.book import Setup
from service.books.calendar import DAY
from service.books.catalogue import KINDS
from service.books.entry import Entry, PlayBody
from service.books.format import chain
from service.books.format.documents import from_document
from service.books.register import V
from service.books.table.round import RoundStatus, RoundStep
from service.books.table.shift import Shift
from service.books.table.shoe import Shoe
from service.books.table.state import RulesVersion
from service.books.table.tabs import Tab, Tabs
from service.books.timeline import S, Shelf, Timeline
from service.money import Amount
from service.store.database import Session
from service.store.spellings import spellings_of

TABS_AT_ONCE = 50
"""How many come with a table's state. Nearly always that is all of them."""

_SPANS: Mapping[type, str] = {RulesVersion: "rules", Shoe: "shoe", Shift: "shift"}

_PLAY = [name for name, kind in KINDS.items() if issubclass(kind.body, PlayBody)]


@lru_cache(maxsize=4096)
def parse_rules(text: str, setup: Setup) -> RulesVersion:
    return from_document(msgspec.json.decode(text), RulesVersion, setup.currency, setup.game)


class StoredShelf(Shelf[S], Generic[S]):
    def __init__(self, session: Session, setup: Setup, span: type[S]) -> None:
        self._session, self._setup, self._span = session, setup, span

    def timeline(self, latest: Mapping[str, tuple[str | None, int]]) -> Timeline[S]:
        text, count = latest[_SPANS[self._span]]
        if text is None:
            return Timeline(self)
        span: Any = (
            parse_rules(text, self._setup)
            if self._span is RulesVersion
            else from_document(msgspec.json.decode(text), self._span, self._setup.currency)
        )
        return Timeline(self, span, count)

    def page(self, after: int, limit: int | None) -> list[S]:
        return self._read("spans_by_number", after=after, limit=limit)

    def numbered(self, number: int) -> S | None:
        return next(iter(self.page(number - 1, 1)), None)

    def around(self, moment: datetime) -> list[S]:
        return self._read("spans_around", moment=moment)

    def started_after(self, moment: datetime) -> list[S]:
        return self._read("spans_started_after", moment=moment)

    def _read(self, name: str, **parameters: object) -> list[S]:
        rows = self._session.rows(name, table=self._setup.table, kind=_SPANS[self._span], **parameters)
        return [from_document(row.state, self._span, self._setup.currency, self._setup.game) for row in rows]


class StoredTabs:
    def __init__(self, session: Session, setup: Setup) -> None:
        self._session, self._table = session, setup.table

    def with_first(self, rows: Sequence[tuple[str | None, int | None, Amount]]) -> Tabs:
        return Tabs((Tab(*row) for row in rows), self if len(rows) == TABS_AT_ONCE else None)

    def balance(self, holder: AccountHolder) -> Amount:
        name = "seats_tab" if holder.patron is None else "patrons_tab"
        return self._session.value(name, table=self._table, patron=holder.patron, seat=holder.seat) or 0

    def first(self, limit: int | None) -> list[Tab]:
        return [Tab(*row) for row in self._session.rows("first_tabs", table=self._table, tabs=limit)]

    def spellings_of(self, patron: str) -> list[str]:
        return spellings_of(self._session, patron)


class StoredArchive(Archive):
    """The stored entries, and in memory those of the write in hand."""

    def __init__(self, session: Session, setup: Setup) -> None:
        super().__init__()
        self._session, self._setup = session, setup

    def entry(self, seq: int) -> Entry | None:
        row = self._row(seq)
        return chain.read(row.text, self._setup) if row else super().entry(seq)

    def voided_by(self, seq: int) -> int | None:
        row = self._row(seq)
        return super().voided_by(seq) or (row and row.voided_by)

    def last_step(self, round_id: str) -> RoundStep | None:
        if step := super().last_step(round_id):
            return step
        row = self._session.row("last_round_step", table=self._setup.table, round=round_id)
        return RoundStep(row.seq, round_id, row.round_seq, RoundStatus(row.status)) if row else None

    def play_between(self, start: datetime, end: datetime) -> list[Entry]:
        """A gaming day is never two days from its moment's date in UTC."""
        days = {"first": start.date() - 2 * DAY, "last": min(end.date(), date.max - 2 * DAY) + 2 * DAY}
        within = {"table": self._setup.table, "start": start, "end": end, **days}
        rows = self._session.rows("play_between", **within, kinds=_PLAY, limit=MOST_MOVED + 1)
        stored = [chain.read(row.text, self._setup) for row in rows]
        play = {entry.seq: entry for entry in (*stored, *super().play_between(start, end))}
        return [play[seq] for seq in sorted(play)]

    def tab_history(self, holder: AccountHolder) -> list[TabLine]:
        rows = self._session.rows("tab_history", table=self._setup.table, patron=holder.patron, seat=holder.seat)
        stored = {row.seq: TabLine(*row) for row in rows if (row.amends or row.seq) not in self._voided_by}
        return [*(stored | {line.seq: line for line in super().tab_history(holder) or ()}).values()]

    def _row(self, seq: int) -> Any:
        row = self._session.row("journal_page", table=self._setup.table, after=seq - 1, limit=1)
        return row if row and row.seq == seq else None


def stored_record(session: Session, setup: Setup, kind: str, record: type[V], name: str) -> V | None:
    state = session.value("registered", table=setup.table, kind=kind, name=name)
    return None if state is None else from_document(state, record, setup.currency)
