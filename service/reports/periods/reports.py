"""The daily, monthly and quarterly reports."""

from collections.abc import Sequence
from datetime import date, datetime

from service.books.calendar import DAY, Period, days_between
from service.money import Currency
from service.refusals import Invalid, NotFound
from service.reports.days.as_of import cutoffs_as_of
from service.reports.days.closing import last_ended_day, stale_days
from service.reports.days.revision import DayTotals, Revision, TablePart, books_of, totals_of
from service.reports.days.sections import MONTH_TO_DATE, SHIFTS, YEAR_TO_DATE, shifts_sheet, to_date_sheet
from service.reports.days.stored import latest_totals, read_revision
from service.reports.days.summing import sum_day
from service.reports.figures import FIGURES, Figures, cells, over_days
from service.reports.periods import breakdown
from service.reports.periods.breakdown import Breakdown
from service.reports.periods.comparison import CHANGES, COMPARISON, comparison_sheets, read_trades
from service.reports.periods.disclosure import DISCLOSURE, disclosure_sheet
from service.reports.periods.locks import list_locks
from service.reports.periods.luck import (
    DAYS,
    LARGEST_DAYS,
    LARGEST_PATRONS,
    LUCK,
    days_sheet,
    largest_sheets,
    luck_sheet,
)
from service.reports.periods.stored_days import breakdown_of
from service.reports.report import DailyHeading, PeriodHeading, Reach, Report, Status
from service.reports.sheets import CURRENCY, Row, Sheet, text
from service.seals.stored import seal_of_period, seal_of_revision
from service.store.database import Database, Session
from service.store.properties import Property, read_property

MONTHS = Sheet("months", "By month", (text("month"), CURRENCY, *FIGURES))

DAILY_SECTIONS = (*breakdown.SECTIONS, SHIFTS, MONTH_TO_DATE, YEAR_TO_DATE, LUCK, DAYS)
MONTHLY_SECTIONS = (*breakdown.SECTIONS, LUCK, DAYS, LARGEST_PATRONS, LARGEST_DAYS)
QUARTERLY_SECTIONS = (*MONTHLY_SECTIONS, MONTHS, COMPARISON, CHANGES, DISCLOSURE)


def daily_report(
    database: Database, property_id: str, day: date, revision: int | None = None, as_of: datetime | None = None
) -> Report:
    """A closed day as it is stored, or else its live figures."""
    if revision and as_of:
        raise Invalid("revision_and_as_of", "Ask for a revision or for a moment, not both.", "/as_of")
    with database.snapshot() as session:
        casino = read_property(session, property_id)
        stored, tables = _day_as_of(session, casino, day, as_of) if as_of else _day(session, casino, day, revision)
        year_starts, month_starts = casino.calendar.year_start(day), day.replace(day=1)
        earlier = latest_totals(session, casino.id, year_starts, day - DAY, as_of)
        locks = [lock for lock in list_locks(session, casino.id) if as_of is None or lock.locked_at <= as_of]
        heading = DailyHeading(
            property=casino.id,
            property_name=casino.name,
            period=day.isoformat(),
            first_day=day,
            last_day=day,
            day=day,
            status=Status.CLOSED if stored else Status.PROVISIONAL,
            stale=bool(stored and not as_of and _stale(session, casino, day, day)),
            missing_days=_missing(session, casino, year_starts, day - DAY, earlier),
            revision=stored.revision if stored else None,
            built_at=stored.built_at if stored else None,
            seal=seal_of_revision(session, casino.id, day, stored.revision) if stored else None,
            as_of=as_of,
            locked=any(day <= lock.through for lock in locks),
            covers=tuple(Reach(part.table, part.seq, part.hash) for part in tables),
        )
        shifts = shifts_sheet(session, tables)
    parts, totals = Breakdown(), totals_of(tables)
    parts.add(tables)
    year = [*earlier, DayTotals(day, heading.revision or 0, totals)]
    sheets = [
        *parts.sheets(),
        shifts,
        to_date_sheet(MONTH_TO_DATE, month_starts, year, _currencies(year)),
        to_date_sheet(YEAR_TO_DATE, year_starts, year, _currencies(year)),
        luck_sheet(totals),
        days_sheet([each for each in year if each.day >= month_starts], _currencies(year)),
    ]
    return Report("Daily win/loss", heading, sheets)


