"""One long-running program and its descendants, whoever started them."""

import signal
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from service.embedded.machine.logs import last_words, open_log
from service.refusals import Unavailable


class Part(ABC):
    """A part knows its processes by what they are, not by a stored pid, which a stranger may have by now."""

    stop_signal = signal.SIGTERM
    stop_seconds = 10.0
    start_seconds = 60.0

    def __init__(self, name: str, log: Path) -> None:
        self.name = name
        self.log = log
        self._child: subprocess.Popen[bytes] | None = None
        self._main: psutil.Process | None = None

    @abstractmethod
    def start(self) -> None:
        """Have the part running, clearing away whatever is left of an earlier run."""

    @abstractmethod
    def _owns(self, process: psutil.Process) -> bool: ...

    @property
    def pid(self) -> int | None:
        """The main process, while it runs."""
        return self._main.pid if self._main is not None and is_alive(self._main) else None

    def stop(self) -> None:
        self.ask_to_stop()
        self.finish_stopping()

    def finish_stopping(self) -> None:
        wait_until(lambda: self.pid is None, self.stop_seconds)
        self.kill()

    def ask_to_stop(self) -> None:
        if self._main is not None:
            with suppress(psutil.NoSuchProcess):
                self._main.send_signal(self.stop_signal)

    def kill(self) -> None:
        """SIGKILL every process of the part."""
        # A process may fork as it is killed, so look again until none is found.
        wait_until(lambda: not self._kill_processes(), self.stop_seconds)
        if self._child is not None:
            self._child.kill()
            self._child.wait()

    def wait_until_ready(self, is_ready: Callable[[], bool]) -> None:
        in_time = wait_until(lambda: self.pid is None or is_ready(), self.start_seconds)
        if not in_time or self.pid is None:
            raise self._failure()

    def _failure(self) -> Unavailable:
        return Unavailable("part_failed", f"Could not start {self.name}: {last_words(self.log)} (more in {self.log})")

    def _spawn(self, command: Sequence[str | Path], **options: Any) -> None:
        # In a session of its own it misses the terminal's Ctrl-C, so the parts can be stopped in order.
        with open_log(self.log) as log:
            self._child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True, **options
            )
        self._main = psutil.Process(self._child.pid)
        # Reap it whenever it ends: a shared server may be stopped by another process, long after this.
        threading.Thread(target=self._child.wait, daemon=True).start()

    def _kill_processes(self) -> int:
        processes = self._processes()
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not any(map(is_alive, processes)), self.stop_seconds)
        return len(processes)

    def _processes(self) -> list[psutil.Process]:
        found = []
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if self._owns(process) and is_alive(process):
                    found.append(process)
        return found


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
