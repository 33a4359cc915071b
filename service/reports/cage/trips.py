"""A trip's figures as they stand, and its settlement as a paper."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import cast

from service.books.book import Setup
from service.books.cage.floor import CitedPlay, total
from service.books.cage.kinds.settlements import TripSettlement
from service.books.cage.state import Cage
from service.books.cage.terms import Cost, Terms
from service.books.cage.trips import Award, Trip
from service.books.entry import Entry
from service.books.format.documents import Document, to_document
from service.money import Amount, Currency
from service.names import plain_id
from service.reports.cage.papers import CagePaper, heading, local
from service.reports.finality import Obstacle, Pending
from service.reports.periods.fixed import Fixed
from service.reports.sheets import Row, Sheet, count, money, text
from service.store.books import load_cage
from service.store.database import Database
from service.store.pages import Page, page

SETTLEMENT = Sheet("settlement", "Settlement", (text("figure"), text("working"), money("amount")))
PAYMENTS = Sheet(
    "payments", "Payments", (text("time"), count("seq", "Entry"), text("patron"), text("tender"), money("amount"))
)
PLAY = Sheet(
    "play", "Play by table", (text("table"), money("volume", "Rolling chips lost"), money("win", "House's win"))
)


class TripStatus(StrEnum):
    OPEN = "open"
    SETTLED = "settled"


@dataclass(frozen=True, slots=True, kw_only=True)
class TripFigures:
    """`paid` is what the terms give as the books stand, and `difference` what settling again would pay.

    `settled` has been paid. `charged` is the cost that each month has borne.
    """

    id: str
    currency: str
    status: TripStatus
    patrons: tuple[str, ...]
    terms: Terms
    at: datetime
    settled_at: datetime | None
    settlements: tuple[int, ...]
    turnover: Amount
    volume: Amount
    win: Amount
    commission: Amount
    withheld: Amount
    rebate: Amount
    paid: Amount
    settled: Amount
    difference: Amount
    charged: dict[str, Cost]


def list_trips(
    database: Database, cage: str, after: str, limit: int, status: TripStatus | None = None, patron: str | None = None
) -> Page[Document]:
    asked = {"open": status and status is TripStatus.OPEN, "patron": patron and plain_id(patron)}
    with database.snapshot() as session:
        book = load_cage(session, cage).book
        trips = [
            book.trip(row.name) for row in session.rows("trip_ids", cage=cage, after=after, limit=limit + 1, **asked)
        ]
        found = [_figures(book, trip, book.floor.play(trip.stay)) for trip in trips]
    return page([to_document(each, book.setup.currency) for each in found], limit, lambda trip: (trip["id"],))


def trip_paper(database: Database, cage: str, trip_id: str) -> CagePaper:
    with database.snapshot() as session:
        loaded = load_cage(session, cage)
        book, setup = loaded.book, loaded.book.setup
        trip = book.trip(plain_id(trip_id))
        play = book.floor.play(trip.stay)
        payments = [_payment(entry, setup) for entry in map(book.archive.entry, trip.settlements) if entry]
        fixed = Fixed.read(session, setup.property)
    figures, major = _figures(book, trip, play), setup.currency.major
    span = f"from {local(setup.calendar, trip.starts_at)}"
    span += f" to {local(setup.calendar, trip.settled_at)}" if trip.settled_at else ""
    programme = f" Programme: {trip.terms.programme}." if trip.terms.programme else ""
    remarks = [f"For {', '.join(trip.patrons)}, {span}.{programme} Amounts in {setup.currency.code}."]
    by_table: list[Row] = [
        {"table": each.table, "volume": major(each.rolled.volume), "win": major(each.rolled.win)}
        for each in play
        if each.table != cage
    ]
    obstacles = list(_obstacles(trip, trip.award(total(play))))
    return CagePaper(
        "Trip settlement",
        heading(fixed, trip.id, date.max, remarks),
        [SETTLEMENT.filled(_working(figures, setup.currency)), PAYMENTS.filled(payments), PLAY.filled(by_table)],
        obstacles,
        standing=obstacles[0].cause if obstacles else "Settled in full.",
        facts=to_document(figures, setup.currency),
        lists=False,
        about={"trip": trip.id, "currency": figures.currency, "status": figures.status.value},
    )


def _figures(cage: Cage, trip: Trip, play: Sequence[CitedPlay]) -> TripFigures:
    award = trip.award(rolled := total(play))
    return TripFigures(
        id=trip.id,
        currency=cage.setup.currency.code,
        status=TripStatus.SETTLED if trip.settlements else TripStatus.OPEN,
        patrons=trip.patrons,
        terms=trip.terms,
        at=trip.starts_at,
        settled_at=trip.settled_at,
        settlements=trip.settlements,
        **asdict(rolled),
        **asdict(award),
        paid=award.paid,
        settled=trip.settled.paid,
        difference=award.paid - trip.settled.paid if trip.settlements else 0,
        charged=trip.charged,
    )


def _obstacles(trip: Trip, award: Award) -> Iterator[Obstacle]:
    if not trip.settlements:
        yield Obstacle(Pending.NOT_CLOSED, "Not settled yet: these are the figures so far.", "Settle the trip.")
    elif award != trip.settled:
        yield Obstacle(Pending.STALE, "The play has changed since the trip was settled.", "Settle it again.")


def _working(trip: TripFigures, currency: Currency) -> Iterator[Row]:
    terms = trip.terms
    lines = [
        ("Turnover", "Rolling chips bought, less those returned", trip.turnover),
        ("Volume", "Rolling chips lost at the tables", trip.volume),
        ("House's win", "On cash and rolling wagers", trip.win),
        ("Commission", f"{_percent(terms.commission)} of {terms.basis}", trip.commission),
        ("Tax withheld", f"{_percent(terms.withholding)} of the commission", -trip.withheld),
        ("Rebate", f"{_percent(terms.rebate_rate(trip.win))} of the house's win", trip.rebate),
        ("Due in all", "Commission, less tax withheld, plus rebate", trip.paid),
        ("Paid", "", trip.settled),
        ("Still to pay", "", trip.paid - trip.settled),
    ]
    return ({"figure": figure, "working": how, "amount": currency.major(amount)} for figure, how, amount in lines)


def _payment(entry: Entry, setup: Setup) -> Row:
    body = cast(TripSettlement, entry.body)
    place: Row = {"time": local(setup.calendar, entry.at), "seq": entry.seq, "patron": body.patron}
    return {**place, "tender": body.tender.value, "amount": setup.currency.major(body.difference)}


def _percent(rate: Decimal) -> str:
    return f"{(rate * 100).normalize():f}%"
