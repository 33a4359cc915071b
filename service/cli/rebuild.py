"""`pitbook rebuild`."""

import sys

import click

from service.audit.database import rebuild as rebuilding
from service.books.format.documents import to_document
from service.cli.auditing import counted, print_faults, progress_bar
from service.cli.connection import local_or_configured
from service.cli.options import BOOK, ID, json_option
from service.cli.printing import print_json
from service.store.database import Database


@click.command()
@click.option("--property", "property_id", type=ID, help="Rebuild only this property.")
@click.option("--table", "table_id", type=BOOK, help="Rebuild only this table or cage.")
@json_option
def rebuild(property_id: str | None, table_id: str | None, as_json: bool) -> None:
    """Rewrite the projections from the journal, as the database's owner.

    A table takes no writes while it is being rebuilt. One whose journal has a fault is left as it is.
    """
    with (
        local_or_configured() as settings,
        Database(settings.owner_database_url or settings.required("database_url"), pool_size=1) as owner,
        progress_bar("Rebuilding") as progress,
    ):
        done = rebuilding.rebuild(owner, property_id, table_id, progress)
    if as_json:
        print_json({"ok": not done.faults, **to_document(done)})
    else:
        print_faults(done.faults)
        tables, entries = counted(len(done.tables), "table", "tables"), counted(done.entries, "entry", "entries")
        click.echo(f"Rebuilt {tables} from {entries}.")
        if done.faults:
            click.echo("A table with a fault in its journal is left as it was. Restore the journal from a backup.")
    sys.exit(1 if done.faults else 0)