def monthly_report(database: Database, property_id: str, month: str) -> Report:
    with database.snapshot() as session:
        heading, parts, days = _period(session, read_property(session, property_id), Period.month(month))
    return Report("Monthly win/loss", heading, _period_sheets(parts, days))


def quarterly_report(database: Database, property_id: str, quarter: str) -> Report:
    with database.snapshot() as session:
        casino = read_property(session, property_id)
        period = casino.calendar.quarter(quarter)
        heading, parts, days = _period(session, casino, period)
        trades = read_trades(session, casino, period, days)
    sheets = [
        *_period_sheets(parts, days),
        MONTHS.filled(_month_row(month, currency, days) for month in period.months() for currency in parts.currencies),
        *comparison_sheets(trades),
        disclosure_sheet(trades, parts.patrons),
    ]
    return Report("Quarterly win/loss", heading, sheets)


def _day(
    session: Session, casino: Property, day: date, number: int | None
) -> tuple[Revision | None, Sequence[TablePart]]:
    if stored := read_revision(session, casino.id, day, number):
        return stored, stored.tables
    if number is not None:
        raise NotFound("unknown_revision", f"The report of {day} has no revision {number}.")
    return None, sum_day(session, cutoffs_as_of(session, casino.id, None), day)


def _day_as_of(
    session: Session, casino: Property, day: date, moment: datetime
) -> tuple[Revision | None, Sequence[TablePart]]:
    """Every entry recorded by then counts. The day is closed only if the revision of that time says the same."""
    tables = sum_day(session, cutoffs_as_of(session, casino.id, moment), day)
    for closed in latest_totals(session, casino.id, day, day, moment):
        stored = read_revision(session, casino.id, day, closed.revision)
        if stored and books_of(stored.tables) == books_of(tables):
            return stored, stored.tables
    return None, tables


def _period(session: Session, casino: Property, period: Period) -> tuple[PeriodHeading, Breakdown, list[DayTotals]]:
    days = latest_totals(session, casino.id, period.first, period.last)
    parts = breakdown_of(
        session.value("revision", property=casino.id, day=each.day, revision=each.revision) for each in days
    )
    closed = {each.day for each in days}
    stale = tuple(day for day in _stale(session, casino, period.first, period.last) if day in closed)
    heading = PeriodHeading(
        property=casino.id,
        property_name=casino.name,
        period=period.name,
        first_day=period.first,
        last_day=period.last,
        status=Status.LOCKED if casino.is_locked(period.last) else Status.OPEN,
        stale=bool(stale),
        missing_days=_missing(session, casino, period.first, period.last, days),
        stale_days=stale,
        seal=seal_of_period(session, casino.id, period),
    )
    return heading, parts, days


def _stale(session: Session, casino: Property, first: date, last: date) -> list[date]:
    """Someone may ask for a locked day to be built again, but nothing new can come of it."""
    return [day for day in stale_days(session, casino.id, first, last) if not casino.is_locked(day)]


def _missing(
    session: Session, casino: Property, first: date, last: date, days: Sequence[DayTotals]
) -> tuple[date, ...]:
    closed = {each.day for each in days}
    due = days_between(max(first, casino.first_day or date.max), min(last, last_ended_day(session, casino)))
    return tuple(day for day in due if day not in closed)


def _currencies(days: Sequence[DayTotals]) -> list[Currency]:
    return sorted({currency for each in days for currency in each.totals}, key=lambda currency: currency.code)


def _period_sheets(parts: Breakdown, days: Sequence[DayTotals]) -> list[Sheet]:
    currencies = parts.currencies
    totals = {currency: over_days([each.totals.get(currency, Figures()) for each in days]) for currency in currencies}
    return [
        *parts.sheets(),
        luck_sheet(totals),
        days_sheet(days, currencies),
        *largest_sheets(days, {currency: parts.patrons[currency] for currency in currencies}),
    ]


def _month_row(month: Period, currency: Currency, days: Sequence[DayTotals]) -> Row:
    own = [each.totals.get(currency, Figures()) for each in days if month.first <= each.day <= month.last]
    return {"month": month.name, "currency": currency.code, **cells(over_days(own), currency)}
