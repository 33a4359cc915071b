"""The claim that one `pitbook up` has on a data folder, and what it tells others about itself."""

import json
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field, replace

from service.embedded.machine.folders import DataFolder, write_private
from service.embedded.machine.locks import is_held, locked
from service.refusals import Conflict


@dataclass(frozen=True)
class Running:
    """The content of `up.json`. `parts` has the pid of each part's main process."""

    pid: int
    address: str
    demo: bool
    parts: Mapping[str, int | None] = field(default_factory=dict)


class FolderClaim:
    def __init__(self, data: DataFolder, running: Running) -> None:
        self._file = data.path / "up.json"
        self._running = running
        self._writing = threading.Lock()

    def publish(self, parts: Mapping[str, int | None]) -> None:
        with self._writing:
            write_private(self._file, json.dumps(asdict(replace(self._running, parts=parts))))


@contextmanager
def claimed(data: DataFolder, address: str, *, demo: bool) -> Iterator[FolderClaim]:
    with ExitStack() as held:
        with locked(data.path / "turn.lock"):
            if other := _running(data):
                raise Conflict(
                    "already_running",
                    f"Pitbook is already running on {data.path}, at {other.address} (pid {other.pid}). "
                    "Stop it first, or set PITBOOK_DATA to another folder.",
                )
            held.enter_context(locked(data.path / "up.lock"))
            claim = FolderClaim(data, Running(os.getpid(), address, demo))
            claim.publish({})
        yield claim


def running_in(data: DataFolder) -> Running | None:
    with locked(data.path / "turn.lock"):
        return _running(data)


def _running(data: DataFolder) -> Running | None:
    """The lock says whether it runs; the file, which a killed owner leaves behind, only describes it."""
    if not is_held(data.path / "up.lock"):
        return None
    return Running(**json.loads((data.path / "up.json").read_text()))
