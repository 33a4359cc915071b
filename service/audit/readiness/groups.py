"""What stops a group's lock. Its properties' own readiness has the warnings."""

from collections.abc import Callable
from dataclasses import dataclass

from service.audit.readiness.report import Readiness, ReadinessHeading, blockers_sheet
from service.books.calendar import Calendar, Period
from service.books.format.documents import Document
from service.reports.groups.consolidation import MissingRate
from service.reports.groups.heading import group_document
from service.reports.groups.locking import Closing
from service.reports.groups.reports import obstacles_of, unfinished_at
from service.reports.groups.stored import lock_on, read_group
from service.reports.report import Status
from service.store.database import Database
from service.store.properties import read_property


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupReadinessHeading(ReadinessHeading):
    """Its days are the period's own. The two lists are what its blockers are about."""

    unlocked_properties: tuple[str, ...]
    missing_rates: tuple[MissingRate, ...]

    def document(self) -> Document:
        return group_document(self)


def group_readiness(database: Database, group_id: str, period_in: Callable[[Calendar], Period]) -> Readiness:
    with database.snapshot() as session:
        group = read_group(session, group_id)
        period = period_in(group.calendar)
        closing = Closing.read(session, group, period)
        left = unfinished_at(session, [read_property(session, member) for member in group.properties], period)
    stops = list(closing.blockers())
    heading = GroupReadinessHeading(
        property=group.id,
        property_name=group.name,
        period=period.name,
        status=Status.LOCKED if lock_on(closing.earlier, period.last) else Status.OPEN,
        first_day=period.first,
        last_day=period.last,
        ready=not stops,
        unlocked_properties=tuple(closing.unlocked()),
        missing_rates=tuple(closing.books.missing_rates()),
    )
    return Readiness("Readiness", heading, [blockers_sheet(stops)], obstacles_of(left))
