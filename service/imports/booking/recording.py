"""Recording a log's new hands, a batch at a time, through the one write path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from service.books.actors import Actor
from service.books.table.kinds.shoes import OpenShoe
from service.floor.writing import Event, RefusedEvent, write
from service.imports.booking.checking import locked_day
from service.imports.booking.settling import request_for
from service.imports.rows.hands import LoggedHand
from service.imports.spool import Spool, unpack
from service.imports.tables import Tables
from service.processes import Advance
from service.refusals import Conflict, Refusal, Unavailable
from service.store.books import load_table, lock_book
from service.store.database import Session, translated

BATCH = 500
"""Few enough hands that live play at the table waits only a moment for each batch."""

INSTALMENT = 25
"""The entries that PostgreSQL stores while the next are decided. Only a batch's last instalment is waited for."""

_RESUME = "What it had booked stays, and running it again goes on from there."


@dataclass(frozen=True, slots=True)
class _Due:
    run: int
    known_shoe: int | None
    key: str
    hand: LoggedHand


@dataclass(slots=True)
class Booker:
    spool: Spool
    session: Session
    tables: Tables
    actor: Actor
    prior_period: bool
    _run: int | None = None
    _shoe: int = 0

    def book(self, tick: Advance) -> int:
        """Record the planned hands, and count them. A batch is all or nothing, so a shoe never opens empty."""
        added = 0
        try:
            with translated():
                for table, due in groupby(self._due(tick), key=lambda each: each.hand.table):
                    while batch := list(islice(due, BATCH)):
                        with self.session.transaction(defers=True) as session:
                            added += self._write(session, table, batch)
        except Unavailable as refusal:
            detail = f"The import stopped, since the database is away or busy. {_RESUME}"
            raise Unavailable(refusal.code, detail) from refusal
        return added

    def _due(self, tick: Advance) -> Iterator[_Due]:
        for stored in self.spool.rows(
            "SELECT run, key, body, runs.shoe FROM plan CROSS JOIN hands USING (line) JOIN runs USING (run) "
            "WHERE key IS NOT NULL AND booked IS NULL ORDER BY place"
        ):
            tick(1)
            yield _Due(stored.run, stored.shoe, stored.key, unpack(stored.body, LoggedHand))

    def _write(self, session: Session, table_id: str, batch: Sequence[_Due]) -> int:
        # Locked first, since a shoe's hands must name the number that it is about to get.
        lock_book(session, table_id)
        table = load_table(session, table_id).book
        shoes = table.shoes.count
        events: list[tuple[_Due, Event]] = []
        for due in batch:
            if not self.prior_period and (locked := locked_day(table, due.hand.at)):
                raise _overtaken(due, locked)
            if due.run != self._run:
                if due.known_shoe is None:
                    shoes += 1
                    events.append((due, Event(f"import:shoe:{shoes}", OpenShoe(at=due.hand.at, carry=True))))
                self._run, self._shoe = due.run, due.known_shoe or shoes
            events.append((due, Event(due.key, request_for(due.hand, self.tables[table_id], self._shoe))))
        try:
            receipts = write(session, self.actor, table_id, [event for _, event in events], instalment=INSTALMENT)
        except RefusedEvent as refused:
            raise _overtaken(events[refused.index][0], refused.refusal) from None
        return len(batch) - sum(receipt.replayed for receipt in receipts)


def _overtaken(due: _Due, refusal: Refusal) -> Conflict:
    return Conflict(
        refusal.code,
        f"The import stopped at line {due.hand.lines[0]}, since the books changed after it was checked: "
        f"{refusal.detail} {_RESUME}",
    )
