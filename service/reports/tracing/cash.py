"""The entries behind a patron's cash of one gaming day."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from service.books.cage.state import CageSetup
from service.reports.ledgers.cash import Aliases
from service.reports.tracing.days import Seqs
from service.reports.tracing.places import Books, Place, limits
from service.reports.tracing.shares import Position, Share
from service.store.database import Session


class CashFigure(StrEnum):
    BUY_INS = "buy_ins"
    MARKERS_REPAID = "markers_repaid"
    CAGE_IN = "cage_in"
    CASH_IN = "cash_in"
    BOOKED_LATER = "booked_later"
    CASH_OUT = "cash_out"


_WAYS_IN = ["buy_in", "marker_cash", "cage_in"]
_WAYS = {
    CashFigure.BUY_INS: ["buy_in"],
    CashFigure.MARKERS_REPAID: ["marker_cash"],
    CashFigure.CAGE_IN: ["cage_in"],
    CashFigure.CASH_IN: _WAYS_IN,
    CashFigure.BOOKED_LATER: _WAYS_IN,
    CashFigure.CASH_OUT: ["cash_out"],
}


@dataclass(frozen=True, slots=True, kw_only=True)
class PatronDay:
    """A row of the cash report, and one of its figures. Cash that was booked after `booked_by` is left out."""

    day: date
    patron: str
    figure: CashFigure
    booked_by: date = date.max
    aliases: Aliases = Aliases.LOCKED


@dataclass(frozen=True, slots=True)
class CashTrace:
    """One patron's day has few entries, so each page reads them all."""

    asked: PatronDay
    books: Books
    seqs: Seqs

    def total(self, session: Session) -> int:
        return sum(share.amount for share in self.shares(session, None, 0))

    def shares(self, session: Session, after: Position | None, wanted: int) -> Iterator[Share]:
        asked = self.asked
        rows = session.rows(
            "cash_shares",
            **limits(self.seqs),
            cages=[book for book, setup in self.books.setups.items() if isinstance(setup, CageSetup)],
            property=self.books.property,
            day=asked.day,
            patron=asked.patron,
            ways=_WAYS[asked.figure],
            only_late=asked.figure is CashFigure.BOOKED_LATER,
            booked_by=asked.booked_by,
            current_aliases=asked.aliases is Aliases.CURRENT,
        )
        return (Share(*row) for row in rows if after is None or row[:3] > after)

    def written(self, amount: int) -> Decimal:
        return self.books.currency.major(amount)


def trace_cash(
    property_id: str, asked: PatronDay, place: Place, session: Session, moment: datetime | None
) -> CashTrace:
    books = Books.read(session, property_id, place)
    return CashTrace(asked, books, books.on(asked.day, books.seqs_at(session, moment)))
