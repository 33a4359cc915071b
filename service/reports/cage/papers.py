"""A report of the cage's that is read from its journal as it stands, and may be handed to a patron."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from service.books.calendar import Calendar, zone
from service.books.format.documents import Document
from service.reports.days.obstacles import unfinished
from service.reports.finality import Obstacle, Pending
from service.reports.periods.fixed import Fixed
from service.reports.report import LedgerHeading, Report, Status
from service.reports.sheets import Sheet, text
from service.store.database import Session


@dataclass(frozen=True, slots=True, kw_only=True)
class CagePaper(Report):
    """Its JSON has `facts`, and the rows of its first sheet as `items` if it `lists` them.

    In a spreadsheet every row has `about`, which says whose it is.
    """

    standing: str
    facts: Document = field(default_factory=dict)
    lists: bool = True
    about: Mapping[str, str]

    def verdict(self) -> str:
        return self.standing

    def stamped(self, sheet: Sheet) -> Sheet:
        own = {column.key for column in sheet.columns}
        columns = (*sheet.columns, *(text(key) for key in self.about if key not in own))
        return Report.stamped(self, replace(sheet, columns=columns).filled({**self.about, **row} for row in sheet.rows))

    def document(self) -> Document:
        items = {"items": self.sheets[0].documents(), "next": None} if self.lists else {}
        return self.facts | items | {"final": self.final, "pending": self.pending}


def heading(fixed: Fixed, period: str, last: date, remarks: Sequence[str]) -> LedgerHeading:
    return LedgerHeading(
        property=fixed.casino.id,
        property_name=fixed.settings_on(last).name,
        period=period,
        status=Status.LOCKED if fixed.casino.is_locked(last) else Status.OPEN,
        remarks=tuple(remarks),
    )


def through(session: Session, fixed: Fixed, last: date) -> tuple[str, Sequence[Obstacle]]:
    """How a paper that reaches to a day stands, and what keeps it from being final. No shift's count bears on it."""
    if fixed.casino.is_locked(last):
        return "These days are locked, so this never changes.", ()
    obstacles = unfinished(session, fixed.casino, date.min, last).obstacles
    standing = f"As the books stand at {local(fixed.casino.calendar, session.now())}."
    return standing, [each for each in obstacles if each.pending is not Pending.UNCOUNTED_SHIFTS]


def local(calendar: Calendar, moment: datetime) -> str:
    return f"{moment.astimezone(zone(calendar.timezone)):%Y-%m-%d %H:%M}"
