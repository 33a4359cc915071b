"""Charging each month with its part of a trip's cost. Pitbook records these by itself.

By the end of a month that ends inside the trip, what the terms give on the play so far has been charged. By the end
of the month of its settlement, all that was settled has. An accrual makes up whatever a month lacks of that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar

from service.books.accounts import Account, Transfer
from service.books.cage.floor import CitedPlay, Stay, total
from service.books.cage.state import Cage
from service.books.cage.terms import Cost
from service.books.cage.trips import Trip
from service.books.calendar import Calendar, Period
from service.books.entry import Body, Draft, Entry, Particulars
from service.books.kind import Kind, declare
from service.books.requests import Context, Request
from service.money import Amount


@dataclass(frozen=True, slots=True, kw_only=True)
class Accrual(Body):
    """`commission` and `rebate` are what it adds. It has a `stay` if it rests on the play up to the month's end."""

    kind: ClassVar[str] = "accrual"
    trip: str
    month: str
    commission: Amount
    rebate: Amount
    stay: Stay | None
    cites: tuple[CitedPlay, ...]

    def transfers(self) -> Sequence[Transfer]:
        return [
            Transfer(Account.PROGRAMME_COMMISSION, Account.ACCRUED, self.commission, trip=self.trip),
            Transfer(Account.REBATES, Account.ACCRUED, self.rebate, trip=self.trip),
        ]

    def particulars(self) -> Particulars:
        return Particulars(amount=self.commission + self.rebate)

    def apply(self, cage: Cage, entry: Entry) -> None:
        trip = _trip(cage, self.trip)
        charged = trip.charged.get(self.month, Cost()) + Cost(self.commission, self.rebate)
        cage.trips.put(trip.id, replace(trip, charged=trip.charged | {self.month: charged}))

    def request(self, entry: Entry, cage: Cage) -> Request:
        return Accrue(trip=self.trip, month=self.month, cites=self.cites)


@dataclass(frozen=True, slots=True, kw_only=True)
class Accrue(Request):
    route: ClassVar[str] = "accrual"
    trip: str
    month: str
    cites: tuple[CitedPlay, ...]

    def decide(self, context: Context[Cage]) -> Draft:
        calendar, trip, month = context.book.setup.calendar, _trip(context.book, self.trip), Period.month(self.month)
        stay = _stay_through(trip, month, calendar, context.now)
        cites = self.cites if stay else ()
        lacking = _lacking(trip, month, calendar, context.now, cites)
        body = Accrual(trip=trip.id, month=month.name, **asdict(lacking), stay=stay, cites=cites)
        if trip.settled_at and month == Period.month_of(calendar.gaming_day(trip.settled_at)):
            return Draft(body=body, at=trip.settled_at)
        last_moment = calendar.end_of(month.last) - timedelta(seconds=1)
        return Draft(body=body, at=max(min(last_moment, context.now), calendar.start_of(month.first)))


def accruals_due(cage: Cage, trip_id: str, now: datetime) -> Iterator[Request]:
    """Oldest month first. Record each before asking for the next."""
    calendar, trip = cage.setup.calendar, _trip(cage, trip_id)
    days = [calendar.gaming_day(moment) for moment in (trip.starts_at, trip.settled_at or now)]
    days += [Period.month(name).first for name in trip.charged]
    for month in Period(trip_id, min(days).replace(day=1), max(days)).months():
        trip = _trip(cage, trip_id)
        stay = _stay_through(trip, month, calendar, now)
        cites = tuple(each for each in cage.floor.play(stay) if each.table != cage.setup.table) if stay else ()
        if _lacking(trip, month, calendar, now, cites):
            yield Accrue(trip=trip_id, month=month.name, cites=cites)


def _stay_through(trip: Trip, month: Period, calendar: Calendar, now: datetime) -> Stay | None:
    """The trip up to the month's end, if that has come, and lies inside it."""
    end = calendar.end_of(month.last)
    inside = not trip.voided and trip.starts_at < end <= (trip.settled_at or now)
    return replace(trip.stay, until=end) if inside else None


def _lacking(trip: Trip, month: Period, calendar: Calendar, now: datetime, cites: Sequence[CitedPlay]) -> Cost:
    so_far = Cost.total(cost for name, cost in trip.charged.items() if name <= month.name)
    if _stay_through(trip, month, calendar, now):
        rolled = total(cites)
        return trip.terms.cost(rolled.volume, rolled.win) - so_far
    if trip.settled_at and not trip.voided and trip.settled_at < calendar.end_of(month.last):
        return trip.settled.cost - so_far
    return -trip.charged.get(month.name, Cost())


def _trip(cage: Cage, name: str) -> Trip:
    """One that is voided too."""
    return cage.trips.find(name) or cage.trip(name)


declare(Kind(Cage, Accrual, instead_of_void="Correct the trip or its play, and the accruals follow."))
