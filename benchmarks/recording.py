"""Recording hands over HTTP, beside pgbench on the same server."""

import os
import re
import subprocess
from collections.abc import Callable, Sequence
from statistics import median

import psycopg
from psycopg.conninfo import conninfo_to_dict

from benchmarks.load import Run, Sending, batches, drive, for_seconds, singles
from benchmarks.play import WAGERS
from benchmarks.results import percentile, show
from benchmarks.rig import Rig

CLIENTS = 16
BATCH = 40
_ROUNDS = 3
_WARM_UP_S = 3


def _pgbench(rig: Rig, *arguments: str) -> str:
    server = conninfo_to_dict(rig.postgres.owner_url("pgbench"))
    settings = {f"PG{name.upper()}": str(server[name]) for name in ("host", "port", "user", "password")}
    command = [str(rig.postgres.programs / "pgbench"), *arguments, "pgbench"]
    return subprocess.run(command, env=os.environ | settings, check=True, capture_output=True, text=True).stdout


def prepare_pgbench(rig: Rig) -> None:
    with psycopg.connect(rig.postgres.owner_url(), autocommit=True) as owner:
        owner.execute("CREATE DATABASE pgbench")
    _pgbench(rig, "--initialize", "--scale=16")


def _transactions_a_second(rig: Rig, seconds: int) -> float:
    output = _pgbench(rig, f"--client={CLIENTS}", "--jobs=2", "--protocol=prepared", f"--time={seconds}")
    return float(re.findall(r"tps = ([\d.]+)", output)[0])


def throughput(rig: Rig, tables: Sequence[str], seconds: int) -> tuple[float, float]:
    """pgbench's transactions and single hands, a second. All are medians of rounds that take turns."""
    drive(rig, tables, singles, for_seconds(_WARM_UP_S))
    rounds = [
        (
            _transactions_a_second(rig, seconds),
            drive(rig, tables, singles, for_seconds(seconds)).rate,
            drive(rig, tables, batches(BATCH), for_seconds(seconds)).rate,
        )
        for _ in range(_ROUNDS)
    ]
    baseline, single, batched = map(median, zip(*rounds, strict=True))
    show("pgbench", f"{baseline:,.0f} transactions/s ({min(rounds)[0]:,.0f} to {max(rounds)[0]:,.0f})")
    for name, rate, target in (("One hand a request", single, 1.3), (f"Batches of {BATCH}", batched, 4.5)):
        times = rate * WAGERS / baseline
        result = f"{rate * WAGERS:,.0f} wagers/s ({rate:,.0f} hands/s), {times:.2f} x pgbench"
        show(name, result, f"at least {target} x", times >= target)
    for name, sending in (("one a request", singles), ("in batches", batches(BATCH))):
        _profile(rig, tables, name, sending, seconds)
    return baseline, single


def _profile(rig: Rig, tables: Sequence[str], name: str, sending: Callable[[int], Sending], seconds: int) -> None:
    before = {part: rig.cpu_seconds(part) for part in ("api", "postgres")}
    hands = drive(rig, tables, sending, for_seconds(seconds / 2)).hands
    used = (f"{part} {(rig.cpu_seconds(part) - start) / hands * 1000:.2f} ms" for part, start in before.items())
    show(f"CPU for a hand, {name}", ", ".join(used))


def with_full_books(rig: Rig, tables: Sequence[str], seconds: int, empty_baseline: float, empty_rate: float) -> None:
    """pgbench runs again too, to show how far the machine itself has drifted since the books were empty."""
    drive(rig, tables, singles, for_seconds(_WARM_UP_S))
    rounds = [
        (_transactions_a_second(rig, seconds), drive(rig, tables, singles, for_seconds(seconds)).rate)
        for _ in range(_ROUNDS)
    ]
    baseline, rate = map(median, zip(*rounds, strict=True))
    result = f"{rate:,.0f} hands/s, {rate / empty_rate - 1:+.0%} (pgbench {baseline / empty_baseline - 1:+.0%})"
    show("One hand a request, on full books", result, "within 15% of empty", rate >= 0.85 * empty_rate)


def latency(rig: Rig, table: str, when: str, until: Callable[[float], bool]) -> float:
    """One client's median latency for a hand, in seconds."""
    run: Run = drive(rig, [table], singles, until)
    middle, worst = median(run.latencies), percentile(run.latencies, 0.99)
    result = f"median {middle * 1000:.1f} ms, p99 {worst * 1000:.1f} ms, {worst / middle:.1f} x"
    show(f"One client's latency, {when}", result, "p99 within 3 x", worst <= 3 * middle)
    return middle


def storage(rig: Rig) -> None:
    hands, events = rig.query("SELECT sum(hands) FROM figures"), rig.query("SELECT count(*) FROM events")
    size = rig.query("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
    feed = rig.query("SELECT pg_total_relation_size('events')")
    each = size / hands / 1000
    result = f"{each:.2f} KB a hand, with indexes; {feed / hands / 1000:.2f} of that is {events / hands:.1f} events"
    show(f"Storage, over {hands:,} hands", result, "at most 3.1 KB", each <= 3.1)
