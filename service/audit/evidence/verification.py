"""Verifying an evidence file, with no database."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import IO, cast

import msgspec

from service.audit.checks.claims import Claims, ReportPlace, lacking
from service.audit.checks.faults import Check, Fault, Superseded, Verdict, causes, reason
from service.audit.checks.finance import FinanceAudit
from service.audit.checks.opening_state import read_state
from service.audit.checks.parallel import Progress, run_tasks
from service.audit.checks.recount import CHUNK, Recount, Task
from service.audit.evidence.cited import check_citations
from service.audit.evidence.lines import (
    Contents,
    Extent,
    FileHeading,
    Finance,
    Journal,
    Provisional,
    SealLine,
    totals_sheet,
)
from service.audit.evidence.reading import BadFile, Index, entry_lines, index, line_at
from service.audit.evidence.revenue import Recomputed, recompute
from service.books.archive import REACHING_BACK, reached_for
from service.books.cage.state import Cage
from service.books.calendar import Calendar, Period
from service.processes import Advance
from service.reports.days.revision import DayTotals, Revision, parse_revision, totals_of
from service.reports.finance.comparatives import comparatives_in
from service.reports.finance.settings import Setting
from service.reports.periods.months import Months
from service.reports.revenue.months import Earned, MonthRevenue
from service.seals.signing import Keyring


@dataclass(frozen=True, slots=True)
class FileBooks:
    """What a group takes from a sound file: its closed days, revenue and settings, and the digests of its seals."""

    heading: FileHeading
    days: Sequence[DayTotals]
    revenue: Sequence[MonthRevenue]
    settings: Sequence[Setting]
    seals: frozenset[str]

    def months(self, locked_through: date) -> Months:
        """No lock vouches for the settings of later months."""
        sealed = (each for each in self.settings if each.month <= f"{locked_through:%Y-%m}")
        return Months.gather(self.days, self.revenue, comparatives_in(sealed))

    def covers(self, period: Period) -> bool:
        return self.heading.first <= period.first and period.last <= self.heading.last


@dataclass(frozen=True, slots=True)
class FileVerdict:
    """`outdated_days` had late entries that no revision covered yet. A faulty file has no `contents` to rely on."""

    verdict: Verdict
    contents: Contents | None = None
    outdated_days: tuple[date, ...] = ()
    revenue: Recomputed | None = None
    books: FileBooks | None = None


class _Numbers(msgspec.Struct):
    seq: int


@dataclass(frozen=True, slots=True)
class _JournalOutcome:
    faults: list[Fault]
    extent: Extent | None = None
    outdated_days: tuple[date, ...] = ()
    superseded: tuple[Superseded, ...] = ()
    earned: Earned = field(default_factory=Earned)
    calendar: Calendar | None = None


@dataclass(frozen=True, slots=True)
class _InFile:
    """Verifies the table whose journal starts at one of `places`."""

    path: Path
    places: dict[str, int]
    heading: FileHeading
    days: frozenset[date]
    doubtful_days: frozenset[date | None]

    def __call__(self, task: Task, advance: Advance) -> _JournalOutcome:
        with self.path.open("rb") as file:
            journal = cast(Journal, line_at(file, self.places[task.table]))
            try:
                audit = Recount(_started(task, journal), _reached(file), self._text_of)
            except Exception as error:
                detail = f"its opening state cannot be read: {reason(error)}"
                return _JournalOutcome([Fault(Check.FILE, task.property, task.table, None, detail)])
            line_at(file, self.places[task.table])
            _follow(audit, journal, file, advance)
        if task.stop_at is not None:
            return _JournalOutcome(audit.faults.listed())
        if isinstance(book := audit.book, Cage):
            check_citations(self.path, self.places.values(), self.heading, book, audit.citations)
        for day in self._unreported(audit):
            audit.faults.add(Check.REPORT, None, f"it has figures on {day}, and the file has no report of that day")
        extent = Extent(task.table, journal.after, journal.through, audit.sealed_through)
        outdated, calendar = tuple(audit.outdated(self.days)), book.setup.calendar if book else None
        return _JournalOutcome(
            audit.faults.listed(), extent, outdated, tuple(audit.superseded), audit.earned(), calendar
        )

    def _unreported(self, audit: Recount) -> list[date]:
        """The days of the period that have figures in this journal, and that the totals would leave out."""
        if (book := audit.book) is None:
            return []
        last = min(self.heading.last, book.setup.calendar.gaming_day(self.heading.exported_at))
        played = {day for day in audit.sums.booked_days() if self.heading.first <= day <= last}
        return audit.outdated(played - self.days - self.doubtful_days)

    def _text_of(self, report: ReportPlace) -> str:
        with self.path.open("rb") as file:
            return cast(Provisional, line_at(file, report.place)).report


def verify_file(
    path: Path,
    keys: Keyring,
    *,
    known_seals: Iterable[str] = (),
    progress: Progress = lambda done, total: None,
    processes: int | None = None,
) -> FileVerdict:
    try:
        with path.open("rb") as file:
            return _verify(path, _Reports(file, index(path, keys), keys), known_seals, progress, processes)
    except BadFile as error:
        return FileVerdict(Verdict(0, 0, 0, 0, (Fault(Check.FILE, None, None, None, str(error)),)))


class _Reports:
    """All of a file but its entries. `latest` has the place of each day's last report."""

    def __init__(self, file: IO[bytes], found: Index, keys: Keyring) -> None:
        self._file, self.index = file, found
        self.claims = Claims(found.heading.property, keys)
        self.journals: dict[str, tuple[int, int, int]] = {}
        self.latest: dict[date, int] = {}
        self.provisional_days: list[date] = []
        self.closed_days: list[DayTotals] = []
        self.finance = Finance()
        for number, place in enumerate(found.places):
            match line := line_at(file, place):
                case SealLine():
                    if not number:
                        self.claims = Claims(found.heading.property, keys, after=max(line.number - 1, 0))
                    self._add_seal(line, place)
                case Provisional():
                    if day := self.claims.add_revision(line.report, "a day's live figures", place):
                        self.latest[day] = place
                        self.provisional_days.append(day)
                case Finance():
                    self.finance = line
                case Journal():
                    if not 0 <= line.after <= line.through < 2**63:
                        raise BadFile(f"it has been edited: {line.table!r} has no such range of entries")
                    self.journals[line.table] = (place, line.after, line.through)

    def tasks(self) -> list[tuple[Task, range]]:
        """A seal on another day may name an entry outside the file, which says nothing about those in it."""
        tasks = []
        for table, (_, after, through) in self.journals.items():
            named = self.claims.by_table.pop(table, ())
            claims = [each for each in named if each.report or after <= each.seq <= through]
            if any(each.seq < max(after, 1) for each in claims):
                self.claims.faults.add(Check.FILE, None, f"the journal of {table} starts too late for its reports")
            task = Task(property=self.claims.property, table=table, claims=tuple(claims))
            tasks.append((task, range(after + 1, through + 1)))
        for table, claims in self.claims.by_table.items():
            if any(claim.report for claim in claims):
                self.claims.faults.add(Check.FILE, None, f"the journal of {table} is missing")
        return tasks

    def contents(self, extents: Iterable[Extent]) -> Contents:
        totals = totals_sheet(self._revisions())
        ordered = tuple(sorted(extents, key=lambda extent: extent.table))
        return Contents(self.index.heading, ordered, tuple(self.provisional_days), totals)

    def _revisions(self) -> Iterator[Revision]:
        """They are read one at a time, and the totals of each closed day are noted in passing."""
        for day, place in sorted(self.latest.items()):
            revision = parse_revision(cast(Provisional, line_at(self._file, place)).report)
            if revision.revision:
                self.closed_days.append(DayTotals(day, revision.revision, totals_of(revision.tables)))
            yield revision

    def _add_seal(self, line: SealLine, place: int) -> None:
        seal, heading = self.claims.add_seal(line.number, line.text, line.signature), self.index.heading
        if seal is None:
            return
        day = seal.subject.day
        if day is None:
            self.claims.add_report(seal, line.report)
        elif heading.first <= day <= heading.last and self.claims.add_report(seal, line.report):
            self.claims.add_revision(cast(str, line.report), str(seal.subject), place, seal.subject.revision)
            self.latest[day] = place


