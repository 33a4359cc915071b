"""A group's monthly, quarterly and annual reports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from service.books.calendar import Period
from service.reports.days.obstacles import Unfinished
from service.reports.finality import Obstacle, some_of
from service.reports.finance.settings import Setting
from service.reports.groups.consolidation import Consolidation
from service.reports.groups.group import Group, PeriodLength, rates_in
from service.reports.groups.heading import GroupHeading
from service.reports.groups.sections import group_sheets
from service.reports.groups.stored import list_locks, lock_on, read_group, read_rates
from service.reports.periods.fixed import Fixed
from service.reports.periods.stored_trades import read_months
from service.reports.periods.trade import since_a_year_before
from service.reports.report import Report, Status
from service.reports.revenue.standing import unfinished_with_tax
from service.store.database import Database, Session
from service.store.properties import Property, read_property

_TITLES = {
    PeriodLength.MONTH: "Monthly group report",
    PeriodLength.QUARTER: "Quarterly group report",
    PeriodLength.YEAR: "Annual group report",
}


def group_report(database: Database, group_id: str, span: PeriodLength, name: str) -> Report:
    """It reads each closed day's totals, and no table's, so the work grows with neither hands nor tables."""
    with database.snapshot() as session:
        group = read_group(session, group_id)
        period = span.period(group.calendar, name)
        rates = read_rates(session, group.id, period.last)
        books = read_consolidation(session, group, rates, since_a_year_before(period))
        members = [Fixed.read(session, member) for member in group.properties]
        left = unfinished_at(session, [each.casino for each in members], period)
        signed = lock_on(list_locks(session, group.id), period.last)
    names = {each.casino.id: each.settings_on(period.last).name for each in members}
    sheets = group_sheets(books, period, names, rates)
    stale = tuple(sorted({day for each in left.values() for day in each.stale}))
    heading = GroupHeading(
        property=group.id,
        property_name=group.name,
        period=period.name,
        first_day=period.first,
        last_day=period.last,
        status=Status.LOCKED if signed else Status.OPEN,
        stale=bool(stale),
        missing_days=tuple(sorted({day for each in left.values() for day in each.missing})),
        stale_days=stale,
        seal=signed.seal if signed else None,
        currency=group.currency.code,
        missing_rates=tuple(books.missing_rates(period)),
        remarks=tuple(_untaxed(members, period)),
        sealed_text=signed.text if signed else None,
    )
    return Report(_TITLES[span], heading, sheets, obstacles_of(left), signed.lock.locked_at if signed else None)


def unfinished_at(session: Session, members: Iterable[Property], period: Period) -> dict[str, Unfinished]:
    return {each.id: unfinished_with_tax(session, each, period.first, period.last) for each in members}


def obstacles_of(left: Mapping[str, Unfinished]) -> list[Obstacle]:
    """One that several properties share, such as a day that has not ended, is told once."""
    members = defaultdict(list)
    for member, own in left.items():
        for each in own.obstacles:
            members[each].append(member)
    return [replace(each, cause=f"{some_of(ids)}: {each.cause}") for each, ids in members.items()]


def read_consolidation(session: Session, group: Group, rates: Sequence[Setting], days: Period) -> Consolidation:
    members = {member: read_months(session, read_property(session, member), days)[0] for member in group.properties}
    return Consolidation(group, rates_in(rates), members)


def _untaxed(members: Sequence[Fixed], period: Period) -> Iterator[str]:
    for each in members:
        if (last := each.last_day_without("taxes")) and period.first <= last:
            yield f"The days of {each.casino.id} up to {last} were locked under format 1, with no tax or cage."
