"""How long `pitbook verify`, `export` and `verify FILE` take on filled books, and how much memory.

    python -m benchmarks.auditing PROPERTY --from DAY --to DAY

It uses the books that the environment names, as any command does.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import click
import psutil

from service.cli.options import DAY

_PITBOOK = (sys.executable, "-m", "service.cli")
_SAMPLE_S = 0.2


@dataclass(frozen=True, slots=True)
class Cost:
    """CPU time and resident memory are summed over the command's processes, without PostgreSQL.

    Pages that they share count once for each, so `peak_mb` errs high.
    """

    entries: int
    wall_s: float
    cpu_s: float
    peak_mb: float

    @property
    def entries_a_second(self) -> float:
        return self.entries / self.wall_s

    def __str__(self) -> str:
        return (
            f"{self.entries:>10,} entries {self.wall_s:7.1f} s {self.entries_a_second:8,.0f} a second "
            f"{self.cpu_s:7.1f} s of CPU {self.peak_mb:4.0f} MB"
        )


def measure_verify(environment: Mapping[str, str], property_id: str | None = None) -> Cost:
    return _measure(environment, "verify", *(["--property", property_id] if property_id else []))


def measure_export(environment: Mapping[str, str], property_id: str, first: date, last: date, file: Path) -> Cost:
    return _measure(environment, "export", property_id, f"--from={first}", f"--to={last}", f"--output={file}")


def measure_verify_file(environment: Mapping[str, str], file: Path) -> Cost:
    key = file.with_suffix(".pub")
    key.write_bytes(subprocess.check_output([*_PITBOOK, "keys", "public"], env={**os.environ, **environment}))
    return _measure(environment, "verify", str(file), f"--public-key={key}")


def measure_auditing(environment: Mapping[str, str], property_id: str, first: date, last: date) -> dict[str, Cost]:
    """All three. The file, of about 2 KB a hand, lies in the temporary folder meanwhile."""
    with tempfile.TemporaryDirectory(prefix="pitbook-evidence-") as folder:
        file = Path(folder) / "evidence.jsonl"
        return {
            "verify": measure_verify(environment, property_id),
            "export": measure_export(environment, property_id, first, last, file),
            "verify FILE": measure_verify_file(environment, file),
        }


def _measure(environment: Mapping[str, str], *arguments: str) -> Cost:
    """A command that finds a fault, or fails, has no figure."""
    with tempfile.TemporaryFile() as output:
        started, before, peak = time.perf_counter(), _children_cpu_s(), 0
        with subprocess.Popen(
            [*_PITBOOK, *arguments, "--json"], env={**os.environ, **environment}, stdout=output
        ) as run:
            while run.poll() is None:
                peak = max(peak, _resident_bytes(run.pid))
                time.sleep(_SAMPLE_S)
        wall_s = time.perf_counter() - started
        output.seek(0)
        printed = output.read().decode()
    if run.returncode:
        raise RuntimeError(f"pitbook {arguments[0]} exited with {run.returncode}: {printed}")
    found = json.loads(printed)
    entries = found["entries"] if "entries" in found else sum(j["through"] - j["after"] for j in found["journals"])
    return Cost(entries, wall_s, _children_cpu_s() - before, peak / 1e6)


def _children_cpu_s() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _resident_bytes(pid: int) -> int:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    return 0


@click.command(help=__doc__)
@click.argument("property_id", metavar="PROPERTY")
@click.option("--from", "first", type=DAY, required=True)
@click.option("--to", "last", type=DAY, required=True)
def main(property_id: str, first: date, last: date) -> None:
    for name, cost in measure_auditing({}, property_id, first, last).items():
        click.echo(f"{name:12}{cost}")


if __name__ == "__main__":
    main()
