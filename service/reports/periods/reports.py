"""The daily, monthly, quarterly and annual reports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime

from service.books.calendar import DAY, Period, parse_day
from service.money import Currency
from service.refusals import Invalid, NotFound
from service.reports import finality
from service.reports.cage.accounts import CAGE, cage_sheet
from service.reports.days.as_of import as_they_were, cutoffs_as_of
from service.reports.days.closing import last_ended_day
from service.reports.days.obstacles import missing_days, unlocked_stale_days
from service.reports.days.revision import CagePart, DayTotals, Revision, TablePart, books_of, totals_of
from service.reports.days.sections import MONTH_TO_DATE, SHIFTS, YEAR_TO_DATE, shifts_sheet, to_date_sheet
from service.reports.days.stored import latest_totals, read_revision
from service.reports.days.summing import sum_cages, sum_day
from service.reports.figures import FIGURES, Figures, cells, over_days
from service.reports.finality import Obstacle, UncountedShift
from service.reports.periods import breakdown
from service.reports.periods.breakdown import Breakdown, FloorPlan
from service.reports.periods.bridge import BRIDGE, bridge_sheet
from service.reports.periods.comparison import Comparison
from service.reports.periods.disclosure import DISCLOSURE, Quarter, disclosure_sheet, first_play
from service.reports.periods.fixed import Fixed, read_floor_plan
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
from service.reports.periods.stored_trades import read_trades
from service.reports.report import DailyHeading, PeriodHeading, Reach, Report, Status
from service.reports.revenue import sections as revenue
from service.reports.revenue.reading import revenue_by_month
from service.reports.revenue.standing import unfinished_with_tax
from service.reports.sheets import CURRENCY, Row, Sheet, text
from service.seals.stored import seal_of_period, seal_of_revision
from service.store.books import list_cages
from service.store.database import Database, Session
from service.store.properties import Property, read_property

MONTHS = Sheet("months", "By month", (text("month"), CURRENCY, *FIGURES))
QUARTERS = Sheet("quarters", "By quarter", (text("quarter"), CURRENCY, *FIGURES))

_MONTHS_COMPARED, _QUARTERS_COMPARED, _YEARS_COMPARED = map(Comparison, ("month", "quarter", "year"))

DAYS_AGO = {"today": 0, "yesterday": 1}

DAILY_SECTIONS = (*breakdown.SECTIONS, SHIFTS, MONTH_TO_DATE, YEAR_TO_DATE, LUCK, DAYS, CAGE)
MONTHLY_SECTIONS = (*breakdown.SECTIONS, LUCK, DAYS, LARGEST_PATRONS, LARGEST_DAYS, CAGE, *revenue.SECTIONS)
MONTH_COMPARED_SECTIONS = (*_MONTHS_COMPARED.sheets({}), BRIDGE)
QUARTERLY_SECTIONS = (
    *MONTHLY_SECTIONS,
    *revenue.MONTH_SECTIONS,
    MONTHS,
    *_QUARTERS_COMPARED.sheets({}),
    DISCLOSURE,
    BRIDGE,
)
ANNUAL_SECTIONS = (*MONTHLY_SECTIONS, *revenue.MONTH_SECTIONS, QUARTERS, MONTHS, *_YEARS_COMPARED.sheets({}), BRIDGE)


def daily_report(
    database: Database, property_id: str, day: date, revision: int | None = None, as_of: datetime | None = None
) -> Report:
    """A closed day as it is stored, or else its live figures."""
    if revision and as_of:
        raise Invalid("revision_and_as_of", "Ask for a revision or for a moment, not both.", "/as_of")
    with database.snapshot() as session:
        fixed = Fixed.read(session, property_id)
        casino, lock = fixed.casino, fixed.lock_on(day)
        stored, tables = _day_as_of(session, casino, day, as_of) if as_of else _day(session, fixed, day, revision)
        year_starts, month_starts = casino.calendar.year_start(day), day.replace(day=1)
        earlier = latest_totals(session, casino.id, year_starts, day - DAY, as_of)
        heading = DailyHeading(
            property=casino.id,
            property_name=fixed.settings_on(day).name,
            period=day.isoformat(),
            first_day=day,
            last_day=day,
            day=day,
            status=Status.CLOSED if stored else Status.PROVISIONAL,
            stale=bool(stored and not as_of and unlocked_stale_days(session, casino, day, day)),
            missing_days=missing_days(session, casino, year_starts, day - DAY, {each.day for each in earlier}),
            revision=stored.revision if stored else None,
            built_at=stored.built_at if stored else None,
            seal=seal_of_revision(session, casino.id, day, stored.revision) if stored else None,
            as_of=as_of,
            locked=lock is not None and (as_of is None or lock.locked_at <= as_of),
            covers=tuple(Reach(part.table, part.seq, part.hash) for part in tables),
        )
        shifts = shifts_sheet(session, tables)
        cages = stored.cages if stored else _cages(session, casino, day, as_of or fixed.dated(day))
        obstacles = list(_obstacles_of_day(session, casino, heading, tables))
        plan = read_floor_plan(session, casino.id, day)
    parts, totals = Breakdown(), totals_of(tables)
    parts.add(tables)
    year = [*earlier, DayTotals(day, heading.revision or 0, totals)]
    sheets = [
        *parts.sheets(plan),
        shifts,
        to_date_sheet(MONTH_TO_DATE, month_starts, year, _currencies(year)),
        to_date_sheet(YEAR_TO_DATE, year_starts, year, _currencies(year)),
        luck_sheet(totals),
        days_sheet([each for each in year if each.day >= month_starts], _currencies(year)),
        cage_sheet(cages),
    ]
    return Report("Daily win/loss", heading, sheets, obstacles, fixed.dated(day))


def monthly_report(database: Database, property_id: str, month: str) -> Report:
    with database.snapshot() as session:
        report, _, _ = _period(session, Fixed.read(session, property_id), Period.month(month), "Monthly win/loss")
    return report


def compared_monthly_report(database: Database, property_id: str, month: str) -> Report:
    with database.snapshot() as session:
        fixed, period = Fixed.read(session, property_id), Period.month(month)
        report, _, _ = _period(session, fixed, period, "Monthly win/loss")
        trades = read_trades(session, fixed.casino, period)
    return replace(report, sheets=[*report.sheets, *_MONTHS_COMPARED.sheets(trades), bridge_sheet(trades)])


def quarterly_report(database: Database, property_id: str, quarter: str) -> Report:
    with database.snapshot() as session:
        fixed = Fixed.read(session, property_id)
        period = fixed.casino.calendar.quarter(quarter)
        report, parts, days = _period(session, fixed, period, "Quarterly win/loss")
        trades = read_trades(session, fixed.casino, period)
        began = first_play(session, property_id, period) if fixed.has("note_from_first_play", period.last) else {}
    notes = [
        Quarter(currency, _total(days, currency), by_basis, parts.patrons[currency], began.get(currency, date.min))
        for currency, by_basis in trades.items()
    ]
    sheets = [
        *report.sheets,
        _by_period(MONTHS, period.months(), parts.currencies, days),
        *_QUARTERS_COMPARED.sheets(trades),
        disclosure_sheet(notes, [each.day for each in days], in_full=fixed.has("note_with_bridge", period.last)),
        bridge_sheet(trades),
    ]
    return replace(report, sheets=sheets)


def annual_report(database: Database, property_id: str, year: str) -> Report:
    with database.snapshot() as session:
        fixed = Fixed.read(session, property_id)
        period = fixed.casino.calendar.year(year)
        report, parts, days = _period(session, fixed, period, "Annual win/loss")
        trades = read_trades(session, fixed.casino, period)
    sheets = [
        *report.sheets,
        _by_period(QUARTERS, fixed.casino.calendar.quarters(period), parts.currencies, days),
        _by_period(MONTHS, period.months(), parts.currencies, days),
        *_YEARS_COMPARED.sheets(trades),
        bridge_sheet(trades),
    ]
    return replace(report, sheets=sheets)


def named_day(database: Database, property_id: str, name: str) -> date:
    """A date, or the property's gaming day that is `today` or `yesterday`."""
    if name not in DAYS_AGO:
        return parse_day(name)
    with database.session() as session:
        return read_property(session, property_id).calendar.gaming_day(session.now()) - DAYS_AGO[name] * DAY


