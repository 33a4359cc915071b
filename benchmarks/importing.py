"""How fast `pitbook import` books hands beside batches over HTTP, and how its time and memory grow with a log."""

import csv
import json
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain, count
from pathlib import Path
from statistics import median
from typing import Any

import msgspec

from benchmarks.load import Sending, drive
from benchmarks.play import WAGERS, body, endless
from benchmarks.recording import BATCH
from benchmarks.results import Cost, cost_of, show
from benchmarks.rig import PITBOOK, Rig

_Play = tuple[str, dict[str, Any]]

_HANDS = 20_000
_LARGEST_BATCH = 490  # Hands. A batch takes 500 events, and some are shuffles.
_MOST_MB = 300
_PACE = timedelta(seconds=1)
_COLUMNS = ("at", "shoe", "number", "dealer", "cards", "patron", "seat", "bet", "amount")


def against_batches(rig: Rig, rounds: int) -> None:
    """The import's time includes its start-up. The batches are encoded beforehand, and go to a running API."""
    play, tables = list(_play(_HANDS)), iter(rig.add_tables("logs", 3 * rounds))

    def milliseconds(way: Callable[[str], float]) -> float:
        rig.settle()  # So that none pays for the vacuum or the checkpoint that another left.
        return 1000 * way(next(tables)) / _HANDS

    with _log(iter(play)) as log:
        ways = [
            *(partial(_send, rig, list(_batches(play, size))) for size in (BATCH, _LARGEST_BATCH)),
            lambda table: _import(rig, log, table, "added", _HANDS).seconds,
        ]
        usual, largest, imported = zip(*([milliseconds(way) for way in ways] for _ in range(rounds)), strict=True)
    show(f"One terminal's batches of {BATCH}", _spread(usual))
    show(f"One terminal's batches of {_LARGEST_BATCH}", _spread(largest))
    met = median(imported) <= median(usual)
    show(f"Importing the same {_HANDS:,} hands", _spread(imported), f"as fast as batches of {BATCH}", met)


def growth(rig: Rig, rows: int) -> None:
    """Booking a tenth of `rows`, and all of them, and then finding all of them booked."""
    small, large = rig.add_tables("history", 2)
    hands = rows // WAGERS
    with _log(_play(hands // 10)) as tenth, _log(_play(hands)) as whole:
        rig.settle()
        few = _import(rig, tenth, small, "added", hands // 10)
        many = _import(rig, whole, large, "added", hands)
        again = _import(rig, whole, large, "already_booked", hands)
    ratio = many.seconds / few.seconds
    result = f"{many.seconds:.1f} s, {ratio:.1f} times as long as {rows // 10:,} rows"
    show(f"Importing a log of {rows:,} rows", result, "about 10 times: at most 12", ratio <= 12)
    show("Its peak memory", f"{many.peak_mb:.0f} MB", f"under {_MOST_MB} MB", many.peak_mb < _MOST_MB)
    result = f"{again.seconds:.1f} s, {again.peak_mb:.0f} MB"
    show("Importing it again", result, f"under {_MOST_MB} MB", again.peak_mb < _MOST_MB)


def _spread(times: Sequence[float]) -> str:
    return f"{median(times):.2f} ms a hand (rounds: {min(times):.2f} to {max(times):.2f})"


def _play(hands: int) -> Iterator[_Play]:
    """Shuffles and hands as their routes and bodies, the last of them just dealt."""
    at, left = datetime.now(UTC).replace(microsecond=0) - hands * _PACE, hands
    for hand in endless():
        if not left:
            return
        route, document = body(hand)
        yield route, document | {"at": at.isoformat()}
        if hand is not None:
            at, left = at + _PACE, left - 1


def _batches(play: list[_Play], size: int) -> Sending:
    events, hands = [], 0
    for index, (route, document) in enumerate(play, start=1):
        events.append({"key": os.urandom(16).hex(), "type": route, "body": document})
        hands += route == "hands"
        if hands == size or index == len(play):
            yield "batch", msgspec.json.encode({"events": events}), hands
            events, hands = [], 0


def _send(rig: Rig, requests: list[tuple[str, bytes, int]], table: str) -> float:
    answers = count(1)
    return drive(rig, [table], lambda _: iter(requests), lambda _: next(answers) == len(requests)).seconds


def _rows(play: Iterator[_Play]) -> Iterator[tuple[object, ...]]:
    shoe = number = 0
    for route, hand in play:
        shoe, number = (shoe + 1, 0) if route == "shoes" else (shoe, number + 1)
        for wager in hand.get("wagers", ()):
            yield hand["at"], shoe, number, hand["dealer"], " ".join(hand["cards"]), *map(wager.get, _COLUMNS[5:])


@contextmanager
def _log(play: Iterator[_Play]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.csv")
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(chain([_COLUMNS], _rows(play)))
        yield path


def _import(rig: Rig, log: Path, table: str, counted_as: str, hands: int) -> Cost:
    cost = cost_of([*PITBOOK, "import", str(log), f"--table={table}", "--json"], rig.environment)
    if json.loads(cost.output)[counted_as] != hands:
        raise RuntimeError(f"the import did not take every hand: {cost.output[:500]}")
    return cost
