"""Bounds on the requests in one process, so that overload is answered at once and is never queued for long."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from service.refusals import Unavailable

MOST_IN_HAND = 64
THREADS = MOST_IN_HAND + 8
"""How many a server should have, so that some are always free to say no."""

_WRITERS_A_TABLE = 2  # One holds the table's lock and one is ready for it. More would only tie up connections.
_MOST_FOR_A_TABLE = 40
_PATIENCE_S = 3


class _Queue:
    """A table's writers: those present, and those among them whose turn it is."""

    def __init__(self) -> None:
        self.places = Semaphore(_MOST_FOR_A_TABLE)
        self.turns = Semaphore(_WRITERS_A_TABLE)


class Admission:
    def __init__(self) -> None:
        self._places = Semaphore(MOST_IN_HAND)
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()
        self._making_queue = Lock()

    def enter(self) -> None:
        if not self._places.acquire(blocking=False):
            raise Unavailable("overloaded", "Pitbook has all the requests that it can take. Send this one again.")

    def leave(self) -> None:
        self._places.release()

    @contextmanager
    def turn_at(self, table: str) -> Iterator[None]:
        """Wait here, and not on a pooled connection, so that a stuck table cannot starve the others."""
        with self._making_queue:
            queue = self._queues.get(table) or self._queues.setdefault(table, _Queue())
        with ExitStack() as held:
            for semaphore, patience_s in ((queue.places, 0), (queue.turns, _PATIENCE_S)):
                if not semaphore.acquire(timeout=patience_s):
                    raise Unavailable("busy", "Other writes are holding this table. Send the same request again.")
                held.callback(semaphore.release)
            yield
