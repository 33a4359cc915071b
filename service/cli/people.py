"""`pitbook people`."""

import sys
from collections.abc import Collection

import click

from service.access.people import NewPerson, Person, PersonChange, change_person, create_person, list_people
from service.books.actors import Role
from service.books.format.documents import to_document
from service.cli.connection import opened_database
from service.cli.options import ID, json_option, operator
from service.cli.printing import print_json, print_sheet
from service.cli.rights import RIGHTS_COLUMNS, limit_options, rights_cells, role_option
from service.reports.sheets import CellType, Column, Row, Sheet, text

_COLUMNS = (text("name"), *RIGHTS_COLUMNS, text("state"), Column("created_at", "Added", CellType.TIME))


@click.group()
def people() -> None:
    """Add, list and change the people who sign in.

    A password is asked for at the terminal, or else read from the first line of standard input.
    """


@people.command()
@click.argument("name", type=ID)
@role_option(required=True)
@limit_options
@json_option
def add(
    name: str, roles: tuple[Role, ...], tables: tuple[str, ...], properties: tuple[str, ...], as_json: bool
) -> None:
    """Add a person. Entries name their actor by NAME."""
    new = NewPerson(name=name, roles=roles, password=_password(), tables=tables or None, properties=properties or None)
    with opened_database() as database:
        _print_one(create_person(database, operator(), new), as_json)


@people.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the people, disabled ones too."""
    with opened_database() as database, database.session() as session:
        found = list_people(session)
    if as_json:
        print_json({"items": [to_document(person) for person in found]})
    else:
        _print(found)


@people.command()
@click.argument("name", type=ID)
@role_option(required=False)
@limit_options
@click.option("--all-tables", is_flag=True, help="Lift the limit to some tables.")
@click.option("--all-properties", is_flag=True, help="Lift the limit to some properties.")
@json_option
def change(
    name: str,
    roles: tuple[Role, ...],
    tables: tuple[str, ...],
    properties: tuple[str, ...],
    all_tables: bool,
    all_properties: bool,
    as_json: bool,
) -> None:
    """Replace a person's roles or limits. What is not named stays as it is."""
    limits = _limit("tables", tables, lifted=all_tables) | _limit("properties", properties, lifted=all_properties)
    if not (roles or limits):
        raise click.UsageError("Say what to change: --role, --table, --property, --all-tables or --all-properties.")
    _apply(name, PersonChange(roles=roles or None, limits=limits), as_json)


@people.command()
@click.argument("name", type=ID)
@json_option
def password(name: str, as_json: bool) -> None:
    """Give a person a new password. It ends their sessions, and any wait after wrong passwords."""
    _apply(name, PersonChange(password=_password()), as_json)


@people.command()
@click.argument("name", type=ID)
@json_option
def disable(name: str, as_json: bool) -> None:
    """Stop a person at once, with their sessions and the keys of their name."""
    _apply(name, PersonChange(disabled=True), as_json)


@people.command()
@click.argument("name", type=ID)
@json_option
def enable(name: str, as_json: bool) -> None:
    """Let a disabled person sign in again."""
    _apply(name, PersonChange(disabled=False), as_json)


def _password() -> str:
    """Never an option, which other users of the machine could read."""
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


def _limit(name: str, only: Collection[str], *, lifted: bool) -> dict[str, Collection[str] | None]:
    if only and lifted:
        raise click.UsageError(f"Either name some {name} or give --all-{name}, not both.")
    return {name: only or None} if only or lifted else {}


def _apply(name: str, change: PersonChange, as_json: bool) -> None:
    with opened_database() as database:
        _print_one(change_person(database, operator(), name, change), as_json)


def _print_one(person: Person, as_json: bool) -> None:
    if as_json:
        print_json(to_document(person))
    else:
        _print([person])


def _print(found: list[Person]) -> None:
    print_sheet(Sheet("people", "People", _COLUMNS, map(_row, found)))


def _row(person: Person) -> Row:
    return {
        "name": person.name,
        **rights_cells(person),
        "state": "disabled" if person.disabled else "active",
        "created_at": person.created_at.replace(microsecond=0),
    }
