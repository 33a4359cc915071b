"""Run the benchmarks against a `pitbook up` of their own, and print each beside its baseline and its target."""

import os
import platform
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, time

import click
import psutil
import psycopg

from benchmarks import auditing, cage, cliffs, feed, groups, importing, recording, reporting
from benchmarks.filling import fill
from benchmarks.load import for_seconds
from benchmarks.play import REGULAR
from benchmarks.results import show
from benchmarks.rig import Rig, running
from benchmarks.searching import search, shoe_odds
from service.books.calendar import DAY, Calendar, days_between

_FLOOR = "floor"
_BUSY_TABLES = 4
_PARTS = ("recording", "books", "cage", "import", "cliffs", "group")


@dataclass(frozen=True, slots=True)
class Size:
    """The floor deals `day_hands` at each table on one day, and `busy_hands` a day at a few tables all quarter."""

    seconds: int
    tables: int
    day_hands: int
    busy_hands: int
    events_behind: int
    import_rows: int
    import_rounds: int
    group_tables: int
    group_hands: int


_DEFAULT = Size(
    seconds=6,
    tables=50,
    day_hands=400,
    busy_hands=30,
    events_behind=20_000,
    import_rows=200_000,
    import_rounds=3,
    group_tables=10,
    group_hands=100,
)
_LARGE = Size(
    seconds=10,
    tables=500,
    day_hands=1000,
    busy_hands=1200,
    events_behind=100_000,
    import_rows=1_000_000,
    import_rounds=7,
    group_tables=100,
    group_hands=100,
)


@click.command(help=__doc__)
@click.option("--large", is_flag=True, help="500 tables and a million hands. It takes over an hour, and 10 GB.")
@click.option("--only", type=click.Choice(_PARTS), help="Just one part.")
def main(large: bool, only: str | None) -> None:
    size = _LARGE if large else _DEFAULT
    on_books_of_their_own: dict[str, Callable[[Rig], None]] = {
        "cliffs": cliffs.measure,
        "group": lambda rig: groups.measure(rig, size.group_tables, size.group_hands),
    }
    if only not in on_books_of_their_own:
        _one_casino(size, only)
    for part, measure in on_books_of_their_own.items():
        if only in (None, part):
            with running() as rig:
                if only:
                    _describe_machine(rig)
                measure(rig)


def _one_casino(size: Size, only: str | None) -> None:
    with running() as rig:
        _describe_machine(rig)
        tables = rig.add_tables("pit", recording.CLIENTS)
        rig.wait_for_workers()
        if only in (None, "recording", "books"):
            recording.prepare_pgbench(rig)
            baseline, single_rate = recording.throughput(rig, tables, size.seconds)
            hand_seconds = recording.latency(rig, tables[0], "at rest", for_seconds(size.seconds))
            shoe_odds(rig, tables[0], hand_seconds)
            feed.beside_a_dead_receiver(rig, tables)
            if only != "recording":
                _on_full_books(rig, size, tables, single_rate, hand_seconds)
                recording.with_full_books(rig, tables, size.seconds, baseline, single_rate)
        if only in (None, "cage"):
            cage.with_many_patrons(rig)
        if only in (None, "import"):
            rig.wait_for_workers()
            with rig.scheduler_paused():  # Or the workers would verify one import while the next is timed.
                importing.against_batches(rig, size.import_rounds)
                importing.growth(rig, size.import_rows)


def _describe_machine(rig: Rig) -> None:
    with psycopg.connect(rig.postgres.owner_url()) as owner:
        server = owner.info.parameter_status("server_version")
    memory = psutil.virtual_memory().total / 2**30
    click.echo(f"{os.cpu_count()} cores, {memory:.0f} GiB, Python {platform.python_version()}, PostgreSQL {server}\n")


def _on_full_books(rig: Rig, size: Size, pit: list[str], single_rate: float, hand_seconds: float) -> None:
    calendar = Calendar("UTC", time(6), 1)
    quarter = calendar.quarter_of(calendar.quarter_of(datetime.now(UTC).date() - DAY).first - DAY)
    days, url = list(days_between(quarter.first, quarter.last)), rig.postgres.service_url()
    with rig.scheduler_paused():
        tables = rig.add_tables(_FLOOR, size.tables)
        fill(url, tables, days[:-1], hands=1, hour=7)
    rig.wait_for_workers()
    rig.settle()
    few = reporting.quarter_seconds(rig, _FLOOR, quarter.name)

    with rig.scheduler_paused():
        fill(url, tables[:_BUSY_TABLES], days[:-1], size.busy_hands, hour=8)
        fill(url, tables, days[-1:], size.day_hands, hour=8)
        rig.settle()
        reporting.day_build(rig, _FLOOR, days[-1], size.tables, size.tables * size.day_hands, single_rate)
    rig.wait_for_workers()
    many = reporting.quarter_seconds(rig, _FLOOR, quarter.name)
    result = f"{few[1]:.1f} s with {few[0]:,} hands, {many[1]:.1f} s with {many[0]:,}"
    show(f"A quarterly report of {size.tables} tables", result, "does not grow: within 25%", many[1] < 1.25 * few[1])

    for filters in ({"patron": REGULAR}, {"table": tables[0]}, {"shoe": 5}, {"from": days[-1], "to": days[-1]}):
        search(rig, hand_seconds, **filters)
    auditing.measure(rig, _FLOOR, quarter, many[0], single_rate)

    with reporting.built_again_and_again(rig, _FLOOR, days[-1]), auditing.under_way(rig):
        recording.latency(rig, pit[0], "while building and verifying", for_seconds(size.seconds))
    rig.wait_for_workers()
    recording.storage(rig)
    cage.trips(rig, _FLOOR, tables, days[-1], many[0], hand_seconds)
    feed.pages(rig, _FLOOR, hand_seconds)
    feed.commit_to_webhook(rig, tables)
    feed.catching_up(rig, size.events_behind)


if __name__ == "__main__":
    main()
