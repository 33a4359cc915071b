"""How fast `pitbook import` books hands beside batches over HTTP, and how its time and memory grow with a log.

    python -m benchmarks.importing [--hands 5000] [--rows 100000]

`--rows 1000000` measures a million rows against a hundred thousand.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import count, groupby, islice
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import click
import psutil

from service.admin.keys import create_key
from service.admin.properties import NewProperty, create_property
from service.admin.tables import NewTable, open_table
from service.books.actors import Actor, Role
from service.embedded.folders import BooksFolder
from service.embedded.ports import free_port
from service.embedded.postgres import SERVICE_ROLE, Postgres
from service.games.cards import DECK
from service.games.punto import progress
from service.games.rules import Game
from service.store.database import Database
from service.store.migrations import migrate

WAGERS_A_HAND = 2
HANDS_A_SHOE = 60
EVENTS_A_BATCH = 500
_START = datetime(2020, 1, 1, tzinfo=UTC)
_PITBOOK = (sys.executable, "-m", "service.cli")


@dataclass(frozen=True, slots=True)
class Cost:
    """`cpu_s` is Pitbook's own process, without PostgreSQL or the HTTP client."""

    wall_s: float
    cpu_s: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.wall_s:7.1f} s  {self.cpu_s:7.1f} s of CPU  {self.peak_mb:4.0f} MB"


def measure_growth(rows: int) -> dict[int, Cost]:
    """Dry runs of a tenth of `rows`, and of all of them."""
    with tempfile.TemporaryDirectory() as folder:
        return {size: _import(Path(folder), size // WAGERS_A_HAND, {}, "--dry-run") for size in (rows // 10, rows)}


def measure_booking(hands: int) -> dict[str, Cost]:
    """The same hands booked by an import, start-up included, and by full batches to a running API."""
    with tempfile.TemporaryDirectory() as name, _books(Path(name).resolve()) as (environment, key):
        imported = _import(Path(name), hands, environment, "--table", "imported")
        return {"import": imported, "batches": _send_batches(hands, environment, key)}


def _hands(hands: int) -> Iterator[dict[str, Any]]:
    return islice(_dealt(random.Random(1)), hands)


def _dealt(chance: random.Random) -> Iterator[dict[str, Any]]:
    moments = (_START + timedelta(seconds=47 * index) for index in count())
    for shoe in count(1):
        cards = chance.sample(DECK * 8, 6 * HANDS_A_SHOE)
        for number in range(1, HANDS_A_SHOE + 1):
            dealt = tuple(cards.pop() for _ in range(4))
            while progress(dealt).next:
                dealt += (cards.pop(),)
            wagers = [_wager(chance, seat) for seat in range(1, WAGERS_A_HAND + 1)]
            place = {"at": next(moments).isoformat(), "shoe": shoe, "number": number}
            yield {**place, "cards": list(map(str, dealt)), "wagers": wagers}


def _wager(chance: random.Random, seat: int) -> dict[str, Any]:
    bet, amount = chance.choice(["banker", "player", "tie"]), f"{chance.randrange(1, 400) * 25}.00"
    return {"patron": f"P{chance.randrange(5000)}", "seat": seat, "bet": bet, "amount": amount}


def _import(folder: Path, hands: int, environment: Mapping[str, str], *options: str) -> Cost:
    path = folder / "hands.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["at", "shoe", "number", "cards", "patron", "seat", "bet", "amount"])
        for hand in _hands(hands):
            head = hand["at"], hand["shoe"], hand["number"], " ".join(hand["cards"])
            writer.writerows((*head, *wager.values()) for wager in hand["wagers"])
    started = time.perf_counter()
    command = [*_PITBOOK, "import", str(path), "--json", *options]
    with subprocess.Popen(command, env={**os.environ, **environment}, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, _, usage = os.wait4(child.pid, 0)
    wall_s = time.perf_counter() - started
    if json.loads(output)["hands" if "--dry-run" in options else "added"] != hands:
        raise RuntimeError(f"the import did not take every hand: {output[:500]!r}")
    return Cost(wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 976.6))


@contextmanager
def _books(path: Path) -> Iterator[tuple[dict[str, str], str]]:
    """A PostgreSQL of the benchmark's own, with a table for each way in. It gives the settings and an API key."""
    folder = BooksFolder(path)
    folder.create()
    postgres = Postgres(folder)
    try:
        postgres.prepare()
        postgres.start()
        migrate(postgres.owner_url(), SERVICE_ROLE)
        with Database(postgres.service_url()) as database:
            create_property(database, NewProperty(id="p", timezone="UTC", opens_on=date(2019, 1, 1)))
            for name in ("imported", "batched"):
                table = NewTable(id=name, property="p", game=Game.PUNTO_BANCO, currency="USD")
                open_table(database, Actor("benchmark", frozenset({Role.ADMIN})), table)
            _, key = create_key(database, "benchmark", "terminal", [Role.TERMINAL], None)
        yield {"PITBOOK_DATABASE_URL": postgres.service_url()}, key
    finally:
        postgres.stop()


def _batches(hands: int) -> Iterator[bytes]:
    events = []
    for _, shoe in groupby(_hands(hands), key=lambda hand: hand["shoe"]):
        bodies = list(shoe)
        events += [{"type": "shoes", "body": {"at": bodies[0]["at"]}}, *({"type": "hands", "body": b} for b in bodies)]
    keyed = (event | {"key": f"event-{index}"} for index, event in enumerate(events))
    while batch := list(islice(keyed, EVENTS_A_BATCH)):
        yield json.dumps({"events": batch}).encode()


def _send_batches(hands: int, environment: Mapping[str, str], key: str) -> Cost:
    bodies, port, client = list(_batches(hands)), free_port(), build_opener(ProxyHandler({}))
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    command = [*_PITBOOK, "serve", "--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env={**os.environ, **environment}, stdout=quiet, stderr=quiet) as server:
        try:
            for _ in range(300):
                with suppress(OSError), client.open(f"http://127.0.0.1:{port}/readyz"):
                    break
                time.sleep(0.1)
            workers = psutil.Process(server.pid).children(recursive=True)
            idle_s, started = _cpu_s(workers), time.perf_counter()
            for body in bodies:
                with client.open(Request(f"http://127.0.0.1:{port}/v1/tables/batched/batch", body, headers)) as answer:
                    answer.read()
            wall_s = time.perf_counter() - started
            return Cost(wall_s, _cpu_s(workers) - idle_s, max(each.memory_info().rss for each in workers) / 1e6)
        finally:
            server.terminate()


def _cpu_s(processes: list[psutil.Process]) -> float:
    return sum(each.cpu_times().user + each.cpu_times().system for each in processes)


@click.command(help=__doc__)
@click.option("--hands", default=5000, show_default=True, help="Hands to book each way; 0 to skip.")
@click.option("--rows", default=100_000, show_default=True, help="Rows in the longer dry run; 0 to skip.")
def main(hands: int, rows: int) -> None:
    for way, cost in (measure_booking(hands) if hands else {}).items():
        click.echo(f"{way:8}{hands:>10,} hands {cost}  {1000 * cost.wall_s / hands:.2f} ms a hand")
    for size, cost in (measure_growth(rows) if rows else {}).items():
        click.echo(f"dry run {size:>10,} rows  {cost}")


if __name__ == "__main__":
    main()
