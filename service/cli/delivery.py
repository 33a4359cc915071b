"""Printing a report or writing it to a file, with the options that say which."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path

import click

from service.cli.connection import opened_database
from service.cli.options import DAY, ID, OUTPUT, json_option, replacing
from service.cli.printing import print_exhibit, print_json, print_prose, print_sheet, wrapped
from service.refusals import Invalid
from service.reports.forms import group_layout, layout
from service.reports.forms.rendering import Format, render
from service.reports.groups.heading import GroupHeading
from service.reports.report import Report
from service.store.database import Database


def delivery_options(command: Callable[..., None]) -> Callable[..., None]:
    formats = ", ".join(f".{form}" for form in Format)
    for option in (
        json_option,
        click.option("--final", is_flag=True, help="Unless the report is final, write nothing and exit with 1."),
        click.option("--section", help="Print one section in full, or put it in the CSV in place of `tables`."),
        click.option("--output", "-o", type=OUTPUT, help=f"Write a file, in the format of its ending: {formats}."),
        click.argument("property_id", metavar="PROPERTY", type=ID),
    ):
        command = option(command)
    return command


def days_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--to", "last", type=DAY, help="The last day, included.")(command)
    return click.option("--from", "first", type=DAY, help="The first day, included.")(command)


def require_order(first: date | None, last: date | None) -> None:
    if first and last and first > last:
        raise Invalid("bad_period", "--to cannot be before --from.")


def deliver(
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
            print_sheet(replace(sheet, title=sheet.title * (len(found.sheets) > 1)))
        return
    for currency in layout.currencies(found):
        if isinstance(found.heading, GroupHeading):
            _print_exhibits(
                [*group_layout.headlines(found), *layout.bridges(found), *group_layout.details(found)], currency
            )
        else:
            _print_in_currency(layout.in_currency(found, currency), currency, in_detail=in_detail)
    if not layout.currencies(found):
        print_prose("There is nothing to report for this period.")
    seal = found.heading.seal_lines()
    click.echo("\n".join(seal if in_detail else seal[:1]) + "\n")


def _print_heading(found: Report) -> None:
    click.secho(found.caption, bold=True)
    click.secho(wrapped(found.verdict()), fg=None if found.final else "red", bold=not found.final)
    print_prose(" ".join(found.heading.notes()))


def _print_exhibits(exhibits: Iterable[layout.Exhibit], currency: str) -> None:
    for exhibit in exhibits:
        if exhibit.lines:
            print_exhibit(replace(exhibit, title=f"{exhibit.title} ({currency})"))


def _print_in_currency(found: Report, currency: str, *, in_detail: bool) -> None:
    if not layout.has_tables(found):
        _print_exhibits(layout.cage_alone(found), currency)
        return
    details = layout.details(found) if in_detail else [layout.by_table(found)]
    _print_exhibits([*layout.headlines(found), *layout.bridges(found), *details], currency)
    for row in found.sheet("disclosure").rows if found.has("disclosure") else ():
        click.secho(found.sheet("disclosure").title, bold=True)
        print_prose(str(row["text"]))
