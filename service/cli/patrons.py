"""`pitbook patrons`."""

from collections.abc import Callable, Iterable
from dataclasses import asdict

import click

from service.books.actors import Actor
from service.books.format.documents import to_document
from service.cli.connection import opened_database
from service.cli.options import ID, PATRON, Checked, json_option, operator
from service.cli.printing import print_json, print_sheet
from service.names import clean_text
from service.patrons.aliases import KEEPERS, Alias, add_alias, list_aliases, undo_alias
from service.patrons.directory import PatronId, find_patrons
from service.reports.sheets import CellType, Column, Sheet, text
from service.searches.scope import books_in_scope

_ALL = 2**31 - 1

_PATRONS = Sheet(
    "patrons",
    "Patrons",
    (
        text("patron"),
        Column("first_day", "First day", CellType.DAY),
        Column("last_day", "Last day", CellType.DAY),
        text("alias_of"),
        text("aliases"),
        text("similar"),
    ),
)
_ALIASES = Sheet(
    "aliases",
    "Aliases",
    (
        text("patron"),
        text("alias"),
        Column("added_at", "Added", CellType.TIME),
        text("added_by"),
        text("reason"),
        Column("undone_at", "Undone", CellType.TIME),
        text("undone_by"),
        text("undo_reason"),
    ),
)


@click.group()
def patrons() -> None:
    """Find patrons, and say which ids are one person."""


@patrons.command()
@click.argument("part", type=PATRON, required=False)
@click.option("--property", "property_id", type=ID, help="Only those who were seen at this property.")
@click.option("--similar", is_flag=True, help="Only the ids that differ from another just in case or spacing.")
@json_option
def find(part: str | None, property_id: str | None, similar: bool, as_json: bool) -> None:
    """List the patrons whose id holds PART, in any case and spacing."""
    with opened_database() as database, database.snapshot() as session:
        tables = books_in_scope(session, _actor(), property_id, None)
        found = find_patrons(session, tables, part or "", "", _ALL, only_similar=similar)
    _print(_PATRONS, found.items, as_json)


def _change(command: Callable[..., None]) -> click.Command:
    for option in (
        json_option,
        click.option("--reason", type=Checked("text", clean_text), required=True, help="It is kept on record."),
        click.argument("other", metavar="ALIAS", type=PATRON),
        click.argument("patron", type=PATRON),
    ):
        command = option(command)
    return patrons.command()(command)


@_change
def alias(patron: str, other: str, reason: str, as_json: bool) -> None:
    """Make ALIAS another id of PATRON."""
    with opened_database() as database:
        _print(_ALIASES, [add_alias(database, _actor(), patron, other, reason)], as_json)


@_change
def unalias(patron: str, other: str, reason: str, as_json: bool) -> None:
    """Undo an alias. It stays on record."""
    with opened_database() as database:
        _print(_ALIASES, [undo_alias(database, _actor(), patron, other, reason)], as_json)


@patrons.command()
@click.argument("patron", type=PATRON, required=False)
@json_option
def aliases(patron: str | None, as_json: bool) -> None:
    """List every alias, or those that name PATRON. Undone ones are among them."""
    with opened_database() as database:
        _print(_ALIASES, list_aliases(database, _actor(), patron, 0, _ALL).items, as_json)


def _actor() -> Actor:
    return Actor(operator(), frozenset(KEEPERS))


def _print(sheet: Sheet, records: Iterable[PatronId | Alias], as_json: bool) -> None:
    if as_json:
        print_json({"items": [to_document(each) for each in records]})
        return
    rows = [
        {name: ", ".join(value) if isinstance(value, tuple) else value for name, value in asdict(each).items()}
        for each in records
    ]
    print_sheet(sheet.filled(rows))
