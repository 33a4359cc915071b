"""Printing a measure beside its baseline and its target, and measuring a command."""

import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import click
import psutil


def show(measure: str, result: str, target: str = "", met: bool | None = None) -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    click.echo(f"{measure:<52} {result:<58} {verdict:<6} {target}".rstrip())


def percentile(values: Sequence[float], part: float) -> float:
    return sorted(values)[min(int(len(values) * part), len(values) - 1)]


@dataclass(frozen=True, slots=True)
class Cost:
    """`peak_mb` is summed over the command's processes, with shared pages counted once. PostgreSQL is not in it."""

    seconds: float
    peak_mb: float
    output: str


def cost_of(command: Sequence[str], environment: Mapping[str, str]) -> Cost:
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        while True:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
            with suppress(subprocess.TimeoutExpired):
                output, errors = process.communicate(timeout=0.25)
                break
    if process.returncode:
        raise RuntimeError(f"{' '.join(command)} failed: {output[-2000:]}{errors[-2000:]}")
    return Cost(time.perf_counter() - started, peak / 1e6, output)
