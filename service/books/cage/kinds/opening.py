"""A cage's entry 1, which holds all that is needed to read its journal alone."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import ClassVar

from service.books.actors import Role
from service.books.cage.state import Cage
from service.books.calendar import Calendar
from service.books.entry import Body, Draft, Entry
from service.books.kind import Kind, declare
from service.books.requests import Context, Request
from service.refusals import Conflict, Invalid

_MOST_DAYS_AHEAD = 7


@dataclass(frozen=True, slots=True)
class CageOpening(Body):
    """`locked_through` is the property's lock at the time, which binds the cage as it does the tables."""

    kind: ClassVar[str] = "cage_opening"
    property: str
    currency: str
    digits: int
    calendar: Calendar
    opens_at: datetime
    locked_through: date | None
    sort: str = Cage.sort

    def apply(self, cage: Cage, entry: Entry) -> None:
        cage.head = replace(cage.head, locked_through=self.locked_through)

    def request(self, entry: Entry, cage: Cage) -> Request:
        return OpenCage(opening=self)


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenCage(Request):
    route: ClassVar[str] = "opening"
    roles: ClassVar = (Role.ADMIN,)
    opening: CageOpening

    def decide(self, context: Context[Cage]) -> Draft:
        if context.book.head.seq:
            raise Conflict("cage_exists", "This cage is already open.")
        if self.opening.opens_at > context.now + timedelta(days=_MOST_DAYS_AHEAD):
            detail = f"A cage may open at most {_MOST_DAYS_AHEAD} days from now, since that can never be changed."
            raise Invalid("at_in_future", f"{detail} Check the date.", "/opens_at")
        context.require_open(self.opening.calendar.gaming_day(self.opening.opens_at), "/opens_at")
        return Draft(body=self.opening, at=context.now)


declare(Kind(Cage, CageOpening))
