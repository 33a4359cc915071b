"""Sheets and documents on a terminal."""

from collections.abc import Sequence

import click
import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from service.reports.sheets import Column, Kind, Row, Sheet, readable

_AS_WIDE_AS_NEEDED = 10_000


def print_json(document: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(document)))


def print_sheet(sheet: Sheet, keys: Sequence[str] | None = None) -> None:
    """A row for each row, with all columns or only those in `keys`."""
    columns = [column for column in sheet.columns if keys is None or column.key in keys]
    table = _table(sheet.title)
    for column in columns:
        table.add_column(column.label, justify="left" if column.kind is Kind.TEXT else "right")
    for row in sheet.rows:
        table.add_row(*(_cell(row, column) for column in columns))
    _print(table)


def print_turned(sheet: Sheet) -> None:
    """A line for each figure, and a column for each row, headed by the row's first cell."""
    heading, *figures = sheet.columns
    rows = list(sheet.rows)
    table = _table(sheet.title)
    table.add_column()
    for row in rows:
        table.add_column(_cell(row, heading), justify="right")
    for column in figures:
        table.add_row(column.label, *(_cell(row, column) for row in rows))
    _print(table)


def _table(title: str) -> Table:
    return Table(title=Text(title, "bold"), title_justify="left", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def _cell(row: Row, column: Column) -> Text:
    return Text(readable(row.get(column.key), column.kind))  # As Text, so that an id is never read as markup.


def _print(table: Table) -> None:
    # On a narrow terminal a line wraps, which is better than a figure that is cut short.
    Console(width=_AS_WIDE_AS_NEEDED, highlight=False).print(table)
    click.echo()