def _verify(
    path: Path, reports: _Reports, known_seals: Iterable[str], progress: Progress, processes: int | None
) -> FileVerdict:
    claims, tasks = reports.claims, reports.tasks()
    places = {table: place for table, (place, _, _) in reports.journals.items()}
    work = _InFile(path, places, reports.index.heading, claims.closed_days(), frozenset(claims.doubtful_days))
    outcomes = run_tasks(work, tasks, progress, processes)
    faults = [*claims.faults.listed(), *lacking(known_seals, [claims.digests])]
    faults += [fault for outcome in outcomes for fault in outcome.faults]
    if reports.index.edited:
        faults.append(Fault(Check.FILE, None, None, None, "it has been edited since it was exported and signed"))
    finance, revenue = FinanceAudit(claims.property, reports.finance.settings, claims.locks), None
    if not faults and (calendar := next((each.calendar for each in outcomes if each.calendar), None)):
        revenue = recompute(
            finance, reports.index.heading, reports.finance, (each.earned for each in outcomes), calendar
        )
    faults += finance.faults.listed()
    entries = sum(len(numbers) for _, numbers in tasks)
    sealed_reports = claims.reports - len(reports.provisional_days)
    superseded = tuple(sorted(each for outcome in outcomes for each in outcome.superseded))
    verdict = Verdict(len(tasks), entries, sealed_reports, len(claims.digests), causes(faults), superseded)
    if faults:
        return FileVerdict(verdict)
    contents = reports.contents(outcome.extent for outcome in outcomes if outcome.extent)
    outdated = tuple(sorted({day for each in outcomes for day in each.outdated_days}))
    months = revenue.months if revenue else ()
    books = FileBooks(reports.index.heading, reports.closed_days, months, finance.settings, frozenset(claims.digests))
    return FileVerdict(verdict, contents, outdated, revenue, books)


