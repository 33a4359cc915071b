"""Reading a table's state, and the older parts of it on demand."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any, Generic

import msgspec

from service.books.accounts import AccountHolder
from service.books.entry import Entry
from service.books.format import chain
from service.books.format.documents import from_document
from service.books.table.shift import Shift
from service.books.table.shoe import Shoe
from service.books.table.state import Archive, Head, RulesVersion, Setup, Table, TabLine, later
from service.books.table.timeline import S, Shelf, Timeline
from service.money import Currency
from service.refusals import NotFound
from service.store.database import Session

_SPANS: Mapping[type, str] = {RulesVersion: "rules", Shoe: "shoe", Shift: "shift"}


@dataclass(frozen=True, slots=True)
class Cutoff:
    """A table's journal up to a certain entry."""

    setup: Setup
    seq: int
    hash: str


@dataclass(frozen=True, slots=True)
class Loaded:
    """`recorded` has the stored texts of each key that was asked about and is already used."""

    table: Table
    now: datetime
    opens_on: date
    recorded: Mapping[str, Sequence[str]]


def load_table(session: Session, table_id: str, keys: Collection[str] = ()) -> Loaded:
    """The table reads from `session` when it needs its past, so it is good only as long as that is."""
    row = session.fetch("table_state", table=table_id.encode(), keys=msgspec.json.encode(list(keys)))
    if row is None:
        raise unknown_table(table_id)
    setup = parse_setup(row["setup"])
    head = from_document(row["head"], Head, setup.currency)
    table = Table(
        setup,
        head,
        tabs={AccountHolder(patron, seat): balance for patron, seat, balance in row["tabs"] or ()},
        rules=StoredShelf(session, setup, RulesVersion).timeline(row["timelines"]),
        shoes=StoredShelf(session, setup, Shoe).timeline(row["timelines"]),
        shifts=StoredShelf(session, setup, Shift).timeline(row["timelines"]),
        archive=StoredArchive(session, setup),
    )
    recorded = defaultdict(list)
    for key, text in row["recorded"] or ():
        recorded[key].append(text)
    # A clock that is set back must not make the journal's own times run backwards.
    now = later(head.recorded_at, datetime.fromisoformat(row["now"]))
    return Loaded(table, now, date.fromisoformat(row["opens_on"]), dict(recorded))


def lock_table(session: Session, table_id: str) -> None:
    """Wait for the table's other writers, and hold them off until the transaction ends."""
    session.send("lock_table", table=table_id.encode())


def list_tables(
    session: Session,
    property_id: str | None = None,
    only: Collection[str] | None = None,
    after: str = "",
    limit: int | None = None,
) -> list[Cutoff]:
    """Tables by id, each as far as its journal goes at one and the same moment."""
    names = None if only is None else list(only)
    rows = session.rows("tables", property=property_id, only=names, after=after, limit=limit)
    return [Cutoff(parse_setup(row.setup), row.seq, row.hash) for row in rows]


def read_setup(session: Session, table_id: str) -> Setup:
    found = list_tables(session, only=[table_id])
    if not found:
        raise unknown_table(table_id)
    return found[0].setup


def unknown_table(table_id: str) -> NotFound:
    return NotFound("unknown_table", f"There is no table {table_id!r}. An admin sets one up at /v1/tables.")


@lru_cache(maxsize=4096)
def parse_setup(text: str) -> Setup:
    return from_document(msgspec.json.decode(text), Setup)


@lru_cache(maxsize=4096)
def parse_rules(text: str, currency: Currency) -> RulesVersion:
    return from_document(msgspec.json.decode(text), RulesVersion, currency)


class StoredShelf(Shelf[S], Generic[S]):
    def __init__(self, session: Session, setup: Setup, span: type[S]) -> None:
        self._session, self._setup, self._span = session, setup, span

    def timeline(self, latest: Mapping[str, tuple[str | None, int]]) -> Timeline[S]:
        text, count = latest[_SPANS[self._span]]
        if text is None:
            return Timeline(self)
        currency = self._setup.currency
        span: Any = (
            parse_rules(text, currency)
            if self._span is RulesVersion
            else from_document(msgspec.json.decode(text), self._span, currency)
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
        return [from_document(row.state, self._span, self._setup.currency) for row in rows]


class StoredArchive(Archive):
    def __init__(self, session: Session, setup: Setup) -> None:
        self._session, self._setup = session, setup

    def entry(self, seq: int) -> Entry | None:
        row = self._row(seq)
        return None if row is None else chain.read(row.text, self._setup.currency)

    def voided_by(self, seq: int) -> int | None:
        row = self._row(seq)
        return None if row is None else row.voided_by

    def tab_history(self, holder: AccountHolder) -> Sequence[TabLine]:
        rows = self._session.rows("tab_history", table=self._setup.table, patron=holder.patron, seat=holder.seat)
        return [TabLine(*row) for row in rows]

    def _row(self, seq: int) -> Any:
        row = self._session.row("journal_page", table=self._setup.table, after=seq - 1, limit=1)
        return row if row and row.seq == seq else None
