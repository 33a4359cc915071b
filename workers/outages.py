"""Waiting out an outage. Work that is put off stays due, so a later tick takes it up."""

import logging
import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from service.refusals import Unavailable

_OVER_AFTER_S = 60

_log = structlog.get_logger()
_last_seen: dict[str, float] = {}
_drivers_last_complaint: deque[str] = deque(maxlen=1)


@contextmanager
def waiting_out_outages() -> Iterator[None]:
    """A process warns of an outage once, however many ticks it lasts."""
    try:
        yield
    except Unavailable as refusal:
        cause = _drivers_last_complaint.pop() if _drivers_last_complaint else None
        if _is_news(refusal.code):
            _log.warning("work put off", code=refusal.code, detail=refusal.detail, cause=cause)


def keep_for_the_warning(record: logging.LogRecord) -> bool:
    """A filter for the driver's log, which has a line for each try to connect, and alone knows why it failed."""
    _drivers_last_complaint.append(record.getMessage())
    return False


def without_repeats(record: logging.LogRecord) -> bool:
    """A filter for a log that would otherwise say the same at every tick."""
    return _is_news(str(record.msg))


def _is_news(trouble: str) -> bool:
    before, _last_seen[trouble] = _last_seen.get(trouble, -math.inf), time.monotonic()
    return _last_seen[trouble] - before > _OVER_AFTER_S
