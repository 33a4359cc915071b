"""`pitbook import`: a hand log, totalled or booked."""

import gc
import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from service.cli.options import labels_option
from service.imports.faults import Unreadable
from service.imports.options import DateOrder, DecimalMark, Orders, Reading
from service.names import sent_id

if TYPE_CHECKING:
    from service.imports.importing import ImportResult, Progress

_STEPS_AN_UPDATE = 1000
_STEPS_A_LINE = 100_000
_ALLOCATIONS_A_COLLECTION = 100_000


def _name(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else sent_id(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--table", callback=_name, help="The table to book the hands on, unless the log has a column for it.")
@click.option("--dry-run", is_flag=True, help="Settle and total, but write nothing. With no --table, use no database.")
@labels_option("FIELD=COLUMN", "Name a field's column.")
@click.option("--ignore", "ignored", multiple=True, metavar="COLUMN", help="Leave a column unread, whatever it holds.")
@click.option("--skip-rejected", is_flag=True, help="Book the sound hands even if some rows are rejected.")
@click.option("--prior-period", is_flag=True, help="Book the hands of locked days on the current day.")
@click.option("--date-order", type=click.Choice(DateOrder, case_sensitive=False), help="How to read 03/04/2026.")
@click.option("--decimal-mark", type=click.Choice(DecimalMark, case_sensitive=False), help="How to read 1,250.")
@click.option("--encoding", help="The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.")
@click.option("--sheet", help="The sheet to read, in a workbook that has several logs.")
@click.option("--actor", default="import", show_default=True, callback=_name, help="Who the entries name.")
@click.option(
    "--profile",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of options. Those that are given here come first.",
)
@click.option(
    "--save-profile",
    type=click.Path(dir_okay=False, path_type=Path),
    help="With --dry-run: write these options, and what the log showed of its dates and decimals, as a profile.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def import_log(file: Path, as_json: bool, profile: Path | None, save_profile: Path | None, **options: Any) -> None:
    """Load a hand log from CSV, TSV, XLSX or JSON. Importing it again adds nothing."""
    from service.imports.profiles import check_replaceable, with_profile, write_profile

    if save_profile and not options["dry_run"]:
        raise click.UsageError("Only a dry run writes a profile. Give --dry-run as well.")
    if save_profile:
        check_replaceable(save_profile)
    if profile:
        source = click.get_current_context().get_parameter_source
        given = {name: value for name, value in options.items() if source(name) is ParameterSource.COMMANDLINE}
        options |= with_profile(profile, given)
    reading = Reading(**{name: options.pop(name) for name in Reading.__dataclass_fields__})
    orders = Orders(**options)
    try:
        with _importing(file, reading, orders) as result:
            (_print_json if as_json else _print_text)(result, orders)
    except Unreadable as fault:
        raise click.ClickException(fault.detail) from None
    if save_profile:
        write_profile(save_profile, result.learnt, orders)
    if result.rejected and not orders.skip_rejected:
        raise click.exceptions.Exit(1)


@contextmanager
def _importing(file: Path, reading: Reading, orders: Orders) -> Iterator["ImportResult"]:
    from service.cli.connection import opened_database
    from service.imports.files.opening import open_log
    from service.imports.importing import check_orders, imported

    log = open_log(file, reading)
    check_orders(log, orders)
    with ExitStack() as stack:
        database = None if orders.dry_run and orders.table is None else stack.enter_context(opened_database())
        with _rare_collections(), _shown_progress() as progress:
            result = stack.enter_context(imported(log, reading, orders, database, progress))
        yield result


@contextmanager
def _rare_collections() -> Iterator[None]:
    """A batch keeps many objects alive and makes no cycles, so the collector would walk them again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def _shown_progress() -> Iterator["Progress"]:
    """A bar on a terminal, and elsewhere a line now and then."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:

        def begin(stage: str, steps: int | None) -> Callable[[int], None]:
            for earlier in bars.task_ids:
                bars.remove_task(earlier)
            task, done = bars.add_task(stage, total=steps), 0

            def tick(more: int) -> None:
                nonlocal done
                done += more
                if done % _STEPS_AN_UPDATE < more:
                    bars.update(task, completed=done)
                if done % _STEPS_A_LINE < more and not console.is_terminal:
                    click.echo(
                        f"{stage}: {done - done % _STEPS_A_LINE:,}" + (f" of {steps:,}" if steps else ""), err=True
                    )

            return tick

        yield begin


def _sums(result: "ImportResult") -> list[dict[str, str]]:
    totals = result.totals
    return [
        {"currency": money.code, "handle": money.format(handle), "win": money.format(totals.win[money])}
        for money, handle in sorted(totals.handle.items(), key=lambda pair: pair[0].code)
    ]


def _outcomes(result: "ImportResult") -> dict[str, int]:
    counted = {str(outcome): hands for outcome, hands in result.totals.outcomes.items()}
    return {outcome: counted.get(outcome, 0) for outcome in ("banker", "player", "tie")}


def _print_json(result: "ImportResult", _orders: Orders) -> None:
    totals, sums = result.totals, _sums(result)
    # Currencies are never added together, so a log of several has its sums only under `totals`.
    only = {} if len(sums) > 1 else next(iter(sums), {"handle": "0.00", "win": "0.00"})
    summary = {
        "hands": totals.hands,
        "outcomes": _outcomes(result),
        "wagers": totals.wagers,
        "handle": only.get("handle"),
        "win": only.get("win"),
        "totals": sums,
        "added": result.added,
        "already_booked": totals.already,
        "voided": result.voided,
        "flags": dict(sorted(totals.flags.items())),
        "notes": result.notes,
    }
    click.echo(json.dumps(summary).removesuffix("}") + ', "rejected": [', nl=False)
    for index, rejection in enumerate(result.rejections()):
        click.echo(", " * bool(index) + json.dumps(asdict(rejection)), nl=False)
    click.echo("]}")


def _print_text(result: "ImportResult", orders: Orders) -> None:
    totals = result.totals
    for note in result.notes:
        click.echo(note, err=True)
    for rejection in result.rejections():
        click.echo(f"Line {rejection.line}: {rejection.code}: {rejection.detail}")
    outcomes = ", ".join(f"{outcome} {hands:,}" for outcome, hands in _outcomes(result).items())
    click.echo(f"Hands   {totals.hands:,} ({outcomes})\nWagers  {totals.wagers:,}")
    for each in _sums(result):
        click.echo("Handle  {handle} {currency}\nWin     {win} {currency}".format(**each))
    if totals.flags:
        click.echo("Flags   " + ", ".join(f"{flag} {hands:,}" for flag, hands in sorted(totals.flags.items())))
    click.echo(_verdict(result, orders))


def _verdict(result: "ImportResult", orders: Orders) -> str:
    rejected = f"Rows rejected: {result.rejected:,}. " if result.rejected else ""
    already = f" Already in the books: {result.totals.already:,}." if result.totals.already else ""
    if orders.dry_run:
        rules = "" if orders.table else " under the default rules"
        return f"{rejected}This was a dry run{rules}, so nothing was written.{already}"
    if result.rejected and not orders.skip_rejected:
        return f"{rejected}Nothing was written. Mend them, or give --skip-rejected to book the other hands."
    return f"{rejected}Hands added: {result.added:,}.{already}"
