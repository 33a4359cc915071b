"""Building a day and reading a quarter. Run as a program, it builds one day and prints the seconds that took."""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from statistics import median
from threading import Event

import click

from benchmarks.results import cost_of, show
from benchmarks.rig import Rig
from service.cli.connection import opened_database, signing_key_file
from service.reports.days.closing import build_day
from service.seals.signing import read_signing_key


def day_build(rig: Rig, property_id: str, day: date, tables: int, hands: int, single_rate: float) -> None:
    cost = cost_of([sys.executable, "-m", "benchmarks.reporting", property_id, str(day)], rig.environment)
    seconds = float(cost.output)
    part = seconds / (hands / single_rate)
    result = f"{seconds:.1f} s, {part:.2%} of recording them singly, {cost.peak_mb:.0f} MB"
    met = part < 0.01 and cost.peak_mb < 300
    show(f"Building a day of {tables} tables and {hands:,} hands", result, "under 1% and 300 MB", met)


def quarter_seconds(rig: Rig, property_id: str, quarter: str) -> tuple[int, float]:
    """How many hands the quarter has, and how long its report takes."""
    path = f"/v1/properties/{property_id}/reports/quarterly/{quarter}"
    return rig.call("GET", path)["totals"][0]["hands"], median(rig.seconds(path) for _ in range(3))


@contextmanager
def built_again_and_again(rig: Rig, property_id: str, day: date) -> Iterator[None]:
    """Keeps the day due, so that the workers build it on every tick."""
    done = Event()

    def ask() -> None:
        while not done.wait(1):
            rig.call("POST", f"/v1/properties/{property_id}/reports/daily/{day}")

    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask)
        try:
            yield
        finally:
            done.set()
        asking.result()


def _build(property_id: str, day: str) -> None:
    key = read_signing_key(signing_key_file())
    with opened_database() as database:
        started = time.perf_counter()
        if build_day(database, property_id, date.fromisoformat(day), key) is None:
            raise RuntimeError("the day was not due")
        click.echo(time.perf_counter() - started)


if __name__ == "__main__":
    _build(*sys.argv[1:])
