"""One book's audit, wherever its entries come from: the walk, the sums, and what seals and reports claim of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from datetime import date

import msgspec

from service.audit.checks.citations import Citations
from service.audit.checks.claims import Claim, ReportPlace, fingerprint
from service.audit.checks.faults import Check, Faults, Superseded, difference, reason
from service.audit.checks.opening_state import OpeningState
from service.audit.checks.sums import Sums
from service.audit.checks.walk import Walk
from service.audit.checks.wrong_reports import WrongReports
from service.books.archive import Archive
from service.books.book import Book
from service.books.cage.state import Cage
from service.books.entry import Link
from service.books.format import chain
from service.books.format.documents import Document, to_document
from service.books.projections import Projection
from service.books.table.state import Table
from service.reports.days.revision import CagePart, Posted, TablePart
from service.reports.days.tally import TableDay
from service.reports.revenue.months import Earned

CHUNK = 500
"""How many entries' rows are held at once."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    """With a `start`, `earlier` has the texts of the entries behind it that later ones reach for.

    A long journal is shared out among several tasks. Each decides the entries after `decides_after` again, and all
    but one do only that, and `stop_at` where the next one's share begins.
    """

    property: str
    table: str
    claims: tuple[Claim, ...] = ()
    start: OpeningState | None = None
    earlier: tuple[str, ...] = ()
    decides_after: int = 0
    stop_at: int | None = None


class Recount:
    """Give it each entry with `follow`, call `take_rows` every `CHUNK` or so, and then `finish`.

    `text_of` reads a report again, to say how it is wrong.
    """

    def __init__(self, task: Task, reached: Set[int], text_of: Callable[[ReportPlace], str]) -> None:
        self.task, self._text_of = task, text_of
        self.faults = Faults(task.property, task.table)
        self.sums = Sums(task.start.balances if task.start else ())
        earlier = [chain.read(text, task.start.setup) for text in task.earlier] if task.start else []
        start = task.start.book() if task.start else None
        self.walk = Walk(self.faults, start, Archive(reached, earlier), decides_after=task.decides_after)
        self.citations = Citations(self.faults, start if isinstance(start, Cage) else None)
        self.sealed_through = 0
        self.superseded: list[Superseded] = []
        self._reports = WrongReports(task.property, task.table)
        self._derives = task.stop_at is None
        self._rewritten = False
        self._rows, self._unsummed = Projection(), Projection()
        self._claims: dict[int, list[Claim]] = defaultdict(list)
        for claim in task.claims:
            self._claims[claim.seq].append(claim)

    @property
    def book(self) -> Book | None:
        """The book, while what is derived from it is wanted and can be known."""
        return self.walk.book if self._derives else None

    def follow(self, seq: int, text: str) -> Link | None:
        if self.walk.seq in self._claims:
            self._check_claims()
        link = self.walk.follow(seq, text)
        if link and (book := self.book):
            try:
                self._unsummed.add(book, link.entry)
                if isinstance(book, Cage):
                    self.citations.note(link.entry)
            except Exception as error:
                self.faults.add(Check.ENTRY, seq, f"no figures follow from it: {reason(error)}")
                self.walk.lost = True
        return link

    def take_rows(self) -> Projection:
        """The rows of the entries since the last call."""
        self._sum()
        rows, self._rows = self._rows, Projection()
        return rows

    def finish(self) -> None:
        self._check_claims()
        self.superseded = self._reports.judge(self.faults)
        if beyond := [claim for seq, claims in self._claims.items() if seq > self.walk.seq for claim in claims]:
            last = max(beyond, key=lambda claim: claim.seq)
            detail = f"the journal is cut off here, and {last.source} reaches entry {last.seq}"
            self.faults.add(Check.CHAIN, self.walk.seq + 1, detail)

    def books(self, table: Table, day: date, seq: int) -> TableDay | None:
        """A day's figures as of entry `seq`, which is where the walk stands."""
        self._sum()
        return self.sums.books(table, day)

    def posted(self, cage: Book, day: date, seq: int) -> dict[str, Posted] | None:
        """The same, of a cage."""
        self._sum()
        return self.sums.posted_on(day)

    def earned(self) -> Earned:
        """What the book has added to revenue and to the bases of taxes. Ask once the walk is finished."""
        return self.sums.earned(self.book.setup.currency) if self.book else Earned()

    def outdated(self, days: Iterable[date]) -> list[date]:
        """Which of these closed days have other figures by now than their latest revision has."""
        if (book := self.book) is None or self._rewritten:
            return []
        latest = {claim.report.day: claim.figures for claim in self.task.claims if claim.report}

        def has_changed(day: date) -> bool:
            part = self._reported(book, day, self.walk.seq, "")
            return fingerprint(part) != latest[day] if day in latest else part["books"] is not None

        return list(filter(has_changed, sorted(days)))

    def check_claim(self, claim: Claim, entry_hash: str | None) -> None:
        if claim.hash != entry_hash:
            # Every later claim fails with the first, since a hash stands for all before it.
            if not self._rewritten:
                since = f"entry {self.sealed_through}" if self.sealed_through else "the start"
                detail = f"{claim.source} has another hash for it: the journal was rewritten between {since} and here"
                self.faults.add(Check.SEAL, claim.seq, detail)
            self._rewritten = True
            return
        if claim.sealed:
            self.sealed_through = max(self.sealed_through, claim.seq)
        if (report := claim.report) and (book := self.book):
            expected = self._reported(book, report.day, claim.seq, claim.hash)
            if fingerprint(expected) != claim.figures:
                revision = msgspec.json.decode(self._text_of(report))
                parts = (*revision["tables"], *revision.get("cages", ()))
                stored = next(part for part in parts if part["table"] == self.task.table)
                self._reports.add_wrong(report, claim.seq, difference(stored, expected))
            else:
                self._reports.add_sound(report)

    def _check_claims(self) -> None:
        for claim in self._claims.pop(self.walk.seq, ()):
            self.check_claim(claim, self.walk.hash)

    def _reported(self, book: Book, day: date, seq: int, entry_hash: str) -> Document:
        if not isinstance(book, Table):
            part = CagePart(book.setup.table, book.setup.currency, seq, entry_hash, self.posted(book, day, seq))
            return to_document(part, part.currency)
        setup = book.setup
        try:  # The rules, or the rows that are summed, may have been tampered with.
            books = self.books(book, day, seq)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            return {"books": f"none that can be computed: {reason(error)}"}
        return to_document(TablePart(setup.table, setup.game, setup.currency, seq, entry_hash, books), setup.currency)

    def _sum(self) -> None:
        self.sums.add(self._unsummed)
        for name in Projection.__slots__:
            getattr(self._rows, name).extend(getattr(self._unsummed, name))
        self._unsummed = Projection()
