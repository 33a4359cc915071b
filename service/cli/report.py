"""`pitbook report`."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from service.api.requests.fields import read_decimal, read_moment
from service.books.calendar import parse_day
from service.cli.connection import opened_database
from service.cli.options import DAY, ID, OUTPUT, Checked, json_option, replacing
from service.cli.printing import print_exhibit, print_json, print_prose, print_sheet, wrapped
from service.refusals import Invalid
from service.reports.forms import layout
from service.reports.forms.rendering import Format, render
from service.reports.ledgers import cash, general
from service.reports.ledgers.general import Codes
from service.reports.ledgers.trial_balance import trial_balance as read_trial_balance
from service.reports.periods import reports as periods
from service.reports.report import Report
from service.store.database import Database


def _read_threshold(text: str) -> Decimal:
    if (threshold := read_decimal(text)) < 0:
        raise ValueError("Give zero or more.")
    return threshold


_as_of_option = click.option(
    "--as-of", type=Checked("time", read_moment), help="The books as they were known then: 2026-07-05T09:00:00Z."
)


@click.group()
def report() -> None:
    """Print a report, or write it to a file."""


def _report_command(command: Callable[..., None]) -> click.Command:
    formats = ", ".join(f".{form}" for form in Format)
    for option in (
        json_option,
        click.option("--final", is_flag=True, help="Unless the report is final, write nothing and exit with 1."),
        click.option("--section", help="Print one section in full, or put it in the CSV in place of `tables`."),
        click.option("--output", "-o", type=OUTPUT, help=f"Write a file, in the format of its ending: {formats}."),
        click.argument("property_id", metavar="PROPERTY", type=ID),
    ):
        command = option(command)
    return report.command()(command)


def _days_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--to", "last", type=DAY, help="The last day, included.")(command)
    return click.option("--from", "first", type=DAY, help="The first day, included.")(command)


@_report_command
@click.argument("day", type=Checked("day", lambda text: text if text in periods.DAYS_AGO else str(parse_day(text))))
@click.option("--revision", type=click.IntRange(1, 2**31 - 1), help="An earlier revision.")
@_as_of_option
def daily(property_id: str, day: str, revision: int | None, as_of: datetime | None, **how: Any) -> None:
    """A gaming day: 2026-07-04, `today` or `yesterday`."""

    def read(database: Database) -> Report:
        named = periods.named_day(database, property_id, day)
        return periods.daily_report(database, property_id, named, revision, as_of)

    _deliver(read, **how)


@_report_command
@click.argument("month")
def monthly(property_id: str, month: str, **how: Any) -> None:
    """A month, such as 2026-07."""
    _deliver(lambda database: periods.monthly_report(database, property_id, month), **how)


@_report_command
@click.argument("quarter")
def quarterly(property_id: str, quarter: str, **how: Any) -> None:
    """A fiscal quarter, such as 2026-Q3."""
    _deliver(lambda database: periods.quarterly_report(database, property_id, quarter), **how)


@_report_command
@click.argument("year")
def annual(property_id: str, year: str, **how: Any) -> None:
    """A fiscal year, named by the calendar year in which it ends: 2026."""
    _deliver(lambda database: periods.annual_report(database, property_id, year), **how)


@_report_command
@_days_options
@_as_of_option
def trial_balance(property_id: str, first: date | None, last: date | None, as_of: datetime | None, **how: Any) -> None:
    """Every table's accounts over some booked days."""
    _require_order(first, last)
    _deliver(lambda database: read_trial_balance(database, property_id, first, last, as_of), **how)


@_report_command
@_days_options
@click.option(
    "--codes",
    type=click.Choice([each.value for each in Codes]),
    default=Codes.LOCKED.value,
    help="With `current`, locked days too have today's codes.",
)
def general_ledger(property_id: str, first: date | None, last: date | None, codes: str, **how: Any) -> None:
    """Balanced lines by day and account, with the property's codes."""
    _require_order(first, last)
    _deliver(lambda database: general.general_ledger(database, property_id, first, last, Codes(codes)), **how)


@_report_command
@_days_options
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
    _require_order(first, last)
    _deliver(
        lambda database: cash.cash_in(database, property_id, first, last, threshold, cash.Aliases(aliases), late=late),
        **how,
    )


def _require_order(first: date | None, last: date | None) -> None:
    if first and last and first > last:
        raise Invalid("bad_period", "--to cannot be before --from.")


def _deliver(
    read: Callable[[Database], Report], output: Path | None, section: str | None, as_json: bool, final: bool
) -> None:
    form = None if output is None else _format_of(output)
    with opened_database() as database:
        found = read(database)
    if final and not found.final:
        raise click.ClickException(str(found.refusal()))
    if output and form:
        with replacing(output) as file:
            file.write(render(found, form, section))
        if not found.final:
            click.echo(found.verdict(), err=True)
    elif as_json:
        print_json(found.document())
    elif section:
        sheet = found.sheet(section)
        _print_heading(found)
        print_sheet(sheet)
    else:
        print_report(found, in_detail=True)


def _format_of(output: Path) -> Format:
    try:
        return Format(output.suffix.lower().removeprefix("."))
    except ValueError:
        endings = ", ".join(f".{form}" for form in Format)
        raise Invalid("unknown_format", f"Give --output a name that ends in one of {endings}.") from None


def print_report(found: Report, *, in_detail: bool = False) -> None:
    _print_heading(found)
    if not found.has("totals"):
        for sheet in found.sheets:
            print_sheet(replace(sheet, title=""))
        return
    for currency in layout.currencies(found):
        _print_in_currency(layout.in_currency(found, currency), currency, in_detail=in_detail)
    if not layout.currencies(found):
        print_prose("There is nothing to report for this period.")
    seal = found.heading.seal_lines()
    click.echo("\n".join(seal if in_detail else seal[:1]) + "\n")


def _print_heading(found: Report) -> None:
    click.secho(found.caption, bold=True)
    click.secho(wrapped(found.verdict()), fg=None if found.final else "red", bold=not found.final)
    print_prose(" ".join(found.heading.notes()))


def _print_in_currency(found: Report, currency: str, *, in_detail: bool) -> None:
    for exhibit in (*layout.headlines(found), *(layout.details(found) if in_detail else [layout.by_table(found)])):
        if exhibit.lines:
            print_exhibit(replace(exhibit, title=f"{exhibit.title} ({currency})"))
    for row in found.sheet("disclosure").rows if found.has("disclosure") else ():
        click.secho(found.sheet("disclosure").title, bold=True)
        print_prose(str(row["text"]))
