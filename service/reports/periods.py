"""The daily, monthly and quarterly reports."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from service.books.calendar import Period, days_between
from service.books.documents import Document, to_document
from service.refusals import Invalid, NotFound
from service.reports.breakdown import CURRENCY, Breakdown
from service.reports.closing import last_ended_day, stale_days
from service.reports.figures import FIGURES, Figures, cells
from service.reports.revisions import DayTotals, latest_totals, read_revision
from service.reports.sheets import Row, Sheet, text
from service.reports.summing import sum_day
from service.store.database import Database, Session
from service.store.properties import Property, read_property
from service.store.tables import list_tables

MONTH_COLUMNS = (text("month"), CURRENCY, *FIGURES)


class Status(StrEnum):
    PROVISIONAL = "provisional"
    CLOSED = "closed"
    OPEN = "open"
    LOCKED = "locked"


@dataclass(frozen=True, slots=True)
class Reach:
    """The last entry of a table that a report covers."""

    table: str
    seq: int
    hash: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    """`stale` says that a late entry has arrived, and new figures are on their way."""

    property: str
    property_name: str
    period: str
    first_day: date
    last_day: date
    status: Status
    stale: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class DailyHeading(Heading):
    day: date
    revision: int | None
    built_at: datetime | None
    locked: bool
    covers: tuple[Reach, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class PeriodHeading(Heading):
    """`missing_days` have ended but are not closed yet, so they are not in the figures."""

    missing_days: tuple[date, ...]
    stale_days: tuple[date, ...]


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    heading: Heading
    sheets: Sequence[Sheet]

    def document(self) -> Document:
        return to_document(self.heading) | {sheet.name: sheet.documents() for sheet in self.sheets}

    def sheet(self, name: str) -> Sheet:
        for sheet in self.sheets:
            if sheet.name == name:
                return sheet
        names = ", ".join(sheet.name for sheet in self.sheets)
        raise Invalid("unknown_section", f"This report has no section {name!r}. It has {names}.", "/section")


def daily_report(database: Database, property_id: str, day: date, revision: int | None = None) -> Report:
    """A closed day as it is stored, or else its live figures."""
    with database.snapshot() as session:
        home = read_property(session, property_id)
        stored = read_revision(session, property_id, day, revision)
        if stored is None and revision is not None:
            raise NotFound("unknown_revision", f"The report of {day} has no revision {revision}.")
        tables = stored.tables if stored else sum_day(session, list_tables(session, property_id), day)
        heading = DailyHeading(
            property=home.id,
            property_name=home.name,
            period=day.isoformat(),
            first_day=day,
            last_day=day,
            day=day,
            status=Status.CLOSED if stored else Status.PROVISIONAL,
            stale=stored is not None and bool(stale_days(session, property_id, day, day)),
            revision=stored.revision if stored else None,
            built_at=stored.built_at if stored else None,
            locked=home.is_locked(day),
            covers=tuple(Reach(covered.table, covered.seq, covered.hash) for covered in tables),
        )
    breakdown = Breakdown()
    breakdown.add(tables)
    return Report("Daily win/loss", heading, breakdown.sheets())


def monthly_report(database: Database, property_id: str, month: str) -> Report:
    with database.snapshot() as session:
        heading, breakdown, _ = _period(session, read_property(session, property_id), Period.month(month))
    return Report("Monthly win/loss", heading, breakdown.sheets())


def quarterly_report(database: Database, property_id: str, quarter: str) -> Report:
    with database.snapshot() as session:
        home = read_property(session, property_id)
        period = home.calendar.quarter(quarter)
        heading, breakdown, days = _period(session, home, period)
    months = Sheet("months", "By month", MONTH_COLUMNS, _month_rows(period, breakdown, days))
    return Report("Quarterly win/loss", heading, [*breakdown.sheets(), months])


def _period(session: Session, home: Property, period: Period) -> tuple[PeriodHeading, Breakdown, list[DayTotals]]:
    days = latest_totals(session, home.id, period.first, period.last)
    closed = {each.day for each in days}
    breakdown = Breakdown()
    for each in days:
        if revision := read_revision(session, home.id, each.day, each.revision):
            breakdown.add(revision.tables)
    due = days_between(max(period.first, home.first_day or date.max), min(period.last, last_ended_day(session, home)))
    stale = tuple(day for day in stale_days(session, home.id, period.first, period.last) if day in closed)
    heading = PeriodHeading(
        property=home.id,
        property_name=home.name,
        period=period.name,
        first_day=period.first,
        last_day=period.last,
        status=Status.LOCKED if home.is_locked(period.last) else Status.OPEN,
        stale=bool(stale),
        missing_days=tuple(day for day in due if day not in closed),
        stale_days=stale,
    )
    return heading, breakdown, days


def _month_rows(quarter: Period, breakdown: Breakdown, days: Sequence[DayTotals]) -> list[Row]:
    rows: list[Row] = []
    for month in quarter.months():
        for currency in breakdown.currencies:
            own = [each.totals.get(currency, Figures()) for each in days if month.first <= each.day <= month.last]
            rows.append({"month": month.name, "currency": currency.code, **cells(over_days(own), currency)})
    return rows


def over_days(days: Sequence[Figures]) -> Figures:
    """Days in order, added up. The outstanding commission is that of the last."""
    return replace(Figures.total(days), commission_outstanding=days[-1].commission_outstanding if days else 0)
