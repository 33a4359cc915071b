"""Checking what a cage's entries say of other entries against those entries, in the database and offline alike."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from service.audit.checks.faults import Check, Faults, difference
from service.books.book import Setup
from service.books.cage.floor import CitedPlay, Rolled, SentMarker, Stay, sent_marker
from service.books.cage.kinds.accruals import Accrual
from service.books.cage.kinds.settlements import TripSettlement
from service.books.cage.kinds.transfers import MarkerTransfer
from service.books.cage.state import Cage
from service.books.entry import Entry, Link
from service.books.format import chain
from service.books.format.documents import to_document
from service.books.requests import CLOCK_ALLOWANCE
from service.names import plain_id


@dataclass(slots=True)
class _Play:
    """What entry `by` of the cage cites, and what the cited book has shown of it so far."""

    by: int
    stay: Stay
    cited: CitedPlay
    shown: Rolled = field(default_factory=Rolled)
    hash: str | None = None


@dataclass(frozen=True, slots=True)
class Wanted:
    """Of one book: its marker transfers after `brought`, the entries `cited`, and in a range those of `patrons`."""

    brought: int
    cited: list[int]
    patrons: list[str]
    first: int
    last: int


def cited_ranges(entry: Entry) -> Iterator[tuple[str, int, int]]:
    """Each book that an entry rests on, with the first and last of the entries there."""
    if isinstance(body := entry.body, MarkerTransfer):
        yield body.cites.table, body.cites.seq, body.cites.seq
    elif isinstance(body, Accrual | TripSettlement):
        yield from ((each.table, each.first, each.seq) for each in body.cites)


class Citations:
    """Give it the cage's entries with `note`. Then `show` it what is `wanted` of each book, and `finish`.

    `start` is the cage before the first of those entries, if that is not entry 1.
    """

    def __init__(self, faults: Faults, start: Cage | None) -> None:
        self._faults = faults
        self._brought = {table: last.seq for table, last in start.brought.held().items()} if start else {}
        self._arrivals: dict[str, dict[int, tuple[int, SentMarker]]] = defaultdict(dict)
        self._plays: dict[str, list[_Play]] = defaultdict(list)
        self._plays_of: dict[tuple[str, str], list[_Play]] = defaultdict(list)
        self._booked: dict[int, date] = {}
        self._caught_up_at: datetime | None = None

    def note(self, entry: Entry) -> None:
        if isinstance(body := entry.body, MarkerTransfer):
            self._arrivals[body.cites.table].setdefault(body.cites.seq, (entry.seq, body.cites))
        elif entry.seq > 1:
            # Every write brings the markers first. The allowance is for one that was not committed yet.
            self._caught_up_at = entry.recorded_at - CLOCK_ALLOWANCE
        if isinstance(body, Accrual | TripSettlement) and body.stay:
            for cited in body.cites:
                self._plays[cited.table].append(play := _Play(entry.seq, body.stay, cited))
                for patron in body.stay.patrons:
                    self._plays_of[cited.table, patron].append(play)
        if any(cited_ranges(entry)):
            self._booked[entry.seq] = entry.booked_day

    def pass_over(self, held: Mapping[str, range], first: date, last: date) -> None:
        """Leave out what cites beyond the entries that are `held`, unless it was booked from `first` to `last`."""

        def stays(by: int, table: str, *seqs: int) -> bool:
            return first <= self._booked[by] <= last or all(seq in held.get(table, ()) for seq in seqs)

        for table, arrivals in self._arrivals.items():
            self._arrivals[table] = {seq: each for seq, each in arrivals.items() if stays(each[0], table, seq)}
        for table, plays in self._plays.items():
            self._plays[table] = [each for each in plays if stays(each.by, table, each.cited.first, each.cited.seq)]

    def wanted(self, table: str) -> Wanted:
        plays = self._plays[table]
        return Wanted(
            self._brought.get(table, 0),
            sorted({*self._arrivals[table], *(play.cited.seq for play in plays)}),
            sorted({patron for play in plays for patron in play.stay.patrons}),
            min((play.cited.first for play in plays), default=0),
            max((play.cited.seq for play in plays), default=0),
        )

    def show(self, cage: Cage, of: Setup, text: str) -> None:
        """An entry of the cage, or of a table that it serves. `cage` is as its last entry leaves it."""
        try:
            entry = chain.read(text, of)
        except Exception:  # That is a fault in its own book, and here it shows nothing.
            return
        link = Link(entry, text, chain.digest(text))
        self._check_marker(cage, link)
        named = {entry.body.particulars().patron, *(wager.patron for wager in entry.body.played())}
        plays = {
            id(play): play for name in named if name for play in self._plays_of[entry.table, plain_id(name) or name]
        }
        for play in plays.values():
            if play.cited.first <= entry.seq <= play.cited.seq:
                play.shown += play.stay.rolled(entry)
            if entry.seq == play.cited.seq:
                play.hash = link.hash

    def finish(self, cage: Cage) -> None:
        currency = cage.setup.currency
        for table, arrivals in self._arrivals.items():
            for seq, (by, _) in arrivals.items():
                self._add(by, f"it brings entry {seq} of {table}, and no table of this cage's has such a transfer")
        for table, plays in self._plays.items():
            for play in plays:
                cited = play.cited
                if play.shown != cited.rolled:
                    differs = difference(to_document(cited.rolled, currency), to_document(play.shown, currency))
                    self._add(
                        play.by, f"entries {cited.first} to {cited.seq} of {table} do not show its play: {differs}"
                    )
                elif play.hash != cited.hash:
                    self._add(play.by, f"entry {cited.seq} of {table} is not the one that it cites")

    def _check_marker(self, cage: Cage, link: Link) -> None:
        entry, sent = link.entry, sent_marker(link)
        if sent is None or sent.at < cage.setup.opens_at:
            return
        if arrival := self._arrivals[entry.table].pop(entry.seq, None):
            by, cited = arrival
            if differs := difference(*(to_document(each, cage.setup.currency) for each in (cited, sent))):
                self._add(by, f"it is not what entry {entry.seq} of {entry.table} sent: {differs}")
        elif entry.seq > self._brought.get(entry.table, 0) and (
            cage.has_brought(sent) or (self._caught_up_at and entry.recorded_at < self._caught_up_at)
        ):
            self._add(None, f"the marker transfer in entry {entry.seq} of {entry.table} never arrived")

    def _add(self, seq: int | None, detail: str) -> None:
        self._faults.add(Check.CITATION, seq, detail)
