"""`pitbook export`."""

from datetime import date
from pathlib import Path

import click

from service.audit.database.export import Export, Unsound, write_evidence
from service.cli.auditing import contents_document, print_contents, progress_bar
from service.cli.connection import opened_database, signing_key_file
from service.cli.options import DAY, ID, OUTPUT, json_option, replacing
from service.cli.printing import print_json
from service.seals.signing import read_signing_key


@click.command()
@click.argument("property_id", metavar="PROPERTY", type=ID)
@click.option("--from", "first", type=DAY, required=True, help="The first booked day.")
@click.option("--to", "last", type=DAY, required=True, help="The last booked day.")
@click.option("--output", "-o", type=OUTPUT, required=True, help="The file to write, such as evidence.jsonl.")
@click.option("--whole", is_flag=True, help="Start each journal at entry 1, so that no opening state need be trusted.")
@json_option
def export(property_id: str, first: date, last: date, output: Path, whole: bool, as_json: bool) -> None:
    """Write a period's journals, reports and seals to a file that `pitbook verify` checks with no database."""
    asked, key = Export(property_id, first, last, whole), read_signing_key(signing_key_file())
    try:
        with opened_database() as database, replacing(output) as file, progress_bar("Exporting") as progress:
            contents = write_evidence(database, key, asked, file, progress)
    except Unsound as error:
        raise click.ClickException(f"Nothing was written: {error}. `pitbook verify` says what is wrong.") from None
    if as_json:
        print_json(contents_document(contents))
    else:
        print_contents(contents)
        click.echo(f"Wrote {output}. To check it: pitbook verify {output} --public-key KEY")
