"""A cage as its journal leaves it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, ClassVar

from service.books.accounts import Account
from service.books.book import Book, Setup
from service.books.cage.floor import Floor, MarkersOut, SentMarker
from service.books.cage.trips import Trip, Visits
from service.books.entry import Entry
from service.books.register import Register
from service.books.requests import Context
from service.money import Amount
from service.refusals import Invalid, NotFound

OWN_ACCOUNTS = {
    Account.FRONT_MONEY: ("front_money", -1),
    Account.MARKERS: ("markers", 1),
    Account.BAD_DEBT: ("written_off", 1),
}
"""A patron's balances: the field that holds each, and the sign of a posting that adds to it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CageSetup(Setup):
    opens_at: datetime
    sort: str = "cage"


@dataclass(frozen=True, slots=True, order=True)
class LimitSet:
    at: datetime
    seq: int
    limit: Amount
    by: str


@dataclass(frozen=True, slots=True)
class PatronBalances:
    """`lenders` issued the present debt, or had set the limit under which it was issued."""

    front_money: Amount = 0
    markers: Amount = 0
    written_off: Amount = 0
    limits: tuple[LimitSet, ...] = ()
    lenders: tuple[str, ...] = ()

    @property
    def limit(self) -> Amount:
        return max(self.limits).limit if self.limits else 0

    @property
    def limit_set_by(self) -> set[str]:
        return {max(self.limits).by} if self.limits else set()

    def available(self, markers_at_tables: Amount) -> Amount:
        return self.limit + self.front_money - self.markers - markers_at_tables


@dataclass(frozen=True, slots=True)
class EntryNumber:
    seq: int


@dataclass(slots=True)
class Cage(Book):
    """`brought` has each table's last entry to have arrived, and `arrivals` the cage's entry for each of those."""

    sort: ClassVar[str] = "cage"
    setup: CageSetup
    patrons: Register[PatronBalances] = field(default_factory=lambda: Register(PatronBalances))
    trips: Register[Trip] = field(default_factory=lambda: Register(Trip))
    visits: Register[Visits] = field(default_factory=lambda: Register(Visits))
    brought: Register[EntryNumber] = field(default_factory=lambda: Register(EntryNumber))
    arrivals: Register[EntryNumber] = field(default_factory=lambda: Register(EntryNumber))
    floor: Floor = field(default_factory=Floor)

    def registers(self) -> Mapping[str, Register[Any]]:
        return {name: getattr(self, name) for name in ("patrons", "trips", "visits", "brought", "arrivals")}

    def patron(self, name: str) -> PatronBalances:
        return self.patrons.find(name) or PatronBalances()

    def trip(self, name: str) -> Trip:
        trip = self.trips.find(name)
        if trip is None or trip.voided:
            raise NotFound("unknown_trip", f"This cage has no trip {name!r}.")
        return trip

    def visits_of(self, patron: str) -> Visits:
        return self.visits.find(patron) or Visits()

    def put_trip(self, trip: Trip) -> None:
        self.trips.put(trip.id, trip)
        for patron in trip.patrons:
            self.visits.put(patron, self.visits_of(patron).after(trip))

    def has_brought(self, marker: SentMarker) -> bool:
        return marker.seq <= (self.brought.find(marker.table) or EntryNumber(0)).seq

    def markers_at_tables(self, out: MarkersOut) -> Amount:
        """A marker counts as the table's until it arrives."""
        return out.held + sum(marker.amount for marker in out.sent if not self.has_brought(marker))

    def take(self, entry: Entry) -> None:
        entry.body.apply(self, entry)
        for posting in entry.postings:
            if posting.patron is None:
                continue
            patron = self.patron(posting.patron)
            if posting.account is Account.MARKERS and posting.amount > 0 and entry.voids is None:
                earlier = patron.lenders if patron.markers > 0 else ()
                patron = replace(patron, lenders=tuple(sorted({*earlier, *patron.limit_set_by, entry.actor})))
            if posting.account in OWN_ACCOUNTS:
                name, sign = OWN_ACCOUNTS[posting.account]
                patron = replace(patron, **{name: getattr(patron, name) + sign * posting.amount})
            self.patrons.put(posting.patron, patron)


def time_at_cage(context: Context[Cage], at: datetime | None) -> datetime:
    """When something happened at the cage, which cannot be before it opened."""
    at, opens_at = context.when(at), context.book.setup.opens_at
    if at < opens_at:
        raise Invalid(
            "before_opening",
            f"This cage's books open at {opens_at:%Y-%m-%dT%H:%M:%SZ}. Correct the time, or enter what was owed "
            "by then with the tender `brought_forward`.",
            "/at",
        )
    return at
