"""How fast `pitbook import` books hands beside batches over HTTP, and how its time and memory grow with a log."""

import csv
import json
import os
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain, count
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.load import Sending, drive
from benchmarks.play import WAGERS, body, endless
from benchmarks.results import Cost, cost_of, show
from benchmarks.rig import PITBOOK, Rig

_Play = tuple[str, dict[str, Any]]

_BATCH = 40
_MOST_MB = 300
_PACE = timedelta(seconds=1)
_COLUMNS = ("at", "shoe", "number", "dealer", "cards", "patron", "seat", "bet", "amount")


def against_batches(rig: Rig, hands: int) -> None:
    """The import's time includes its start-up. The batches are encoded beforehand, and go to a running API."""
    imported, batched = rig.add_tables("logs", 2)
    play = list(_play(hands))
    requests = list(_batches(play))
    answers = count(1)
    with rig.scheduler_paused():
        by_import = _import(rig, iter(play), "added", hands, f"--table={imported}").seconds
        by_batches = drive(rig, [batched], lambda _: iter(requests), lambda _: next(answers) == len(requests)).seconds
    result = f"{1000 * by_import / hands:.2f} ms a hand, and {1000 * by_batches / hands:.2f} ms in batches of {_BATCH}"
    show(f"Importing {hands:,} hands", result, "at least as fast as batches", by_import <= by_batches)


def growth(rig: Rig, rows: int) -> None:
    """Dry runs of a tenth of `rows`, and of all of them."""
    few, many = (
        _import(rig, _play(hands), "hands", hands, "--dry-run") for hands in (rows // 10 // WAGERS, rows // WAGERS)
    )
    ratio = many.seconds / few.seconds
    result = f"{many.seconds:.1f} s, {ratio:.1f} times as long as {rows // 10:,} rows"
    show(f"Checking a log of {rows:,} rows", result, "about 10 times: at most 12", ratio <= 12)
    show("Its peak memory", f"{many.peak_mb:.0f} MB", f"under {_MOST_MB} MB", many.peak_mb < _MOST_MB)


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


def _batches(play: list[_Play]) -> Sending:
    events, hands = [], 0
    for index, (route, document) in enumerate(play, start=1):
        events.append({"key": os.urandom(16).hex(), "type": route, "body": document})
        hands += route == "hands"
        if hands == _BATCH or index == len(play):
            yield "batch", msgspec.json.encode({"events": events}), hands
            events, hands = [], 0


def _rows(play: Iterator[_Play]) -> Iterator[tuple[object, ...]]:
    shoe = number = 0
    for route, hand in play:
        shoe, number = (shoe + 1, 0) if route == "shoes" else (shoe, number + 1)
        for wager in hand.get("wagers", ()):
            yield hand["at"], shoe, number, hand["dealer"], " ".join(hand["cards"]), *map(wager.get, _COLUMNS[5:])


def _import(rig: Rig, play: Iterator[_Play], counted_as: str, hands: int, option: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.csv")
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(chain([_COLUMNS], _rows(play)))
        cost = cost_of([*PITBOOK, "import", str(path), "--json", option], rig.environment)
    if json.loads(cost.output)[counted_as] != hands:
        raise RuntimeError(f"the import did not take every hand: {cost.output[:500]}")
    return cost
