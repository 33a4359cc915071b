"""One look at a property: what it goes by, and what it has found so far."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from service.books.table.state import TableSetup
from service.events.alerts.alert import AlertKind, Concern, Finding
from service.events.alerts.thresholds import Thresholds
from service.store.database import Session

RECENT = timedelta(hours=1)
"""What lies further back is history, unless it is of the same gaming day. History raises no alert."""

REMEMBERED = timedelta(days=30)
"""How far back mispays count, and how long an alert holds off another about the same thing."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Look:
    """`session` is a snapshot. The gaming days from `first` on are watched.

    `unseen` has, for each table with new entries, the last that was seen and the last that there is.
    `regrouped` are the ids whose aliases have changed since the last look.
    """

    session: Session
    property: str
    now: datetime
    first: date
    thresholds: Thresholds
    thresholds_changed: bool
    tables: Mapping[str, TableSetup]
    unseen: Mapping[str, tuple[int, int]]
    regrouped: frozenset[str]
    standing: dict[Concern, list[int]] = field(default_factory=lambda: defaultdict(list))
    raised: dict[Concern, Finding] = field(default_factory=dict)
    cleared: list[int] = field(default_factory=list)

    def recall_alerts(self) -> None:
        for row in self.session.rows("standing_alerts", property=self.property, first=self.first - REMEMBERED):
            self.standing[Concern(AlertKind(row.kind), row.patron, row.occasion)].append(row.id)

    def is_new(self, concern: Concern) -> bool:
        return concern not in self.standing

    def note(self, concern: Concern, finding: Finding) -> None:
        if self.is_new(concern):
            self.raised[concern] = finding

    def clear(self, concern: Concern) -> None:
        self.cleared.extend(self.standing.pop(concern, ()))

    def unseen_entries(self) -> dict[str, object]:
        """The parameters of the query of that name."""
        afters, throughs = [after for after, _ in self.unseen.values()], [last for _, last in self.unseen.values()]
        return {"tables": list(self.unseen), "afters": afters, "throughs": throughs, "first": self.first}
