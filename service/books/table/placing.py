"""What a table is called, which pit it stands in and whether it is retired, on any day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class NotedChange:
    """What a table remembers of one change. `locked_through` is its lock at the time."""

    seq: int
    at: datetime
    locked_through: date | None = None
    name: str | None = None
    pit: str | None = None
    from_day: date | None = None
    retired: bool | None = None


@dataclass(frozen=True, slots=True)
class Placing:
    """`changes` are in the order that they were recorded, and a later one overrides an earlier one."""

    first_pit: str | None
    changes: Sequence[NotedChange] = ()

    def name_on(self, day: date = date.max) -> str | None:
        """The name that it had when the day was locked, or else its name now."""
        while_open = (each for each in reversed(self.changes) if not each.locked_through or each.locked_through < day)
        return next((each.name for each in while_open if each.name), None)

    def pit_on(self, day: date) -> str | None:
        moves = (each.pit for each in reversed(self.changes) if each.from_day and each.from_day <= day)
        return next(moves, self.first_pit)

    def moved_to(self, day: date) -> str | None:
        """The day's pit, unless that is the one in which the table was opened."""
        return None if (pit := self.pit_on(day)) == self.first_pit else pit

    def stays_in(self, pit: str, first: date) -> bool:
        later = (each.from_day for each in self.changes if each.from_day and each.from_day > first)
        return all(self.pit_on(day) == pit for day in (first, *later))

    def is_retired(self, moment: datetime | None = None) -> bool:
        """At a moment, or else now."""
        by_then = (each for each in reversed(self.changes) if moment is None or each.at <= moment)
        return next((each.retired for each in by_then if each.retired is not None), False)
