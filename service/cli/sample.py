"""`pitbook sample`."""

from datetime import date, datetime
from functools import partial
from pathlib import Path

import click

from service.audit.evidence.reading import BadFile
from service.audit.samples.from_database import sample_database
from service.audit.samples.from_file import SignedFile
from service.audit.samples.method import DEFAULT_SIZE, MAX_SIZE, Population, Sample, read_seed
from service.books.format.documents import timestamp, to_document
from service.cli.auditing import INPUT, counted, given_keys
from service.cli.options import BOOK, DAY, ID, Checked, json_option
from service.cli.printing import print_json, print_sheet
from service.reports.sheets import Sheet, text

_SHOWN = ("table", "seq", "kind", "at", "booked_day", "actor")


def _moment(given: str) -> datetime:
    moment = datetime.fromisoformat(given)
    if moment.tzinfo is None:
        raise ValueError("Give a time with its offset, like 2026-07-04T21:15:00-07:00.")
    return moment


@click.command()
@click.argument("property_id", metavar="[PROPERTY]", type=ID, required=False)
@click.option("--seed", type=Checked("seed", read_seed), required=True, help="The same seed draws the same sample.")
@click.option("--size", type=click.IntRange(1, MAX_SIZE), default=DEFAULT_SIZE, show_default=True)
@click.option("--from", "first", type=DAY, help="The first booked day.")
@click.option("--to", "last", type=DAY, help="The last booked day.")
@click.option("--table", type=BOOK, help="Draw only from this table or cage.")
@click.option("--kind", help="Draw only entries of this kind, such as hand.")
@click.option("--recorded-to", type=Checked("time", _moment), help="Leave out what was recorded after this moment.")
@click.option("--file", type=INPUT, help="Draw from this evidence file. The property and days default to its own.")
@click.option("--public-key", "key_files", type=INPUT, multiple=True, help="The keys that may have signed the file.")
@json_option
def sample(
    property_id: str | None,
    seed: str,
    size: int,
    first: date | None,
    last: date | None,
    table: str | None,
    kind: str | None,
    recorded_to: datetime | None,
    file: Path | None,
    key_files: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Draw a sample of a period's entries that anyone can draw again, from the database or an evidence file."""
    population = partial(Population, table=table, kind=kind, recorded_to=recorded_to)
    if bool(file) != bool(key_files):
        raise click.UsageError("--file and --public-key go together. `pitbook keys public` prints the key.")
    if file:
        signed = _opened(file, key_files)
        own = signed.heading
        asked = population(property=property_id or own.property, first=first or own.first, last=last or own.last)
        drawn = signed.sample(asked, seed, size)
    elif property_id and first and last:
        from service.cli.connection import opened_database

        asked = population(property=property_id, first=first, last=last)
        with opened_database() as database:
            drawn = sample_database(database, asked, seed, size)
    else:
        raise click.UsageError("Name a PROPERTY with --from and --to, or an evidence file with --file.")
    if as_json:
        print_json(to_document(drawn))
    else:
        _print(drawn)


def _opened(file: Path, key_files: tuple[Path, ...]) -> SignedFile:
    if not file.is_file():
        raise click.UsageError(f"{file} is read more than once, so it must be a file and not a pipe.")
    try:
        return SignedFile(file, given_keys(key_files))
    except BadFile as error:
        raise click.ClickException(f"Nothing was drawn from {file}: {error}.") from None


def _print(drawn: Sample) -> None:
    if drawn.items:
        print_sheet(Sheet("sample", "Sample", tuple(map(text, _SHOWN)), [to_document(each) for each in drawn.items]))
    click.echo(f"Drew {len(drawn.items):,} of {counted(drawn.population, 'entry', 'entries')}.")
    click.echo(f"To draw the same again later, add --recorded-to {timestamp(drawn.recorded_to)}")
