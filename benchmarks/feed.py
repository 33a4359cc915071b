"""The feed and webhooks, with receivers on loopback."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice
from statistics import median
from threading import Thread

import msgspec

from benchmarks.load import drive, for_seconds, singles
from benchmarks.play import body, endless
from benchmarks.results import percentile, show
from benchmarks.rig import Rig
from service.embedded.machine.ports import LOOPBACK, free_port

_HANDS_A_SECOND = 20
_LIVE_S = 30
_ROUNDS, _ROUND_S = 12, 2


class _Receiver(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    delays: list[float]

    def do_POST(self) -> None:
        event = msgspec.json.decode(self.rfile.read(int(self.headers["Content-Length"])))
        self.delays.append(time.time() - datetime.fromisoformat(event["at"]).timestamp())
        self.wfile.write(b"HTTP/1.1 204 No Content\r\n\r\n")


@contextmanager
def _webhook(rig: Rig, port: int, **more: object) -> Iterator[None]:
    added = rig.call("POST", "/v1/webhooks", {"url": f"http://{LOOPBACK}:{port}/", "types": ["entry.recorded"], **more})
    try:
        yield
    finally:
        rig.call("DELETE", f"/v1/webhooks/{added['id']}")


@contextmanager
def _receiving(rig: Rig, **more: object) -> Iterator[list[float]]:
    """The seconds from each entry's `recorded_at`, just before its commit, to its arrival."""
    delays: list[float] = []
    with ThreadingHTTPServer((LOOPBACK, 0), type("Receiver", (_Receiver,), {"delays": delays})) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with _webhook(rig, server.server_port, **more):
            yield delays
        server.shutdown()


def _await(delays: Sequence[float], count: int) -> None:
    while len(delays) < count:
        time.sleep(0.01)


def commit_to_webhook(rig: Rig, tables: Sequence[str]) -> None:
    count = _HANDS_A_SECOND * _LIVE_S
    hands = islice(filter(None, endless()), count)
    with _receiving(rig) as delays:
        started = time.monotonic()
        for number, (hand, table) in enumerate(zip(hands, cycle(tables))):
            time.sleep(max(started + number / _HANDS_A_SECOND - time.monotonic(), 0))
            rig.call("POST", f"/v1/tables/{table}/hands", body(hand)[1])
        _await(delays, count)
    worst = percentile(delays, 0.99)
    result = f"median {median(delays):.2f} s, p99 {worst:.2f} s"
    show(f"Commit to webhook, {_HANDS_A_SECOND} hands/s at {len(tables)} tables", result, "p99 within 3 s", worst <= 3)


def beside_a_dead_receiver(rig: Rig, tables: Sequence[str]) -> None:
    """Rounds with the worker, and so the feed, stopped take turns with rounds in which it runs."""
    ratios = []
    with rig.scheduler_paused(), _webhook(rig, free_port()):
        for _ in range(_ROUNDS):
            with rig.paused("worker"):
                without = drive(rig, tables, singles, for_seconds(_ROUND_S)).rate
            rig.wait_for_feed()
            ratios.append(drive(rig, tables, singles, for_seconds(_ROUND_S)).rate / without)
    result = f"{median(ratios) - 1:+.1%} ({min(ratios) - 1:+.0%} to {max(ratios) - 1:+.0%})"
    show("Recording, with the feed and a dead receiver", result, "within 5%", median(ratios) >= 0.95)


def catching_up(rig: Rig, events: int) -> None:
    marks = []
    with _receiving(rig, after=0) as delays:
        _await(delays, 1)
        started = time.perf_counter()
        for count in (events // 10, events):
            _await(delays, count)
            marks.append((time.perf_counter() - started, rig.memory_mb("worker")))
    (early_s, early_mb), (all_s, all_mb) = marks
    result = f"{all_s:.0f} s, {all_s / early_s:.1f} x the first tenth; {all_mb - early_mb:+.0f} MB since then"
    met = all_s <= 12 * early_s and all_mb - early_mb < 10
    show(f"A receiver catching up on {events:,} events", result, "about 10 x; flat memory", met)


def pages(rig: Rig, property_id: str, hand_seconds: float) -> None:
    """The slowest of: the first page, one halfway, one property's, and a rare type's."""
    last = int(rig.query("SELECT max(id) FROM events"))
    asked: list[dict[str, object]] = [{}, {"after": last // 2}, {"property": property_id}, {"type": "day.final"}]
    slowest = max(median(rig.seconds("/v1/events", **filters) for _ in range(15)) for filters in asked)
    result = f"at most {slowest * 1000:.0f} ms, {slowest / hand_seconds:.1f} x a hand"
    show(f"A page of the feed, of {last:,} events", result, "within 10 x", slowest <= 10 * hand_seconds)
