"""Whether a report's figures are final, and if not, why not."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

_LISTED = 5


class Pending(StrEnum):
    NOT_CLOSED = "not_closed"
    STALE = "stale"
    MISSING_DAYS = "missing_days"
    UNCOUNTED_SHIFTS = "uncounted_shifts"


@dataclass(frozen=True, slots=True)
class UncountedShift:
    table: str
    shift: int
    day: date

    def __str__(self) -> str:
        return f"{self.table} shift {self.shift}"


@dataclass(frozen=True, slots=True)
class Obstacle:
    """One reason why figures are not final. `cause` and `way_out` are sentences."""

    pending: Pending
    cause: str
    way_out: str


def some_of(things: Sequence[object], listed: int = _LISTED) -> str:
    more = f" and {len(things) - listed} more" if len(things) > listed else ""
    return ", ".join(map(str, things[:listed])) + more


def not_ended(day: date) -> Obstacle:
    return Obstacle(Pending.NOT_CLOSED, f"Gaming day {day} has not ended.", "Ask again once it has been closed.")


def not_closed(day: date) -> Obstacle:
    way_out = "The workers close it within moments; a POST to its report asks them to, also before the first play."
    return Obstacle(Pending.NOT_CLOSED, f"Gaming day {day} has not been closed.", way_out)


def provisional_then(day: date) -> Obstacle:
    cause = f"At that moment no revision of {day} had these figures."
    return Obstacle(Pending.NOT_CLOSED, cause, "Ask without a past moment.")


OPEN_ENDED = Obstacle(Pending.NOT_CLOSED, "It takes in days that have not ended.", "Name a last day that is closed.")
SUPERSEDED = Obstacle(
    Pending.STALE, "Later entries have changed these figures.", "Ask without a `revision` or a past moment."
)


def being_revised(days: Sequence[date]) -> Obstacle:
    cause = f"A late entry has arrived for {some_of(days)}, and new figures are on their way."
    return Obstacle(Pending.STALE, cause, "Ask again in a moment, and check that the workers are running.")


def missing(days: Sequence[date]) -> Obstacle:
    cause = f"Some days have ended but are not closed yet: {some_of(days)}."
    return Obstacle(Pending.MISSING_DAYS, cause, "Ask again once the workers have closed them.")


def uncounted(shifts: Sequence[UncountedShift]) -> Obstacle:
    cause = f"Drop, counted win and over/short leave out what is not counted yet: {some_of(shifts)}."
    return Obstacle(Pending.UNCOUNTED_SHIFTS, cause, "Close each of these shifts, and enter its count.")