def _day(session: Session, fixed: Fixed, day: date, number: int | None) -> tuple[Revision | None, Sequence[TablePart]]:
    casino = fixed.casino
    if stored := read_revision(session, casino.id, day, number):
        return stored, stored.tables
    if number is not None:
        raise NotFound("unknown_revision", f"The report of {day} has no revision {number}.")
    # A locked day with no revision lies before the first play, and shows the tables that there were at its lock.
    return None, sum_day(session, cutoffs_as_of(session, casino.id, fixed.dated(day)), day)


def _day_as_of(
    session: Session, casino: Property, day: date, moment: datetime
) -> tuple[Revision | None, Sequence[TablePart]]:
    """Every entry recorded by then counts. The day is closed only if the revision of that time says the same."""
    tables = sum_day(session, cutoffs_as_of(session, casino.id, moment), day)
    for closed in latest_totals(session, casino.id, day, day, moment):
        stored = read_revision(session, casino.id, day, closed.revision)
        if (
            stored
            and stored.books() == replace(stored, tables=tables, cages=_cages(session, casino, day, moment)).books()
        ):
            return stored, stored.tables
    return None, tables


def _cages(session: Session, casino: Property, day: date, moment: datetime | None) -> tuple[CagePart, ...]:
    return sum_cages(session, as_they_were(session, list_cages(session, casino.id), moment), day)


