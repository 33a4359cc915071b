"""Writing a period's evidence file, from one snapshot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import IO, cast

import msgspec

from service.audit.checks.citations import cited_ranges
from service.audit.checks.opening_state import OpeningState, state_of
from service.audit.checks.parallel import Progress, counting
from service.audit.checks.recount import Recount, Task
from service.audit.database.stored_seals import read_claims, report_text, sealed_reports
from service.audit.database.stored_table import journal_chunks, reached_after, revision_reader, texts_of
from service.audit.evidence.lines import (
    Contents,
    End,
    Extent,
    FileHeading,
    Finance,
    Journal,
    Line,
    Manifest,
    Provisional,
    SealLine,
    totals_sheet,
)
from service.books.book import Setup
from service.books.cage.state import CageSetup
from service.books.calendar import DAY, days_between
from service.books.format import chain
from service.books.format.versions import FORMAT
from service.books.table.state import TableSetup
from service.processes import Advance
from service.refusals import Invalid
from service.reports.days.revision import Revision, revision_text
from service.reports.days.stored import latest_totals, read_revision
from service.reports.days.summing import sum_cages, sum_day
from service.reports.finance.stored import setting_documents
from service.reports.revenue.reading import read_earned
from service.reports.revenue.sealed import earned_documents
from service.seals.seal import parse_seal
from service.seals.signing import SigningKey
from service.store.books import Cutoff, list_books, list_cages
from service.store.database import Database, Session
from service.store.properties import Property, read_property


class Unsound(Exception):
    """The books are too damaged for a file to be made of them."""


class _SigningWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._hash = file, sha256()

    def line(self, line: Line) -> None:
        self.texts([msgspec.json.encode(line).decode()])

    def texts(self, texts: Sequence[str]) -> None:
        lines = ("\n".join(texts) + "\n").encode()
        self._hash.update(lines)
        self._file.write(lines)

    def end(self, key: SigningKey) -> None:
        text = msgspec.json.encode(Manifest(key.public.id, self._hash.hexdigest(), "pitbook evidence")).decode()
        self.line(End(text, key.sign(text)))


@dataclass(frozen=True, slots=True)
class Export:
    """With `whole`, each journal starts at entry 1, so that the file needs no opening states."""

    property: str
    first: date
    last: date
    whole: bool = False


def write_evidence(
    database: Database, key: SigningKey, asked: Export, file: IO[bytes], progress: Progress = lambda done, total: None
) -> Contents:
    if asked.first > asked.last:
        raise Invalid("bad_period", f"The period starts on {asked.first}, after it ends. Swap the two days.")
    with database.snapshot() as session:
        casino, writer = read_property(session, asked.property), _SigningWriter(file)
        heading = FileHeading(FORMAT, casino.id, asked.first, asked.last, session.now())
        writer.line(heading)
        sealed = _write_seals(session, writer, asked)
        setups = {cutoff.setup.table: cutoff.setup for cutoff in list_books(session, casino.id)}
        cited = _cited(session, asked)
        found = (_extent(session, asked, table, sealed.get(table, _Sealed()), cited[table]) for table in setups)
        extents = list(filter(None, found))
        closed = {each.day for each in latest_totals(session, casino.id, asked.first, asked.last)}
        today = casino.calendar.gaming_day(heading.exported_at)
        begun = set(days_between(max(asked.first, casino.first_day or date.max), min(asked.last, today)))
        cutoffs = [_cutoff(session, setups[extent.table], extent.through) for extent in extents]
        tables = cast(list[Cutoff[TableSetup]], [each for each in cutoffs if isinstance(each.setup, TableSetup)])
        cages = [each for each in cutoffs if isinstance(each.setup, CageSetup)]

        def days() -> Iterator[Revision]:
            for day in sorted(begun | closed):
                revision = read_revision(session, casino.id, day)
                if revision is None:
                    parts = sum_day(session, tables, day), sum_cages(session, cages, day)
                    revision = Revision(casino.id, day, 0, heading.exported_at, *parts)
                    writer.line(Provisional(revision_text(revision)))
                yield revision

        totals = totals_sheet(days())
        writer.line(_finance(session, casino, heading))
        advance = counting(progress, sum(extent.through for extent in extents))
        for extent in extents:
            _write_journal(session, writer, asked, extent, advance)
        writer.end(key)
    return Contents(heading, tuple(extents), tuple(sorted(begun - closed)), totals)


@dataclass(frozen=True, slots=True)
class _Sealed:
    """The entries of one table that the file's seals name: those that its revisions cover, and all."""

    covered: tuple[int, ...] = ()
    named: tuple[int, ...] = ()


