"""The entries behind a report's figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from service.books.accounts import Account
from service.refusals import Invalid
from service.reports.figures import FIGURES, Figure, Figures
from service.reports.revenue.figures import FROM_ACCOUNTS, REVENUE_FIGURES, Earnings
from service.reports.sheets import CellType
from service.reports.tracing.accounts import AccountTrace, Postings, trace_account
from service.reports.tracing.days import Reading, ReportDay, Seqs, days_of
from service.reports.tracing.places import Books, Place
from service.reports.tracing.shares import Position, Share, Trace
from service.reports.tracing.sums import OF_WAGERS, DaySums, Part
from service.store.database import Session
from service.store.properties import read_property

_TABLES_AT_ONCE = 25
"""A page reads no more of a busy day than this."""

_OUTSTANDING = "commission_outstanding"
_GROSS_REVENUE = Figure(
    "gross_revenue",
    "Gross revenue",
    CellType.MONEY,
    lambda figures: Earnings.of_play(figures).gross_revenue if isinstance(figures, Figures) else None,
)
_OF_TABLES = {each.key: each for each in (*FIGURES, _GROSS_REVENUE) if each.kind is not CellType.RATIO}
_OF_ACCOUNTS = {each.key: Account(each.key) for each in REVENUE_FIGURES if each.key in FROM_ACCOUNTS}

TracedFigure = StrEnum("TracedFigure", [*_OF_TABLES, *_OF_ACCOUNTS])  # type: ignore[misc]


@dataclass(frozen=True, slots=True)
class Question:
    property: str
    figure: str
    reading: Reading
    place: Place
    part: Part


@dataclass(frozen=True, slots=True)
class FigureTrace:
    """Its shares come by day, then by table, in the order of each journal."""

    sums: DaySums
    books: Books
    days: Sequence[ReportDay]

    def total(self, session: Session) -> int:
        return sum(self._of_day(session, day) for day in self.days)

    def shares(self, session: Session, after: Position | None, wanted: int) -> Iterator[Share]:
        start = after or (date.min, "", 0)
        for day in (each for each in self.days if each.day >= start[0]):
            seqs = [(table, seq) for table, seq in self._seqs(session, day).items() if (day.day, table) >= start[:2]]
            for first in range(0, len(seqs), _TABLES_AT_ONCE):
                found = self.sums.shares(session, day.day, dict(seqs[first : first + _TABLES_AT_ONCE]), by_entry=True)
                yield from (share for share in found if share[:3] > start)

    def written(self, amount: int) -> Decimal:
        return self.books.currency.major(amount) if self.sums.figure.kind is CellType.MONEY else Decimal(amount)

    def _of_day(self, session: Session, day: ReportDay) -> int:
        """A closed day has the whole floor's figure stored, which spares reading all its hands."""
        place = self.books.place
        if day.totals is not None and not self.sums.part and place == Place(place.currency):
            return int(self.sums.figure.read(day.totals.get(self.books.currency, Figures())) or 0)
        return sum(each.amount for each in self.sums.shares(session, day.day, self._seqs(session, day), by_entry=False))

    def _seqs(self, session: Session, day: ReportDay) -> Seqs:
        seqs = self.books.on(day.day, day.seqs(session))
        if not self.sums.figure.key.startswith("non_rolling"):
            return seqs
        games = {table: self.books.setups[table].game for table in seqs}
        return {table: seqs[table] for table, game in games.items() if game and game.house_banked}


def trace_figure(asked: Question, session: Session, moment: datetime | None) -> Trace:
    _require_sense(asked)
    casino = read_property(session, asked.property)
    days = days_of(session, casino, asked.reading, moment)
    if account := _OF_ACCOUNTS.get(asked.figure):
        # Revenue takes the accounts as they stand, on the days that are closed.
        postings = Postings(account=account, only_days=[each.day for each in days])
        return trace_account(casino.id, postings, asked.place, session, moment)
    books = Books.read(session, casino.id, asked.place)
    if asked.figure == _OUTSTANDING and days:
        last = days[-1]
        seqs = books.on(last.day, last.seqs(session))
        return AccountTrace(Postings(account=Account.TAB, last=last.day), books.currency, seqs)
    return FigureTrace(DaySums(_OF_TABLES[asked.figure], asked.part), books, days)


def _require_sense(asked: Question) -> None:
    name, part = asked.figure, asked.part

    def refuse(detail: str, pointer: str = "/figure") -> None:
        raise Invalid("no_such_figure", detail, pointer)

    if name in _OF_ACCOUNTS and (asked.reading.is_a_day or asked.place.by_pit):
        refuse(f"`{name}` is a line of revenue, which neither a day nor a pit has.")
    if part and (name in _OF_ACCOUNTS or name == _OUTSTANDING):
        refuse(f"`{name}` is not split by shift, bet, patron or prior period.")
    if part.of_wagers and name not in OF_WAGERS:
        refuse(f"A bet or a patron has only {', '.join(OF_WAGERS)}.")
    if part.shift and (part.no_shift or not asked.place.table):
        refuse("A shift needs its `table`, and cannot go with `no_shift`.", "/shift")
