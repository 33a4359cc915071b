"""Terminals that each send the next request as soon as the last is answered.

They share the machine with the service, so they are bare sockets, which take little of its CPU.
"""

import os
import re
import selectors
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache

import msgspec

from benchmarks.play import body, endless
from benchmarks.rig import Rig

Sending = Iterator[tuple[str, bytes, int]]
"""Requests, each as its route, its body and how many hands it holds."""

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_body = cache(body)


@dataclass(slots=True)
class Run:
    hands: int = 0
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return self.hands / self.seconds


def singles(number: int) -> Sending:
    for hand in endless(number):
        route, document = _body(hand)
        yield route, msgspec.json.encode(document), hand is not None


def batches(size: int) -> Callable[[int], Sending]:
    def sending(number: int) -> Sending:
        events, hands = [], 0
        for hand in endless(number):
            route, document = _body(hand)
            events.append({"key": os.urandom(16).hex(), "type": route, "body": document | {"at": datetime.now(UTC)}})
            hands += hand is not None
            if hands == size:
                yield "batch", msgspec.json.encode({"events": events}), hands
                events, hands = [], 0

    return sending


class _Terminal:
    def __init__(self, rig: Rig, table: str, sending: Sending) -> None:
        self.socket = socket.create_connection(("127.0.0.1", rig.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._table, self._key, self._sending = table, rig.key, sending

    def send(self) -> None:
        route, content, self.hands = next(self._sending)
        head = (
            f"POST /v1/tables/{self._table}/{route} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {self._key}\r\n"
            f"Idempotency-Key: {os.urandom(16).hex()}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self._received, self.sent_at = b"", time.perf_counter()
        self.socket.sendall(head.encode() + content)

    def receive(self) -> bool:
        """Whether the answer is now whole."""
        if not (chunk := self.socket.recv(1 << 20)):
            raise ConnectionError("the API hung up")
        self._received += chunk
        end = self._received.find(b"\r\n\r\n")
        length = _LENGTH.search(self._received, 0, max(end, 0))
        if length is None or len(self._received) < end + 4 + int(length[1]):
            return False
        if not self._received.startswith(b"HTTP/1.1 201"):
            raise RuntimeError(f"a request was refused: {self._received[:600]!r}")
        return True


def drive(rig: Rig, tables: Sequence[str], sending: Callable[[int], Sending], until: Callable[[float], bool]) -> Run:
    """A terminal for each table, until `until` is true of the seconds gone."""
    run, selector = Run(), selectors.DefaultSelector()
    terminals = [_Terminal(rig, table, sending(number)) for number, table in enumerate(tables)]
    started = time.perf_counter()
    for terminal in terminals:
        selector.register(terminal.socket, selectors.EVENT_READ, terminal)
        terminal.send()
    while selector.get_map():
        for ready, _ in selector.select():
            terminal = ready.data
            if terminal.receive():
                now = time.perf_counter()
                run.hands += terminal.hands
                run.latencies += [now - terminal.sent_at] if terminal.hands else []
                if until(now - started):
                    selector.unregister(terminal.socket).fileobj.close()  # type: ignore[union-attr]
                else:
                    terminal.send()
    run.seconds = time.perf_counter() - started
    return run


def for_seconds(seconds: float) -> Callable[[float], bool]:
    return lambda gone: gone >= seconds
