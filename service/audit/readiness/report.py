"""What stops a period's lock, and the warnings that do not."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from service.audit.readiness.warnings import WARNINGS, Review
from service.books.calendar import DAY, Calendar, Period
from service.refusals import Conflict
from service.reports.days.closing import due_days, last_ended_day
from service.reports.days.obstacles import unfinished
from service.reports.periods.locks import blockers
from service.reports.report import Heading, Report, Status
from service.reports.sheets import Sheet, text
from service.store.database import Database
from service.store.properties import read_property

BLOCKERS = Sheet("blockers", "What stops the lock", (text("code"), text("detail")))
SECTIONS = (BLOCKERS, WARNINGS)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadinessHeading(Heading):
    """A lock takes in every earlier day, so `first_day` is the first that is still open, if that is earlier."""

    first_day: date
    last_day: date
    ready: bool

    def notes(self) -> list[str]:
        return [f"Gaming days {self.first_day} to {self.last_day}."]


@dataclass(frozen=True, slots=True, kw_only=True)
class PropertyReadinessHeading(ReadinessHeading):
    """`days_due` are those that the blocker of that name is about."""

    days_due: tuple[date, ...]


@dataclass(frozen=True, slots=True)
class Readiness(Report):
    heading: ReadinessHeading

    def verdict(self) -> str:
        if self.heading.ready:
            warned = self.has(WARNINGS.name) and bool(self.sheet(WARNINGS.name).rows)
            return "Ready to lock." + " Read the warnings first." * warned
        return "Locked already." if self.heading.status is Status.LOCKED else "NOT READY to lock."


def readiness(
    database: Database, property_id: str, period_in: Callable[[Calendar], Period], over_short: Decimal | None = None
) -> Readiness:
    """A shift's over/short is large above `over_short`, or else above a hundredth of its drop."""
    with database.snapshot() as session:
        casino = read_property(session, property_id)
        period = period_in(casino.calendar)
        first_open = casino.locked_through + DAY if casino.locked_through else casino.first_day
        days = Period(period.name, min(period.first, first_open or date.max), period.last)
        stops = list(blockers(session, casino, period))
        due = due_days(session, casino, min(period.last, last_ended_day(session, casino)))
        warnings = Review(session, casino, days, over_short).warnings()
        obstacles = unfinished(session, casino, days.first, days.last).obstacles
    heading = PropertyReadinessHeading(
        property=casino.id,
        property_name=casino.name,
        period=period.name,
        status=Status.LOCKED if casino.is_locked(period.last) else Status.OPEN,
        first_day=days.first,
        last_day=days.last,
        ready=not stops,
        days_due=tuple(due),
    )
    return Readiness("Readiness", heading, [blockers_sheet(stops), warnings], obstacles)


def blockers_sheet(stops: Iterable[Conflict]) -> Sheet:
    return BLOCKERS.filled({"code": each.code, "detail": each.detail} for each in stops)