def _obstacles_of_day(
    session: Session, casino: Property, heading: DailyHeading, tables: Sequence[TablePart]
) -> Iterator[Obstacle]:
    day = heading.day
    if heading.revision is None:
        if day > last_ended_day(session, casino):
            yield finality.not_ended(day)
        elif not heading.locked:
            yield finality.provisional_then(day) if heading.as_of else finality.not_closed(day)
    elif session.value("is_superseded", property=casino.id, day=day, revision=heading.revision):
        yield finality.SUPERSEDED
    elif unlocked_stale_days(session, casino, day, day):
        yield finality.being_revised([day])
    shifts = [
        UncountedShift(table, int(number), day)
        for table, books in books_of(tables).items()
        for number, counted in books.shifts.items()
        if counted.uncounted_shifts > 0
    ]
    if shifts:
        yield finality.uncounted(shifts)


def _period(session: Session, fixed: Fixed, period: Period, title: str) -> tuple[Report, Breakdown, list[DayTotals]]:
    casino = fixed.casino
    days = latest_totals(session, casino.id, period.first, period.last)
    parts = breakdown_of(
        session.value("revision", property=casino.id, day=each.day, revision=each.revision) for each in days
    )
    left = unfinished_with_tax(session, casino, period.first, period.last)
    heading = PeriodHeading(
        property=casino.id,
        property_name=fixed.settings_on(period.last).name,
        period=period.name,
        first_day=period.first,
        last_day=period.last,
        status=Status.LOCKED if casino.is_locked(period.last) else Status.OPEN,
        stale=bool(left.stale),
        missing_days=left.missing,
        stale_days=left.stale,
        seal=seal_of_period(session, casino.id, period),
    )
    sheets = _period_sheets(parts, days, read_floor_plan(session, casino.id, period.last))
    sheets += revenue.revenue_sheets(revenue_by_month(session, casino, period), period, fixed.last_day_without("taxes"))
    revisions = [(each.day, each.revision) for each in days]
    return Report(title, heading, sheets, left.obstacles, fixed.dated(period.last), revisions), parts, days


def _currencies(days: Sequence[DayTotals]) -> list[Currency]:
    return sorted({currency for each in days for currency in each.totals}, key=lambda currency: currency.code)


def _total(days: Sequence[DayTotals], currency: Currency) -> Figures:
    return over_days([each.totals.get(currency, Figures()) for each in days])


def _period_sheets(parts: Breakdown, days: Sequence[DayTotals], plan: FloorPlan) -> list[Sheet]:
    currencies = parts.currencies
    totals = {currency: _total(days, currency) for currency in currencies}
    return [
        *parts.sheets(plan),
        luck_sheet(totals),
        days_sheet(days, currencies),
        *largest_sheets(days, {currency: parts.patrons[currency] for currency in currencies}),
        cage_sheet(parts.cages),
    ]


def _by_period(
    sheet: Sheet, periods: Sequence[Period], currencies: Sequence[Currency], days: Sequence[DayTotals]
) -> Sheet:
    def row(period: Period, currency: Currency) -> Row:
        own = _total([each for each in days if period.first <= each.day <= period.last], currency)
        return {sheet.columns[0].key: period.name, "currency": currency.code, **cells(own, currency)}

    return sheet.filled(row(period, currency) for period in periods for currency in currencies)
