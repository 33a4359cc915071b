"""`pitbook comparatives`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from service.books.calendar import YEARS
from service.cli.connection import opened_database
from service.cli.options import ID, Checked, json_option, labels_option, operator
from service.cli.printing import print_json, print_sheet
from service.imports.budgets.importing import import_budget
from service.imports.budgets.opening import open_budget
from service.imports.budgets.options import BudgetReading, Sign
from service.imports.budgets.reading import Budget
from service.imports.faults import Unreadable
from service.imports.options import DecimalMark
from service.money import Currency
from service.reports.finance.comparatives import LOADABLE, ComparativeBasis
from service.reports.sheets import CURRENCY, Sheet, money, text

_CURRENCY = Checked("code", lambda code: Currency.named(code.upper()).code)


@click.group()
def comparatives() -> None:
    """Load budgets, and the actual figures of months before the books begin."""


@comparatives.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--property", type=ID, help="Whose figures these are, unless the file says or there is only one.")
@click.option(
    "--basis", type=click.Choice(ComparativeBasis, case_sensitive=False), help="Unless the file says; else budget."
)
@click.option("--currency", type=_CURRENCY, help="Unless the file says or the property has only one.")
@click.option("--year", type=click.IntRange(YEARS[1], YEARS[-1]), help="The fiscal year of months that name none.")
@labels_option("FIGURE=LABEL", "Name a figure's row or column.")
@click.option("--skip-unknown", is_flag=True, help="Leave out the rows whose labels are no figure of Pitbook's.")
@click.option("--costs", type=click.Choice(Sign, case_sensitive=False), help="The sign that the file gives a cost.")
@click.option("--decimal-mark", type=click.Choice(DecimalMark, case_sensitive=False), help="How to read 1,250.")
@click.option("--encoding", help="The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.")
@click.option("--sheet", help="The sheet to read, in a workbook that has several budgets.")
@click.option("--dry-run", is_flag=True, help="Show what would be loaded, but write nothing.")
@json_option
def import_file(file: Path, dry_run: bool, as_json: bool, **options: Any) -> None:
    """Load a budget from CSV or XLSX, with its months across or down.

    Each month replaces all that was loaded for it before. If any row is rejected, nothing is loaded.
    """
    reading = BudgetReading(**options)
    try:
        table = open_budget(file, reading)
        with opened_database() as database:
            budget = import_budget(database, table, reading, operator(), dry_run=dry_run)
    except Unreadable as fault:
        raise click.ClickException(fault.detail) from None
    loaded = 0 if dry_run or budget.rejections else len(budget.figures)
    if as_json:
        rejections = [asdict(each) for each in budget.rejections]
        print_json(
            {"loaded": loaded, "months": _sheet(budget).documents(), "notes": budget.notes, "rejected": rejections}
        )
    else:
        _print_text(budget, loaded)
    if budget.rejections:
        raise click.exceptions.Exit(1)


def _sheet(budget: Budget) -> Sheet:
    keys = [key for key in LOADABLE if any(key in figures for figures in budget.figures.values())]
    rows = (
        {"property": place.property, "basis": place.basis.value, "month": place.month.name}
        | {"currency": place.currency.code}
        | {key: place.currency.major(figures[key]) for key in keys if key in figures}
        for place, figures in budget.figures.items()
    )
    columns = (text("property"), text("basis"), text("month"), CURRENCY, *map(money, keys))
    return Sheet("months", "", columns).filled(sorted(rows, key=lambda row: list(row.values())[:4]))


def _print_text(budget: Budget, loaded: int) -> None:
    for note in budget.notes:
        click.echo(note, err=True)
    for rejection in budget.rejections:
        click.echo(f"Line {rejection.line}: {rejection.code}: {rejection.detail}")
    if rows := len({rejection.line for rejection in budget.rejections}):
        click.echo(f"Rows rejected: {rows:,}. Nothing was written.")
    else:
        print_sheet(_sheet(budget))
        click.echo(f"Months loaded: {loaded:,}." if loaded else "This was a dry run, so nothing was written.")