def _write_seals(session: Session, writer: _SigningWriter, asked: Export) -> dict[str, _Sealed]:
    """From the period's first seal to the property's last, which shows that no later revision is left out."""
    after = session.value("seals_before_day", property=asked.property, day=asked.first)
    # The seal before is read too, since it would be missing if the period's first had been deleted.
    if faults := read_claims(session, asked.property, None, after=max(after - 1, 0), tables=frozenset()).faults:
        raise Unsound(faults.listed()[0].detail)
    covered: dict[str, set[int]] = defaultdict(set)
    named: dict[str, set[int]] = defaultdict(set)
    for row in sealed_reports(session, asked.property, after):
        of_period = row.day is not None and asked.first <= row.day <= asked.last
        writer.line(
            SealLine(row.number, row.text, row.signature, report_text(row) if of_period or row.period else None)
        )
        for entry in parse_seal(row.text).tables:
            named[entry.table].add(entry.seq)
            if of_period:
                covered[entry.table].add(entry.seq)
    return {table: _Sealed(tuple(covered[table]), tuple(seqs)) for table, seqs in named.items()}


def _finance(session: Session, casino: Property, heading: FileHeading) -> Finance:
    settings = setting_documents(session, casino.id, max(heading.last, casino.locked_through or date.min))
    earlier = []
    if months := heading.whole_months():
        last = months.first - DAY
        earlier = earned_documents(read_earned(session, casino.id, date.min, last).within(date.min, last))
    return Finance(tuple(settings), tuple(earlier))


def _cited(session: Session, asked: Export) -> dict[str, list[int]]:
    """By book, where the file must start and end to hold all that the cages' entries of the period rest on."""
    ends: dict[str, list[int]] = defaultdict(list)
    for cage in list_cages(session, asked.property):
        for row in session.stream("citing_entries", cage=cage.setup.table, first=asked.first, last=asked.last):
            for table, first, last in cited_ranges(chain.read(row.text, cage.setup)):
                ends[table] += [first - 1, last]
    return ends


def _extent(session: Session, asked: Export, table: str, sealed: _Sealed, cited: Sequence[int]) -> Extent | None:
    """From before the period's first entry to the last that its reports cover, which may lie long after it."""
    booked = session.row("entries_of_period", table=table, first=asked.first, last=asked.last)
    through = max([*sealed.covered, *cited, booked.last or 0])
    if not through:
        return None
    after = 0 if asked.whole else min([*sealed.covered, *cited, booked.first - 1 if booked.first else through])
    # A void and its replacement are read together.
    while after and session.value("part_of_entry", table=table, seq=after + 1):
        after -= 1
    return Extent(table, after, through, max((seq for seq in sealed.named if after <= seq <= through), default=0))


def _cutoff(session: Session, setup: Setup, seq: int) -> Cutoff[Setup]:
    found = session.rows("journal_entries", table=setup.table, seqs=[seq])
    if not found:
        raise Unsound(f"{setup.table} has no entry {seq}")
    return Cutoff(setup, seq, found[0].hash)


def _write_journal(session: Session, writer: _SigningWriter, asked: Export, extent: Extent, advance: Advance) -> None:
    table, after, through = extent.table, extent.after, extent.through
    opening = _opening(session, asked, extent, advance).document() if after else None
    earlier = texts_of(session, table, {seq for seq in reached_after(session, table, after, through) if seq <= after})
    writer.line(Journal(table, after, through, opening, earlier))
    written = 0
    for rows in journal_chunks(session, table, after, through):
        writer.texts([row.text for row in rows])
        written += len(rows)
        advance(len(rows))
    if written != through - after:
        raise Unsound(f"{table} lacks some of its entries from {after + 1} to {through}")


def _opening(session: Session, asked: Export, extent: Extent, advance: Advance) -> OpeningState:
    """The state is about to be signed, so it is folded from the chain itself and not read from any projection."""
    task = Task(property=asked.property, table=extent.table, decides_after=extent.after)
    audit = Recount(task, frozenset(), revision_reader(session, asked.property))
    for rows in journal_chunks(session, extent.table, 0, extent.after):
        for row in rows:
            audit.follow(row.seq, row.text)
        audit.take_rows()
        advance(len(rows))
    if audit.faults or audit.book is None:
        raise Unsound(str(next(iter(audit.faults.listed()), f"{extent.table} has no entries")))
    if any(asked.first <= day <= asked.last for day in audit.sums.days):
        raise Unsound(f"the projections of {extent.table} lack entries of this period")
    shoe = session.row("reach_of_new_entries", table=extent.table, after=extent.after).shoe
    return state_of(audit.book, audit.sums, shoe)
