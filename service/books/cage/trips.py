"""A trip: who is on it and when, what it has earned, and what has been charged and paid for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Self

from service.books.cage.floor import Rolled, Stay
from service.books.cage.terms import Basis, Cost, Terms
from service.books.calendar import YEARS
from service.books.figures import Additive
from service.books.timeline import INSTANT
from service.money import Amount

NEVER = datetime(YEARS.stop + 1, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Award(Additive):
    commission: Amount = 0
    withheld: Amount = 0
    rebate: Amount = 0

    @property
    def paid(self) -> Amount:
        return self.commission - self.withheld + self.rebate

    @property
    def cost(self) -> Cost:
        return Cost(self.commission, self.rebate)


@dataclass(frozen=True, slots=True, kw_only=True)
class Trip:
    """It holds both `starts_at` and `settled_at`. `charged` is what each month has borne, by its name.

    A trip that is `voided` is kept, since its accruals must be taken back or pass to its replacement.
    """

    id: str
    patrons: tuple[str, ...]
    terms: Terms
    starts_at: datetime
    settled_at: datetime | None = None
    settlements: tuple[int, ...] = ()
    settled: Award = field(default_factory=Award)
    charged: dict[str, Cost] = field(default_factory=dict)
    voided: bool = False

    @property
    def stay(self) -> Stay:
        return Stay(self.patrons, self.starts_at, NEVER if self.settled_at is None else self.settled_at + INSTANT)

    def award(self, rolled: Rolled) -> Award:
        cost = self.terms.cost(rolled.turnover if self.terms.basis is Basis.TURNOVER else rolled.volume, rolled.win)
        return Award(cost.commission, self.terms.withheld(cost.commission), cost.rebate)


@dataclass(frozen=True, slots=True)
class Visit:
    trip: str
    starts_at: datetime
    until: datetime


@dataclass(frozen=True, slots=True)
class Visits:
    """One patron's trips."""

    visits: tuple[Visit, ...] = ()

    def after(self, trip: Trip) -> Self:
        own = () if trip.voided else (Visit(trip.id, trip.starts_at, trip.stay.until),)
        return type(self)((*self.other_than(trip.id), *own))

    def other_than(self, trip: str) -> Iterable[Visit]:
        return (visit for visit in self.visits if visit.trip != trip)