def _started(task: Task, journal: Journal) -> Task:
    start = None if journal.opening is None else read_state(journal.opening)
    if (start.head.seq if start else 0) != journal.after:
        raise ValueError(f"it is not that after entry {journal.after}")
    return replace(task, start=start, earlier=journal.earlier)


def _reached(file: IO[bytes]) -> set[int]:
    marks = [mark.encode() for mark in REACHING_BACK]
    return {seq for line in entry_lines(file) if any(mark in line for mark in marks) for seq in reached_for(line)}


def _follow(audit: Recount, journal: Journal, file: IO[bytes], advance: Advance) -> None:
    seq = journal.after
    for count, line in enumerate(entry_lines(file), start=1):
        audit.follow(seq := _numbered(line, seq + 1), line.decode(errors="replace"))
        if count % CHUNK == 0:
            audit.take_rows()
            advance(CHUNK)
        if audit.task.stop_at is not None and seq >= audit.task.stop_at:
            break
    if audit.task.stop_at is not None:
        return
    audit.take_rows()
    audit.finish()
    book = audit.walk.book
    if seq != journal.through and not audit.faults:
        audit.faults.add(Check.CHAIN, seq + 1, f"the journal ends here, and is said to reach entry {journal.through}")
    elif book and (book.setup.table, book.setup.property) != (audit.task.table, audit.task.property):
        audit.faults.add(Check.FILE, None, f"its entries are those of {book.setup.table} at {book.setup.property}")


def _numbered(line: bytes, expected: int) -> int:
    """A line has no number but its own, so one that is further on than expected shows a gap."""
    try:
        return max(expected, msgspec.json.decode(line, type=_Numbers).seq)
    except (ValueError, RecursionError):
        return expected
