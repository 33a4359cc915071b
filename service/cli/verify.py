"""`pitbook verify`."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import click

from service.audit.checks.faults import Verdict
from service.audit.database.verification import verify_database
from service.audit.evidence.group_report import GroupVerdict, verify_group_report
from service.audit.evidence.revenue import Recomputed
from service.audit.evidence.verification import FileVerdict, verify_file
from service.books.format.documents import to_document
from service.cli.auditing import (
    INPUT,
    contents_document,
    counted,
    given_keys,
    print_contents,
    print_faults,
    progress_bar,
)
from service.cli.options import BOOK, ID, Checked, json_option
from service.cli.printing import print_exhibit, print_json, print_prose, print_sheet
from service.reports.forms.layout import notes_of, turned
from service.reports.revenue.figures import REVENUE_FIGURES
from service.seals.signing import trusted_keys


def _digest(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{16,64}", text):
        raise ValueError("Give a seal's digest as its report shows it: 16 to 64 hexadecimal digits.")
    return text.lower()


@click.command()
@click.argument("file", type=INPUT, required=False)
@click.option("--public-key", "key_files", type=INPUT, multiple=True, help="The keys to trust. It may be repeated.")
@click.option(
    "--evidence", type=INPUT, multiple=True, help="If FILE is a group's report: the evidence of each of its properties."
)
@click.option("--property", "property_id", type=ID, help="Check only this property.")
@click.option("--table", "table_id", type=BOOK, help="Check only this table or cage, and its property's seals.")
@click.option(
    "--seal",
    "seals",
    type=Checked("digest", _digest),
    multiple=True,
    help="The digest of a seal that you kept, which must still be there. It may be repeated.",
)
@click.option("--processes", type=click.IntRange(1, 256), help="By default one a core, up to 8.")
@json_option
def verify(
    file: Path | None,
    key_files: tuple[Path, ...],
    evidence: tuple[Path, ...],
    property_id: str | None,
    table_id: str | None,
    seals: tuple[str, ...],
    processes: int | None,
    as_json: bool,
) -> None:
    """Prove the books from the cards up: the database, or an evidence FILE with no database.

    With --evidence, FILE is a group's locked report in JSON, and is worked out again from its properties' files.
    It changes nothing, is safe while tables are in play, and exits 1 if it finds a fault.
    """
    if file and not key_files:
        raise click.UsageError("An evidence file needs --public-key, from `pitbook keys public` at the casino.")
    if file and (property_id or table_id):
        raise click.UsageError("An evidence file is checked whole. Leave out --property and --table.")
    if evidence and not file:
        raise click.UsageError("--evidence goes with a group's report: pitbook verify REPORT.json --evidence FILE.")
    for each in (file, *evidence):
        if each and not each.is_file():
            raise click.UsageError(f"{each} is read more than once, so it must be a file and not a pipe.")
    keys = given_keys(key_files)
    if file and evidence:
        with progress_bar("Verifying") as progress:
            group = verify_group_report(file, evidence, keys, known_seals=seals, progress=progress, processes=processes)
        _print_group(group, as_json)
        sys.exit(1 if group.verdict.faults else 0)
    with progress_bar("Verifying") as progress:
        if file:
            found = verify_file(file, keys, known_seals=seals, progress=progress, processes=processes)
        else:
            from service.cli.connection import opened_database, signing_key_file

            keys = keys or trusted_keys(signing_key_file())
            with opened_database() as database:
                found = FileVerdict(
                    verify_database(
                        database, keys, property_id, table_id, known_seals=seals, progress=progress, processes=processes
                    )
                )
    (_print_json if as_json else _print)(found)
    sys.exit(1 if found.verdict.faults else 0)


def _print_json(found: FileVerdict) -> None:
    document = {"ok": not found.verdict.faults, **to_document(found.verdict)}
    if found.contents:
        document |= {**contents_document(found.contents), "outdated_days": found.outdated_days}
    if found.revenue:
        document |= {sheet.name: sheet.documents() for sheet in found.revenue.sheets()}
    print_json(document)


def _print(found: FileVerdict) -> None:
    verdict = found.verdict
    if found.contents:
        print_contents(found.contents)
    if found.revenue:
        _print_revenue(found.revenue)
    if found.outdated_days:
        days = ", ".join(map(str, found.outdated_days))
        click.echo(f"Late entries had changed these days, and their new revisions were not built yet: {days}.")
    for revision in verdict.superseded:
        click.secho(str(revision), fg="yellow")
    print_faults(verdict.faults)
    click.echo(f"{_count(verdict)} in {_scope(verdict)}." if verdict.tables else f"{_count(verdict)}.")


def _print_revenue(found: Recomputed) -> None:
    sheets = {sheet.name: sheet for sheet in found.sheets()}
    click.echo()
    for row in sheets["revenue"].rows:
        title = f"Revenue from the entries, {found.period.name}"
        print_exhibit(replace(turned(title, REVENUE_FIGURES, [(str(row["currency"]), row)]), notes=notes_of(row)))
    if sheets["taxes"].rows:
        print_sheet(sheets["taxes"], ["tax", "currency", "base", "amount"])
    if found.locked_through is None or found.locked_through < found.period.last:
        print_prose("These months are not all locked, so their taxes and other revenue rest on the export's signature.")


def _print_group(found: GroupVerdict, as_json: bool) -> None:
    if as_json:
        figures = {sheet.name: sheet.documents() for sheet in found.sheets}
        print_json(
            {"ok": not found.verdict.faults, **to_document(found.verdict), **figures, "unchecked": found.unchecked}
        )
        return
    if sheets := {sheet.name: list(sheet.rows) for sheet in found.sheets}:
        (total,) = sheets["revenue"]
        rows = [*((str(row["property"]), row) for row in sheets["properties"]), ("Group", total)]
        print_exhibit(turned(f"{found.caption}, from the entries ({total['currency']})", REVENUE_FIGURES, rows))
    if found.unchecked:
        print_prose(f"The evidence does not take in {' or '.join(found.unchecked)}, so that comparison is not checked.")
    _print(FileVerdict(found.verdict))


def _count(verdict: Verdict) -> str:
    return counted(len(verdict.faults), "fault", "faults") if verdict.faults else "No faults"


def _scope(verdict: Verdict) -> str:
    return (
        f"{counted(verdict.entries, 'entry', 'entries')} of {counted(verdict.tables, 'table', 'tables')}, "
        f"{counted(verdict.reports, 'report', 'reports')} and {counted(verdict.seals, 'seal', 'seals')}"
    )
