"""Auditing one table of the database, within the caller's snapshot."""

from collections.abc import Callable, Iterator, Set
from dataclasses import asdict
from datetime import date
from typing import Any

from service.audit.checks.claims import ReportPlace
from service.audit.checks.faults import Check, difference
from service.audit.checks.recount import CHUNK, Recount, Task
from service.audit.database.stored_rows import FIRST_SEQ, LAST_SEQ, StoredRows, marked_days
from service.books.archive import REACHING_BACK, reached_for
from service.books.book import Book
from service.books.cage.state import Cage
from service.books.entry import Link
from service.books.kinds.locks import Lock
from service.books.projections import Projection
from service.books.table.state import Table
from service.processes import Advance
from service.reports.days.revision import Posted
from service.reports.days.summing import sum_cages, sum_day
from service.reports.days.tally import TableDay
from service.store.books import Cutoff, list_books
from service.store.database import Session


def journal_chunks(session: Session, table_id: str, after: int, through: int = LAST_SEQ) -> Iterator[list[Any]]:
    while rows := session.rows("journal_rows", table=table_id, after=after, through=through, limit=CHUNK):
        yield rows
        after = rows[-1].seq


def reached_after(session: Session, table_id: str, after: int, through: int = LAST_SEQ) -> set[int]:
    """The entries that this part of the journal voids, amends, recalls or moves."""
    patterns = [f"%{mark}%" for mark in REACHING_BACK]
    rows = session.stream("reaching_back", table=table_id, after=after, through=through, patterns=patterns)
    return {seq for row in rows for seq in reached_for(row.text)}


def texts_of(session: Session, table_id: str, seqs: Set[int]) -> tuple[str, ...]:
    return tuple(row.text for row in session.rows("journal_entries", table=table_id, seqs=list(seqs)))


def revision_reader(session: Session, property_id: str) -> Callable[[ReportPlace], str]:
    return lambda report: session.value("revision", property=property_id, day=report.day, revision=report.place)


class StoredTable(Recount):
    def __init__(self, session: Session, task: Task) -> None:
        self._session = session
        self._starts_after = task.start.head.seq if task.start else 0
        voided = reached_after(session, task.table, self._starts_after)
        super().__init__(task, voided, revision_reader(session, task.property))

    def verify(self, closed_days: Set[date], advance: Advance) -> None:
        stored = StoredRows(self._session, self.task.table, self.faults)
        first = self._starts_after + 1 if self.task.start else FIRST_SEQ
        for count, rows in self.chunks():
            if self.book:
                stored.compare_entries(rows, first, self.walk.seq)
            first = self.walk.seq + 1
            advance(count)
        if book := self.book:
            stored.compare_entries(Projection(), first, LAST_SEQ)
            stored.compare_state(book, self.sums, self.task.start.first_shoe if self.task.start else 0)
            for day in self.outdated(closed_days - marked_days(self._session, self.task.property)):
                detail = f"the report of {day} is out of date, and no new revision is due"
                self.faults.add(Check.REPORT, None, detail, "days out of date")
        if isinstance(book, Cage):
            self._check_citations(book)

    def chunks(self) -> Iterator[tuple[int, Projection]]:
        """Walk the whole journal, yielding the number and the rows of each run of entries."""
        self._check_behind_start()
        for rows in journal_chunks(self._session, self.task.table, self._starts_after, self.task.stop_at or LAST_SEQ):
            for row in rows:
                link = self.follow(row.seq, row.text)
                if link is not None:
                    self._check_row(row, link)
            yield len(rows), self.take_rows()
        if self.task.stop_at is None:
            self.finish()
            self.check_end(self.walk.seq)

    def books(self, table: Table, day: date, seq: int) -> TableDay | None:
        if self.task.start is None:
            return super().books(table, day, seq)
        # The day's earlier entries are not walked again, but their rows were compared when they were new.
        return sum_day(self._session, [Cutoff(table.setup, seq, "")], day)[0].books

    def posted(self, cage: Book, day: date, seq: int) -> dict[str, Posted] | None:
        if self.task.start is None:
            return super().posted(cage, day, seq)
        return sum_cages(self._session, [Cutoff(cage.setup, seq, "")], day)[0].books

    def _check_citations(self, cage: Cage) -> None:
        """The projections only find the entries. Each book's own audit shows that they hide none."""
        for cutoff in list_books(self._session, cage.setup.property):
            if (setup := cutoff.setup).currency == cage.setup.currency:
                wanted = asdict(self.citations.wanted(setup.table))
                for row in self._session.stream("entries_for_citations", table=setup.table, **wanted):
                    self.citations.show(cage, setup, row.text or "")
        self.citations.finish(cage)

    def _check_behind_start(self) -> None:
        if self.task.start is None:
            return
        behind = [claim for claim in self.task.claims if claim.seq < self._starts_after]
        seqs = [self._starts_after, *(claim.seq for claim in behind)]
        hashes = {row.seq: row.hash for row in self._session.rows("journal_entries", table=self.task.table, seqs=seqs)}
        if hashes.get(self._starts_after) != self.task.start.head.hash:
            self.faults.add(Check.CHAIN, self._starts_after, "it has changed or gone since it was last verified")
        for claim in behind:
            self.check_claim(claim, hashes.get(claim.seq))

    def _check_row(self, row: Any, link: Link) -> None:
        entry = link.entry
        stored = (row.table_id, row.key, row.part, row.voids, row.hash)
        expected = (entry.table, entry.key, entry.part, entry.voids, link.hash)
        if stored != expected:
            names = ("table_id", "key", "part", "voids", "hash")
            differs = difference(dict(zip(names, stored, strict=True)), dict(zip(names, expected, strict=True)))
            self.faults.add(Check.CHAIN, row.seq, f"its row in the journal is at odds with its text: {differs}")
        if isinstance(entry.body, Lock) and not self._has_lock(entry.body.period):
            self.faults.add(Check.SEAL, row.seq, f"it locks {entry.body.period}, and the property has no such lock")

    def _has_lock(self, period: str) -> bool:
        return bool(self._session.value("has_lock", property=self.task.property, period=period))

    def check_end(self, end: int) -> None:
        """A cut that no seal shows may still show in what was derived from the lost entries."""
        if any(claim.seq > end for claim in self.task.claims):
            return
        if reached := self._session.value("reached_beyond", table=self.task.table, seq=end):
            detail = f"the journal is cut off here, and the table's state and rows reach entry {reached}"
            self.faults.add(Check.CHAIN, end + 1, detail)
        elif not end:
            self.faults.add(Check.CHAIN, 1, "the journal is empty")
