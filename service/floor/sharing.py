"""One commit for the hands that are waiting at the same moment.

Most of what a lone hand costs is paid for each transaction, so a busy floor saves by sharing them. Sharing is only a
shortcut: a hand that it does not record at once is recorded alone, by `writing.write`, like any other entry.
"""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

import structlog

from service.books.actors import Actor
from service.floor.writing import Event, LoneEvent, Receipt, UnreadableEvent, record_batch, record_together
from service.refusals import Unavailable
from service.store.database import Database

_SHARED_ROUTES = frozenset({"hands", "rounds"})  # They are nearly all that is sent, and quick to decide.
_PATIENCE_S = 0.1

_log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class _Waiting:
    lone: LoneEvent
    receipt: Future[Receipt | None] = field(default_factory=Future)


class SharedCommits:
    """One thread records all that has gathered during its last commit. It never waits for more to come."""

    def __init__(self) -> None:
        self._waiting: deque[_Waiting] = deque()
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="shared-commits")

    def record(
        self, database: Database, actor: Actor, book: str, events: Sequence[Event | UnreadableEvent]
    ) -> list[Receipt]:
        """Like `record_batch`, except that a lone hand or round may share its commit."""
        match events:
            case [Event() as event] if event.request.route in _SHARED_ROUTES:
                if receipt := self._shared(database, LoneEvent(actor, book, event)):
                    return [receipt]
        return record_batch(database, actor, book, events)

    def _shared(self, database: Database, lone: LoneEvent) -> Receipt | None:
        """A receipt once the event is durable, or None if it must be recorded alone."""
        waiting = _Waiting(lone)
        self._waiting.append(waiting)
        self._writer.submit(self._record_waiting, database)
        try:
            return waiting.receipt.result(_PATIENCE_S)
        except TimeoutError:  # If the commit before is held up, this one need not be.
            return None if waiting.receipt.cancel() else waiting.receipt.result()

    def _record_waiting(self, database: Database) -> None:
        gathered = [self._waiting.popleft() for _ in range(len(self._waiting))]
        taken = [each for each in gathered if each.receipt.set_running_or_notify_cancel()]
        if not taken:
            return
        receipts: list[Receipt | None] = [None] * len(taken)  # Alone, only an event that is at fault will fail.
        try:
            receipts = record_together(database, [each.lone for each in taken])
        except Unavailable as refusal:
            if refusal.code != "busy":  # Each would only wait for the same outage again.
                for each in taken:
                    each.receipt.set_exception(Unavailable(refusal.code, refusal.detail))
                return
        except Exception:
            _log.exception("A shared commit failed")
        for each, receipt in zip(taken, receipts, strict=True):
            each.receipt.set_result(receipt)
