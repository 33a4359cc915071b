"""How the commands for keys and for people take roles and limits, and show them."""

from collections.abc import Callable

import click

from service.access.keys import Key
from service.access.people import Person
from service.books.actors import Role
from service.cli.options import BOOK, ID
from service.reports.sheets import text

Command = Callable[..., None]

RIGHTS_COLUMNS = (text("roles"), text("tables"), text("properties"))


def role_option(*, required: bool) -> Callable[[Command], Command]:
    return click.option(
        "--role",
        "roles",
        type=click.Choice([role.value for role in Role]),
        multiple=True,
        required=required,
        callback=lambda _context, _option, names: tuple(map(Role, names)),
    )


def limit_options(command: Command) -> Command:
    about = "Limit it to this {}. It may be repeated."
    tables = click.option("--table", "tables", type=BOOK, multiple=True, help=about.format("table or cage"))
    properties = click.option("--property", "properties", type=ID, multiple=True, help=about.format("property"))
    return tables(properties(command))


def rights_cells(holder: Key | Person) -> dict[str, str]:
    return {
        "roles": ", ".join(holder.roles),
        "tables": ", ".join(holder.tables or ["all"]),
        "properties": ", ".join(holder.properties or ["all"]),
    }
