"""The entries behind a trip's figure, a patron's balance or markers by age, each with what it adds to that."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import Any

from service.books.cage.state import OWN_ACCOUNTS, Cage
from service.books.format.documents import Document, to_document
from service.money import Amount
from service.names import plain_id
from service.store.books import load_cage
from service.store.database import Database, Session
from service.store.floor import stay_parameters
from service.store.pages import Page, page

Position = tuple[datetime, str, int]

_START: Position = (datetime.min.replace(tzinfo=UTC), "", 0)


class TripFigure(StrEnum):
    TURNOVER = "turnover"
    VOLUME = "volume"
    WIN = "win"


class PatronBalance(StrEnum):
    FRONT_MONEY = "front_money"
    MARKERS = "markers"
    MARKERS_AT_TABLES = "markers_at_tables"
    WRITTEN_OFF = "written_off"


class MarkerAge(StrEnum):
    DAYS_0_30 = "days_0_30"
    DAYS_31_60 = "days_31_60"
    DAYS_61_90 = "days_61_90"
    OVER_90 = "over_90"
    TOTAL = "total"


_DAYS_OLD = dict(zip(MarkerAge, [(0, 30), (31, 60), (61, 90), (91, None), (0, None)], strict=True))
_AT_THE_CAGE = {name: {"account": account, "sign": sign} for account, (name, sign) in OWN_ACCOUNTS.items()}


@dataclass(frozen=True, slots=True)
class Share:
    """`action` is a movement's type. A void has that of its original."""

    at: datetime
    table: str
    seq: int
    kind: str
    action: str | None
    patron: str | None
    adds: Amount


@dataclass(frozen=True, slots=True)
class AgedMarkers:
    """One amount of the markers by age. With no `patron` it is of them all, and with no `day` today's."""

    figure: MarkerAge
    patron: str | None
    day: date | None


def trip_shares(
    database: Database, cage: str, trip_id: str, figure: TripFigure, after: Position | None, limit: int
) -> Page[Document]:
    with database.snapshot() as session:
        book = load_cage(session, cage).book
        stay = book.trip(plain_id(trip_id)).stay
        return _shares(session, book, "stay_shares", {"figure": figure, **stay_parameters(stay)}, after, limit)


def patron_shares(
    database: Database, cage: str, patron: str, balance: PatronBalance, after: Position | None, limit: int
) -> Page[Document]:
    query = "account_shares" if balance in _AT_THE_CAGE else "table_marker_shares"
    asked = {"patron": plain_id(patron) or patron, **_AT_THE_CAGE.get(balance, {})}
    with database.snapshot() as session:
        book = load_cage(session, cage).book
        return _shares(session, book, query, asked, after, limit)


def marker_shares(
    database: Database, cage: str, aged: AgedMarkers, after: Position | None, limit: int
) -> Page[Document]:
    youngest, oldest = _DAYS_OLD[aged.figure]
    patron = aged.patron and (plain_id(aged.patron) or aged.patron)
    with database.snapshot() as session:
        loaded = load_cage(session, cage)
        day = aged.day or loaded.book.setup.calendar.gaming_day(loaded.now)
        asked = {"patron": patron, "day": day, "youngest": youngest, "oldest": oldest}
        return _shares(session, loaded.book, "aged_marker_shares", asked, after, limit)


def _shares(
    session: Session, cage: Cage, query: str, asked: dict[str, Any], after: Position | None, limit: int
) -> Page[Document]:
    at, table, seq = after or _START
    rows = session.rows(
        query, cage=cage.setup.table, after_at=at, after_table=table, after_seq=seq, limit=limit + 1, **asked
    )
    found = page([Share(*row) for row in rows], limit, lambda share: (share.at.astimezone(UTC), share.table, share.seq))
    return Page([to_document(share, cage.setup.currency) for share in found.items], found.next)
