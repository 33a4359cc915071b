"""`pitbook report`."""

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from functools import partial
from typing import Any

import click

from service.api.requests.fields import read_decimal, read_moment
from service.audit.readiness.groups import group_readiness
from service.audit.readiness.report import readiness as read_readiness
from service.books.calendar import Calendar, parse_day
from service.cli.delivery import days_options, deliver, delivery_options, require_order
from service.cli.options import Checked
from service.reports.groups.group import PeriodLength
from service.reports.groups.reports import group_report
from service.reports.groups.stored import names_only_a_group
from service.reports.ledgers import cash, general
from service.reports.ledgers.general import Codes, CostCentre
from service.reports.ledgers.trial_balance import trial_balance as read_trial_balance
from service.reports.periods import reports as periods
from service.reports.report import Report
from service.reports.tables.dealers import dealers_report
from service.store.database import Database


def _read_threshold(text: str) -> Decimal:
    if (threshold := read_decimal(text)) < 0:
        raise ValueError("Give zero or more.")
    return threshold


_as_of_option = click.option(
    "--as-of", type=Checked("time", read_moment), help="The books as they were known then: 2026-07-05T09:00:00Z."
)
_group_option = click.option(
    "--group", is_flag=True, help="PROPERTY may be a group's id. This chooses the group if a property has the same."
)
_OF_PROPERTY = {
    PeriodLength.MONTH: periods.monthly_report,
    PeriodLength.QUARTER: periods.quarterly_report,
    PeriodLength.YEAR: periods.annual_report,
}


def _is_group(database: Database, name: str) -> bool:
    with database.session() as session:
        return names_only_a_group(session, name)


def _period_report(name: str, span: PeriodLength, period: str, group: bool, database: Database) -> Report:
    if group or _is_group(database, name):
        return group_report(database, name, span, period)
    return _OF_PROPERTY[span](database, name, period)


def _readiness(name: str, period: str, group: bool, over_short: Decimal | None, database: Database) -> Report:
    period_in = partial(Calendar.period, name=period)
    if group or _is_group(database, name):
        return group_readiness(database, name, period_in)
    return read_readiness(database, name, period_in, over_short)


@click.group()
def report() -> None:
    """Print a report, or write it to a file."""


def _report_command(command: Callable[..., None]) -> click.Command:
    return report.command()(delivery_options(command))


@_report_command
@click.argument("day", type=Checked("day", lambda text: text if text in periods.DAYS_AGO else str(parse_day(text))))
@click.option("--revision", type=click.IntRange(1, 2**31 - 1), help="An earlier revision.")
@_as_of_option
def daily(property_id: str, day: str, revision: int | None, as_of: datetime | None, **how: Any) -> None:
    """A gaming day: 2026-07-04, `today` or `yesterday`."""

    def read(database: Database) -> Report:
        named = periods.named_day(database, property_id, day)
        return periods.daily_report(database, property_id, named, revision, as_of)

    deliver(read, **how)


@_report_command
@click.argument("month")
@_group_option
def monthly(property_id: str, month: str, group: bool, **how: Any) -> None:
    """A month, such as 2026-07."""
    deliver(partial(_period_report, property_id, PeriodLength.MONTH, month, group), **how)


@_report_command
@click.argument("quarter")
@_group_option
def quarterly(property_id: str, quarter: str, group: bool, **how: Any) -> None:
    """A fiscal quarter, such as 2026-Q3."""
    deliver(partial(_period_report, property_id, PeriodLength.QUARTER, quarter, group), **how)


@_report_command
@click.argument("year")
@_group_option
def annual(property_id: str, year: str, group: bool, **how: Any) -> None:
    """A fiscal year, named by the calendar year in which it ends: 2026."""
    deliver(partial(_period_report, property_id, PeriodLength.YEAR, year, group), **how)


@_report_command
@click.argument("period")
@click.option(
    "--over-short",
    type=Checked("amount", _read_threshold),
    help="Warn of a shift that is out by more than this, and not by more than 1% of its drop.",
)
@_group_option
def readiness(property_id: str, period: str, group: bool, over_short: Decimal | None, **how: Any) -> None:
    """What stops the lock of 2026-07, 2026-Q3 or 2026, and what to know first."""
    deliver(partial(_readiness, property_id, period, group, over_short), **how)


@_report_command
@days_options
@_as_of_option
def trial_balance(property_id: str, first: date | None, last: date | None, as_of: datetime | None, **how: Any) -> None:
    """Every table's accounts over some booked days."""
    require_order(first, last)
    deliver(lambda database: read_trial_balance(database, property_id, first, last, as_of), **how)


@_report_command
@days_options
@click.option(
    "--codes",
    type=click.Choice([each.value for each in Codes]),
    default=Codes.LOCKED.value,
    help="With `current`, locked days too have today's codes.",
)
@click.option("--by", type=click.Choice([each.value for each in CostCentre]), help="Split the lines by cost centre.")
def general_ledger(
    property_id: str, first: date | None, last: date | None, codes: str, by: str | None, **how: Any
) -> None:
    """Balanced lines by day and account, with the property's codes."""
    require_order(first, last)
    centre = CostCentre(by) if by else None
    deliver(lambda database: general.general_ledger(database, property_id, first, last, Codes(codes), centre), **how)


@_report_command
@days_options
@click.option("--threshold", type=Checked("amount", _read_threshold), help="In place of the property's own.")
@click.option(
    "--aliases",
    type=click.Choice([each.value for each in cash.Aliases]),
    default=cash.Aliases.LOCKED.value,
    help="`current` gathers locked days too by today's aliases.",
)
@click.option("--late", is_flag=True, help="Also count cash of these days that was entered after their lock.")
def cash_in(
    property_id: str,
    first: date | None,
    last: date | None,
    threshold: Decimal | None,
    aliases: str,
    late: bool,
    **how: Any,
) -> None:
    """Patrons whose cash in exceeds a threshold in one gaming day."""
    require_order(first, last)
    deliver(
        lambda database: cash.cash_in(database, property_id, first, last, threshold, cash.Aliases(aliases), late=late),
        **how,
    )


@_report_command
@days_options
def dealers(property_id: str, first: date | None, last: date | None, **how: Any) -> None:
    """Each dealer's hands, pace, win against theoretical, mispays and voids."""
    require_order(first, last)
    deliver(lambda database: dealers_report(database, property_id, first, last), **how)
