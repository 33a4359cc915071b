"""What a cage learns from the tables. An entry that rests on any of it keeps a copy, so its journal reads alone."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from service.books.entry import Entry, Link
from service.books.figures import Additive
from service.books.table.kinds.movements import MovementType
from service.games.stakes import nature
from service.money import Amount
from service.names import plain_id

_ROLLED = {"rolling_out": 1, "rolling_in": -1}


def _plain(patron: str) -> str:
    """A table may have the id as format 1 stored it."""
    return plain_id(patron) or patron


@dataclass(frozen=True, slots=True)
class SentMarker:
    """A table's marker transfer, as entry `seq` there has it. Its void has the amount negated, and `voids`."""

    table: str
    seq: int
    hash: str
    at: datetime
    patron: str
    amount: Amount
    voids: int | None


def sent_marker(link: Link) -> SentMarker | None:
    entry, found = link.entry, link.entry.body.particulars()
    if found.action != MovementType.MARKER_TRANSFER or found.patron is None or found.amount is None:
        return None
    return SentMarker(entry.table, entry.seq, link.hash, entry.at, _plain(found.patron), found.amount, entry.voids)


@dataclass(frozen=True, slots=True)
class MarkersOut:
    """A patron's markers that the tables hold, and those that they have sent but the stored cage lacks."""

    held: Amount = 0
    sent: Sequence[SentMarker] = ()


@dataclass(frozen=True, slots=True)
class Rolled(Additive):
    turnover: Amount = 0
    volume: Amount = 0
    win: Amount = 0


@dataclass(frozen=True, slots=True)
class Stay:
    """Some patrons, from `starts_at` to just before `until`."""

    patrons: tuple[str, ...]
    starts_at: datetime
    until: datetime

    def rolled(self, entry: Entry) -> Rolled:
        """What one entry, of a table or of the cage, adds to their figures."""
        if not self.starts_at <= entry.at < self.until:
            return Rolled()
        found = entry.body.particulars()
        if found.action in _ROLLED and found.patron in self.patrons:
            return Rolled(turnover=_ROLLED[found.action] * (found.amount or 0))
        wagers = [
            (wager, nature(wager.stake_type))
            for wager in entry.body.played()
            if wager.against_house and wager.patron and _plain(wager.patron) in self.patrons
        ]
        # A wager that is taken back has its amount and its net negated, so a lost one has them of opposite signs.
        return Rolled(
            volume=-sum(wager.net for wager, stake in wagers if stake.rolls and wager.amount * wager.net < 0),
            win=-sum(wager.net for wager, stake in wagers if not stake.free),
        )


@dataclass(frozen=True, slots=True)
class CitedPlay:
    """What one book shows of a stay, in its entries from `first` to `seq`, which has this `hash`."""

    table: str
    first: int
    seq: int
    hash: str
    rolled: Rolled


def total(play: Iterable[CitedPlay]) -> Rolled:
    return Rolled.total(each.rolled for each in play)


class Floor:
    """The property's tables in the cage's currency. This one has none, and serves when an entry is decided again."""

    def markers_on_the_way(self) -> Sequence[SentMarker]:
        """What the stored cage lacks, in each table's own order."""
        return ()

    def markers_out(self, patrons: Collection[str]) -> Mapping[str, MarkersOut]:
        return dict.fromkeys(patrons, MarkersOut())

    def marker_issuers(self, patron: str) -> Collection[str]:
        return ()

    def play(self, stay: Stay) -> tuple[CitedPlay, ...]:
        """By book, the cage's own too."""
        return ()
