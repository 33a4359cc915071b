"""What keeps a range of days from being final."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date

from service.books.calendar import days_between
from service.reports import finality
from service.reports.days.closing import last_ended_day, stale_days
from service.reports.finality import Obstacle, UncountedShift
from service.store.database import Session
from service.store.properties import Property


def uncounted_shifts(session: Session, property_id: str, first: date, last: date) -> list[UncountedShift]:
    return [
        UncountedShift(*row) for row in session.rows("uncounted_shifts", property=property_id, first=first, last=last)
    ]


def unlocked_stale_days(session: Session, casino: Property, first: date, last: date) -> list[date]:
    """Someone may ask for a locked day to be built again, but nothing new can come of it."""
    return [day for day in stale_days(session, casino.id, first, last) if not casino.is_locked(day)]


def missing_days(session: Session, casino: Property, first: date, last: date, closed: Set[date]) -> tuple[date, ...]:
    due = days_between(max(first, casino.first_day or date.max), min(last, last_ended_day(session, casino)))
    return tuple(day for day in due if day not in closed)


@dataclass(frozen=True, slots=True)
class Unfinished:
    """`stale` are closed days that await a revision, and `missing` are ended days that are not closed."""

    stale: tuple[date, ...] = ()
    missing: tuple[date, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()


def unfinished(session: Session, casino: Property, first: date, last: date) -> Unfinished:
    """A `last` of `date.max` stands for a range with no end."""
    if casino.is_locked(last):
        return Unfinished()
    closed = {row.day for row in session.rows("closed_days", property=casino.id, first=first, last=last)}
    stale = tuple(day for day in unlocked_stale_days(session, casino, first, last) if day in closed)
    missing = missing_days(session, casino, first, last, closed)
    shifts = uncounted_shifts(session, casino.id, first, last)
    obstacles = []
    if last > last_ended_day(session, casino):
        obstacles.append(finality.OPEN_ENDED if last == date.max else finality.not_ended(last))
    if stale:
        obstacles.append(finality.being_revised(stale))
    if missing:
        obstacles.append(finality.missing(missing))
    if shifts:
        obstacles.append(finality.uncounted(shifts))
    return Unfinished(stale, missing, tuple(obstacles))
