"""How long `pitbook verify`, `export` and `verify FILE` take on filled books, and how much memory."""

import json
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from benchmarks.results import Cost, cost_of, show
from benchmarks.rig import PITBOOK, Rig
from service.books.calendar import Period

MOST_MB = 300
TIMES_AS_FAST = 5


def costs(environment: Mapping[str, str], property_id: str, period: Period) -> dict[str, Cost]:
    """A command that finds a fault has no figure. The evidence lies in the temporary folder meanwhile."""

    def run(*arguments: str) -> Cost:
        return cost_of([*PITBOOK, *arguments], environment)

    with tempfile.TemporaryDirectory(prefix="pitbook-evidence-") as folder:
        file, key = Path(folder) / "evidence.jsonl", Path(folder) / "pitbook.pub"
        key.write_text(run("keys", "public").output)
        days = f"--from={period.first}", f"--to={period.last}"
        return {
            "verify": run("verify", f"--property={property_id}", "--json"),
            "export": run("export", property_id, *days, f"--output={file}", "--json"),
            "verify FILE": run("verify", str(file), f"--public-key={key}", "--json"),
        }


def measure(rig: Rig, property_id: str, period: Period, hands: int, single_rate: float) -> None:
    """`period` holds all of the property's `hands`, and `single_rate` is that of recording hands one at a time."""
    measured = costs(rig.environment, property_id, period)
    exported = sum(total["hands"] for total in json.loads(measured["verify FILE"].output)["totals"])
    if exported != hands:
        raise RuntimeError(f"the evidence has {exported} hands, and the books {hands}")
    for name, cost in measured.items():
        rate, small = hands / cost.seconds, cost.peak_mb < MOST_MB
        result = f"{rate:,.0f} hands/s, {rate / single_rate:.1f} times recording; {cost.peak_mb:.0f} MB"
        if name == "export":
            show(f"pitbook {name}, {hands:,} hands", result, f"under {MOST_MB} MB", small)
        else:
            target = f"{TIMES_AS_FAST} times, under {MOST_MB} MB"
            show(f"pitbook {name}, {hands:,} hands", result, target, small and rate >= TIMES_AS_FAST * single_rate)


@contextmanager
def under_way(rig: Rig) -> Iterator[None]:
    """Keeps `pitbook verify` running for as long as the block."""
    done = Event()

    def verify() -> None:
        while not done.is_set():
            with subprocess.Popen([*PITBOOK, "verify"], env=rig.environment, stdout=subprocess.DEVNULL) as run:
                while run.poll() is None:
                    if done.wait(0.2):
                        run.send_signal(signal.SIGTERM)
                        return
            if run.returncode:
                raise RuntimeError("pitbook verify failed while tables were in play")

    with ThreadPoolExecutor(1) as pool:
        verifying = pool.submit(verify)
        try:
            yield
        finally:
            done.set()
        verifying.result()
