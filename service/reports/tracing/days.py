"""The days that a report adds up, and how far each book's journal went for each."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

import msgspec

from service.books.calendar import DAY, Calendar, parse_day
from service.money import Currency
from service.refusals import Invalid, NotFound
from service.reports.days.as_of import cutoffs_as_of
from service.reports.days.stored import latest_totals
from service.reports.figures import Figures
from service.store.database import Session
from service.store.properties import Property

Seqs = Mapping[str, int]
"""The last entry that counts, by book."""


class ToDate(StrEnum):
    MONTH = "month"
    YEAR = "year"

    def start(self, day: date, calendar: Calendar) -> date:
        return day.replace(day=1) if self is ToDate.MONTH else calendar.year_start(day)


@dataclass(frozen=True, slots=True)
class Reading:
    """Which report is meant. `revision` and `to_date` are for a day's."""

    period: str
    revision: int | None = None
    as_of: datetime | None = None
    to_date: ToDate | None = None

    def __post_init__(self) -> None:
        for name in ("revision", "to_date"):
            if getattr(self, name) and not self.is_a_day:
                raise Invalid("not_a_day", f"Only a day's report has `{name}`.", f"/{name}")

    @property
    def is_a_day(self) -> bool:
        return self.period.count("-") > 1


class _Reach(msgspec.Struct, gc=False):
    table: str
    seq: int


class _Reaches(msgspec.Struct):
    tables: list[_Reach]


@dataclass(frozen=True, slots=True)
class ClosedDay:
    """`totals` are the revision's own, if they are at hand."""

    property: str
    day: date
    revision: int
    totals: Mapping[Currency, Figures] | None = None

    def seqs(self, session: Session) -> Seqs:
        text = session.value("revision", property=self.property, day=self.day, revision=self.revision)
        if text is None:
            raise NotFound("unknown_revision", f"The report of {self.day} has no revision {self.revision}.")
        return {each.table: each.seq for each in msgspec.json.decode(text, type=_Reaches).tables}


@dataclass(frozen=True, slots=True)
class DayUpTo:
    """A day as far as some entries."""

    day: date
    last_seqs: Seqs
    totals: None = None

    def seqs(self, session: Session) -> Seqs:
        return self.last_seqs


ReportDay = ClosedDay | DayUpTo


def days_of(session: Session, casino: Property, reading: Reading, moment: datetime | None) -> list[ReportDay]:
    """In order, as the report had them at `moment`, or has them now."""
    moment = reading.as_of or moment

    def closed(first: date, last: date) -> list[ReportDay]:
        found = latest_totals(session, casino.id, first, last, moment)
        return [ClosedDay(casino.id, each.day, each.revision, each.totals) for each in found]

    if not reading.is_a_day:
        period = casino.calendar.period(reading.period)
        return closed(period.first, period.last)
    day = parse_day(reading.period)
    earlier = closed(reading.to_date.start(day, casino.calendar), day - DAY) if reading.to_date else []
    if reading.revision:
        return [*earlier, DayUpTo(day, ClosedDay(casino.id, day, reading.revision).seqs(session))]
    if not reading.as_of and (own := closed(day, day)):
        return [*earlier, *own]
    return [*earlier, DayUpTo(day, {each.setup.table: each.seq for each in cutoffs_as_of(session, casino.id, moment)})]
