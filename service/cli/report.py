"""`pitbook report`."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import click

from service.cli.connection import opened_database
from service.cli.options import DAY, ID, OUTPUT, json_option, replacing
from service.cli.printing import print_json, print_sheet, print_turned
from service.refusals import Invalid
from service.reports import periods
from service.reports.forms import Format, render
from service.store.database import Database

_HEADLINE = ("month", "game", "table", "bet", "currency", "hands", "handle", "win", "theoretical_win", "win_rate")


@click.group()
def report() -> None:
    """Print a report, or write it to a file."""


def _report_command(command: Callable[..., None]) -> click.Command:
    formats = ", ".join(f".{form}" for form in Format)
    for option in (
        json_option,
        click.option("--section", help="The one section that a CSV holds. It defaults to `tables`."),
        click.option("--output", "-o", type=OUTPUT, help=f"Write a file, in the format of its ending: {formats}."),
        click.argument("property_id", metavar="PROPERTY", type=ID),
    ):
        command = option(command)
    return report.command()(command)


@_report_command
@click.argument("day", type=DAY)
@click.option("--revision", type=click.IntRange(1, 2**31 - 1), help="An earlier revision.")
def daily(property_id: str, day: date, revision: int | None, **how: Any) -> None:
    """A gaming day, such as 2026-07-04."""
    _deliver(lambda database: periods.daily_report(database, property_id, day, revision), **how)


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


def _deliver(
    read: Callable[[Database], periods.Report], output: Path | None, section: str | None, as_json: bool
) -> None:
    form = None if output is None else _format_of(output)
    with opened_database() as database:
        found = read(database)
    if output and form:
        with replacing(output) as file:
            file.write(render(found, form, section))
    elif as_json:
        print_json(found.document())
    else:
        print_report(found)


def _format_of(output: Path) -> Format:
    try:
        return Format(output.suffix.lower().removeprefix("."))
    except ValueError:
        endings = ", ".join(f".{form}" for form in Format)
        raise Invalid("unknown_format", f"Give --output a name that ends in one of {endings}.") from None


def print_report(found: periods.Report) -> None:
    heading = found.heading
    click.secho(f"{heading.property_name}: {found.title}, {heading.period} \n{' '.join(heading.notes())}\n", bold=True)
    totals, *others = found.sheets
    print_turned(totals)
    for sheet in others:
        if sheet.rows:
            print_sheet(sheet, _HEADLINE)
