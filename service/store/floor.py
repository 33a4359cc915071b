"""Reading the tables for a cage."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from service.books.book import Setup
from service.books.cage.floor import CitedPlay, Floor, MarkersOut, Rolled, SentMarker, Stay, sent_marker
from service.books.calendar import DAY
from service.books.entry import Link
from service.books.format import chain
from service.games.stakes import StakeType, nature
from service.money import Amount
from service.store.database import Session
from service.store.spellings import spellings_of

_ROLLING = [each.value for each in StakeType if nature(each).rolls]
_FREE = [each.value for each in StakeType if nature(each).free]


class StoredFloor(Floor):
    def __init__(self, session: Session, setup: Setup) -> None:
        self._session, self._setup = session, setup

    def markers_on_the_way(self, limit: int | None = None) -> Sequence[SentMarker]:
        rows = self._session.rows("markers_on_the_way", cage=self._setup.table, limit=limit)
        return [marker for row in rows if (marker := self._sent(row.text))]

    def markers_out(self, patrons: Collection[str]) -> dict[str, MarkersOut]:
        held: dict[str, Amount] = defaultdict(int)
        sent = defaultdict(list)
        for row in self._session.rows("markers_out", cage=self._setup.table, patrons=list(patrons)):
            if row.text is None:
                held[row.patron] += self._setup.currency.read(row.held)
            elif marker := self._sent(row.text):
                sent[row.patron].append(marker)
        return {patron: MarkersOut(held[patron], sent[patron]) for patron in patrons}

    def marker_issuers(self, patron: str) -> Collection[str]:
        patrons = spellings_of(self._session, patron)
        return [row.actor for row in self._session.rows("marker_issuers", cage=self._setup.table, patrons=patrons)]

    def play(self, stay: Stay) -> tuple[CitedPlay, ...]:
        rows = self._session.rows("stay_play", cage=self._setup.table, **stay_parameters(stay))
        return tuple(
            CitedPlay(row.table_id, row.first, row.seq, row.hash, Rolled(row.turnover, row.volume, row.win))
            for row in rows
        )

    def _sent(self, text: str) -> SentMarker | None:
        """A movement reads the same at any table of the cage's currency."""
        return sent_marker(Link(chain.read(text, self._setup), text, chain.digest(text)))


def stay_parameters(stay: Stay) -> dict[str, Any]:
    """What the queries of a stay's play take."""
    return {
        "patrons": list(stay.patrons),
        "starts_at": stay.starts_at,
        "until": stay.until,
        # A gaming day is never two days from its moment's date in UTC.
        "first": stay.starts_at.date() - 2 * DAY,
        "last": stay.until.date() + 2 * DAY,
        "rolling": _ROLLING,
        "free": _FREE,
    }
