"""Keeping parts running."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from service.embedded.machine import logs
from service.embedded.part import Part
from service.refusals import Refusal

_POLL_SECONDS = 0.2
_FIRST_DELAY_SECONDS = 0.25
_LONGEST_DELAY_SECONDS = 15.0
_STEADY_SECONDS = 10.0


def next_delay(previous_seconds: float, lived_seconds: float) -> float:
    """The pause before a restart doubles for as long as the part keeps dying young."""
    if lived_seconds >= _STEADY_SECONDS:
        return _FIRST_DELAY_SECONDS
    return min(max(previous_seconds * 2, _FIRST_DELAY_SECONDS), _LONGEST_DELAY_SECONDS)


class Supervisor:
    """Each part has a thread to itself, so that PostgreSQL's recovery does not hold up the API's restart."""

    def __init__(self, tell: Callable[[str], None], on_restart: Callable[[], None]) -> None:
        self._tell = tell
        self._on_restart = on_restart
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def stop(self) -> None:
        """Stop watching. The parts are left running, for their owner to stop in order."""
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def watch(self, part: Part) -> None:
        thread = threading.Thread(target=self._keep_running, args=[part], name=part.name, daemon=True)
        thread.start()
        self._threads.append(thread)

    def _keep_running(self, part: Part) -> None:
        delay, started_at = 0.0, time.monotonic()
        while not self._stopping.wait(_POLL_SECONDS):
            # A full disk must not end the watch.
            with suppress(OSError):
                logs.trim(part.log)
            if part.pid is None:
                delay = next_delay(delay, time.monotonic() - started_at)
                self._tell(f"Restarting {part.name}, which has stopped. Its log is {part.log}")
                if not self._stopping.wait(delay):
                    self._restart(part)
                started_at = time.monotonic()

    def _restart(self, part: Part) -> None:
        try:
            part.start()
            self._on_restart()
        except (Refusal, OSError) as error:
            self._tell(str(error))
