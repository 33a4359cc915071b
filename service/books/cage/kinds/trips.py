"""The start of a trip, with its terms."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, ClassVar

from service.books.actors import Role
from service.books.cage.state import Cage, time_at_cage
from service.books.cage.terms import Terms, TermsOffered
from service.books.cage.trips import Trip
from service.books.entry import Body, Draft, Entry, Particulars
from service.books.kind import Kind, Route, declare
from service.books.kinds.voids import replaced_body
from service.books.requests import Context, Request
from service.books.timeline import INSTANT
from service.names import Id, Input
from service.refusals import Conflict, Invalid


@dataclass(frozen=True, slots=True)
class TripStart(Body):
    kind: ClassVar[str] = "trip"
    id: str
    patrons: tuple[str, ...]
    terms: Terms

    def particulars(self) -> Particulars:
        return Particulars(patron=self.patrons[0])

    def trip(self, cage: Cage, at: datetime) -> Trip:
        """It takes over from a voided trip of its id. An instant that it shares with an earlier trip is that one's."""
        others = [visit for patron in self.patrons for visit in cage.visits_of(patron).other_than(self.id)]
        starts_at = at + INSTANT if any(visit.until == at + INSTANT for visit in others) else at
        new = Trip(id=self.id, patrons=self.patrons, terms=self.terms, starts_at=starts_at)
        voided = cage.trips.find(self.id) or new
        return replace(voided, patrons=self.patrons, terms=self.terms, starts_at=starts_at, voided=False)

    def apply(self, cage: Cage, entry: Entry) -> None:
        cage.put_trip(self.trip(cage, entry.at))

    def voided_alone(self, context: Context[Cage], void: Draft) -> Draft:
        _require_unsettled(context.book.trip(self.id))
        return void

    def undo(self, cage: Cage, void: Entry) -> None:
        cage.put_trip(replace(cage.trip(self.id), voided=True))

    def request(self, entry: Entry, cage: Cage) -> Request:
        return StartTrip(at=entry.at, id=self.id, patrons=self.patrons, terms=self.terms.offered(cage.setup.currency))


@dataclass(frozen=True, slots=True, kw_only=True)
class StartTrip(Request):
    """Start a trip of one patron or a party

    It runs from its `at` to that of its settlement. A patron is on one trip at a time.
    """

    route: ClassVar[str] = "trips"
    roles: ClassVar = (Role.CAGE,)
    id: Annotated[str, Input.PATH_ID, Input.ID]
    patrons: tuple[Id, ...]
    terms: TermsOffered | None = None

    def decide(self, context: Context[Cage]) -> Draft:
        cage, at = context.book, time_at_cage(context, self.at)
        if not self.patrons or len(set(self.patrons)) < len(self.patrons):
            raise Invalid("bad_party", "List at least one patron, and each of them once.", "/patrons")
        if (known := cage.trips.find(self.id)) and not known.voided:
            raise Conflict("trip_exists", f"There is already a trip {self.id!r}. Give this one another id.", "/id")
        replaced = replaced_body(context)
        if isinstance(replaced, TripStart) and replaced.id != self.id and (old := cage.trips.find(replaced.id)):
            _require_unsettled(old)
        body = TripStart(self.id, self.patrons, Terms.agreed(self.terms or TermsOffered(), cage.setup.currency))
        trip = body.trip(cage, at)
        if trip.settled_at and at > trip.settled_at:
            raise Invalid("out_of_order", f"The trip was settled at {_written(trip.settled_at)}, before this.", "/at")
        require_no_overlap(cage, trip)
        return Draft(body=body, at=at)


def require_no_overlap(cage: Cage, trip: Trip) -> None:
    for patron in trip.patrons:
        for other in cage.visits_of(patron).other_than(trip.id):
            if other.starts_at < trip.stay.until and trip.starts_at < other.until:
                raise Conflict(
                    "trip_overlap",
                    f"{patron} would be on trip {trip.id!r} and on {other.trip!r}, which starts at "
                    f"{_written(other.starts_at)}. The earlier must be settled by the time that the later starts.",
                    trip=other.trip,
                )


def _require_unsettled(trip: Trip) -> None:
    if trip.settlements:
        raise Conflict(
            "trip_settled",
            f"Trip {trip.id!r} is settled. Send a `replacement` with the same `id` and settle again, or first void "
            f"entry {trip.settlements[-1]}.",
        )


def _written(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


_EXAMPLE = {
    "id": "T1",
    "patrons": ["V1"],
    "terms": {"commission": "0.0125", "withholding": "0.05", "rebate": [{"from": "500000", "rate": "0.05"}]},
}
_ROUTE = Route("trips", StartTrip, "start_trip", "Cage", _EXAMPLE)
declare(Kind(Cage, TripStart, _ROUTE, voided_by=(Role.FINANCE,)))
