"""What a report reads beside its figures: as its lock fixed it, or else as it is today."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from service.books.format.versions import FORMAT, added_after
from service.reports.periods.breakdown import FloorPlan
from service.reports.periods.locks import PeriodLock, list_locks
from service.store.books import list_tables
from service.store.database import Session
from service.store.placings import read_placings
from service.store.properties import Property, read_property
from service.store.settings_history import PropertySettings


@dataclass(frozen=True, slots=True)
class Fixed:
    """A day goes by the first lock that covered it, and a range of days by its last day."""

    casino: Property
    locks: Sequence[PeriodLock]

    @classmethod
    def read(cls, session: Session, property_id: str) -> Self:
        return cls(read_property(session, property_id), list_locks(session, property_id))

    def lock_on(self, day: date) -> PeriodLock | None:
        return next((lock for lock in self.locks if day <= lock.through), None)

    def settings_on(self, day: date) -> PropertySettings:
        return lock.settings if (lock := self.lock_on(day)) else self.casino

    def has(self, rule: str, day: date) -> bool:
        """Whether a rule of reporting that some format added holds for this day."""
        return rule not in added_after(lock.format if (lock := self.lock_on(day)) else FORMAT).rules

    def last_day_without(self, rule: str) -> date | None:
        return max((lock.through for lock in self.locks if not self.has(rule, lock.through)), default=None)

    def dated(self, day: date) -> datetime | None:
        """The time that a file bears in place of the clock's, so that its bytes never change."""
        return lock.locked_at if (lock := self.lock_on(day)) else None


def read_floor_plan(session: Session, property_id: str, day: date) -> FloorPlan:
    placings = read_placings(session, list_tables(session, property_id))
    return FloorPlan(
        {table: placing.first_pit for table, placing in placings.items()},
        {table: placing.name_on(day) for table, placing in placings.items()},
    )
