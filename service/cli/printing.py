"""Sheets and documents on a terminal."""

from collections.abc import Sequence
from textwrap import fill

import click
import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from service.names import visible
from service.reports.forms.layout import Exhibit, listed, turned
from service.reports.sheets import Sheet

_AS_WIDE_AS_NEEDED = 10_000
_PROSE_WIDTH = 100


def print_json(document: object) -> None:
    text = msgspec.json.format(msgspec.json.encode(document)).decode()
    click.echo(visible(text).encode())  # JSON is in UTF-8, whatever the terminal is in.


def print_sheet(sheet: Sheet, keys: Sequence[str] | None = None) -> None:
    """A row for each row, with all columns or only those in `keys`."""
    print_exhibit(listed(sheet if keys is None else sheet.only(*keys)))


def print_turned(sheet: Sheet) -> None:
    """A line for each figure, and a column for each row, headed by the row's first cell."""
    heading, *figures = sheet.columns
    print_exhibit(turned(sheet.title, figures, [(str(row[heading.key]), row) for row in sheet.rows]))


def print_exhibit(exhibit: Exhibit) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    # As Text, so that an id is never read as markup, and escaped now, so that it is measured as it is shown.
    for heading, numeric in zip(exhibit.header, exhibit.numeric, strict=True):
        table.add_column(Text(visible(heading)), justify="right" if numeric else "left")
    for line in exhibit.lines:
        table.add_row(*(Text(visible(cell)) for cell in line))
    if exhibit.title:
        click.secho(exhibit.title, bold=True)
    # On a narrow terminal a line wraps, which is better than a figure that is cut short.
    Console(width=_AS_WIDE_AS_NEEDED, highlight=False).print(table)
    print_prose(" ".join(exhibit.notes))


def print_prose(text: str) -> None:
    """A paragraph, and the empty line that ends it."""
    click.echo(wrapped(text) + "\n" if text else "")


def wrapped(text: str) -> str:
    return fill(text, _PROSE_WIDTH, break_on_hyphens=False)
