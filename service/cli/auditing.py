"""What `verify`, `export`, `sample` and `rebuild` take and print alike."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress as Bar

from service.audit.checks.faults import Fault
from service.audit.checks.parallel import Progress
from service.audit.evidence.lines import Contents, Extent
from service.books.format.documents import Document, timestamp, to_document
from service.cli.printing import print_turned
from service.refusals import Invalid
from service.seals.signing import Keyring, keyring, read_public_keys

INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)


def given_keys(paths: tuple[Path, ...]) -> Keyring:
    """A file that holds no key is the wrong key, and exits as one does."""
    try:
        return keyring(key for path in paths for key in read_public_keys(path))
    except Invalid as refusal:
        raise click.ClickException(refusal.detail) from None


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    """On a terminal, a bar. In a log, a line for each tenth of a job that is long enough to wonder about."""
    console = Console(stderr=True)
    with Bar(console=console, transient=True, disable=not console.is_terminal) as bar:
        task, told = bar.add_task(doing, total=None), 0

        def show(done: int, total: int) -> None:
            nonlocal told
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and total >= 10_000 and (tenths := 10 * done // total) > told:
                told = tenths
                click.echo(f"{doing}: {10 * tenths}%", err=True)

        yield show


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def print_faults(faults: Iterable[Fault]) -> None:
    for fault in faults:
        click.secho(str(fault), fg="red")


def contents_document(contents: Contents) -> Document:
    heading = contents.heading
    return {
        "property": heading.property,
        "from": heading.first,
        "to": heading.last,
        "exported_at": timestamp(heading.exported_at),
        "journals": [to_document(extent) for extent in contents.extents],
        "provisional_days": contents.provisional_days,
        "totals": contents.totals.documents(),
    }


def print_contents(contents: Contents) -> None:
    heading = contents.heading
    click.secho(f"Evidence of {heading.property}, {heading.first} to {heading.last}\n", bold=True)
    if contents.totals.rows:
        print_turned(contents.totals)
    for extent in contents.extents:
        click.echo(f"{extent.table}: {_reach(extent)}")
    if days := contents.provisional_days:
        span = f"{days[0]}" if len(days) == 1 else f"{len(days)} days from {days[0]} to {days[-1]}"
        click.echo(f"Not closed yet, so in the totals with live figures that no seal covers: {span}.")


def _reach(extent: Extent) -> str:
    if extent.through == extent.after:
        return f"no entries, only its state after entry {extent.after}."
    opening = ", after an opening state that rests on the export's signature" if extent.after else ""
    unsealed = extent.through - max(extent.sealed, extent.after)
    if extent.sealed <= extent.after:
        seals = "No seal reaches them."
    else:
        beyond = f", which leaves {counted(unsealed, 'entry', 'entries')} unsealed" if unsealed else ""
        seals = f"Seals reach entry {extent.sealed}{beyond}."
    return f"entries {extent.after + 1} to {extent.through}{opening}. {seals}"
