"""Sending a webhook's events in order. What is due is in the database, so a process that dies loses none."""

import asyncio
import time
from collections.abc import Sequence
from datetime import timedelta
from threading import Event
from typing import Any

import httpx
import structlog

from service.books.format.documents import Document
from service.events.feed import event_shown
from service.events.webhooks.registry import DELIVERIES_KEPT
from service.events.webhooks.sending import Attempt, attempt, new_transport
from service.store.database import Database

FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=5), timedelta(hours=4)
_EVENTS_AT_ONCE = 100
_NOTED_EVERY_S = 1

_log = structlog.get_logger()


def webhooks_due(database: Database) -> list[int]:
    with database.session() as session:
        return [row.id for row in session.rows("webhooks_due")]


def deliver(database: Database, webhook: int, stop: Event | None = None) -> None:
    """Until nothing is due, an attempt fails or `stop` is set. While it waits for an answer it holds no connection."""
    asyncio.run(_deliver(database, webhook, stop or Event()))


def forget_old_deliveries(database: Database) -> None:
    with database.session() as session:
        session.run("forget_deliveries", kept=DELIVERIES_KEPT, limit=10_000)


def retry_after(failures: int) -> timedelta:
    """It never gives up, since passing over an event would break their order."""
    return min(FIRST_RETRY * (1 << min(failures - 1, 20)), LONGEST_RETRY)


async def _deliver(database: Database, webhook: int, stop: Event) -> None:
    async with new_transport() as transport:
        while not stop.is_set() and (due := _next_events(database, webhook)):
            receiver, events = due
            attempts = await _attempt_some(transport, receiver, events, stop)
            _note(database, webhook, receiver.failures, attempts)
            if attempts[-1].error:
                return


def _next_events(database: Database, webhook: int) -> tuple[Any, list[Document]] | None:
    with database.session() as session:
        if (receiver := session.row("receiver", id=webhook)) is None:
            return None
        if not (rows := session.rows("events_due", id=webhook, limit=_EVENTS_AT_ONCE)):
            session.run("queue_deliveries", id=webhook, limit=_EVENTS_AT_ONCE, **receiver._asdict())
            rows = session.rows("events_due", id=webhook, limit=_EVENTS_AT_ONCE)
    return (receiver, list(map(event_shown, rows))) if rows else None


async def _attempt_some(
    transport: httpx.AsyncHTTPTransport, receiver: Any, events: Sequence[Document], stop: Event
) -> list[Attempt]:
    """It stops soon, so that little is repeated after a crash, and so that a removal or a new secret is seen."""
    attempts, until = [], time.monotonic() + _NOTED_EVERY_S
    for event in events:
        attempts.append(await attempt(transport, receiver.url, receiver.secrets, event))
        if attempts[-1].error or stop.is_set() or time.monotonic() > until:
            break
    return attempts


def _note(database: Database, webhook: int, failed_before: int, attempts: Sequence[Attempt]) -> None:
    last = attempts[-1]
    failures = 0 if last.error is None else 1 + (failed_before if len(attempts) == 1 else 0)
    with database.session() as session:
        session.run(
            "note_attempts",
            id=webhook,
            events=[each.event for each in attempts],
            answers=[each.answer for each in attempts],
            errors=[each.error for each in attempts],
            failures=failures,
            retry_in=retry_after(failures) if failures else None,
        )
    if failures:
        _log.warning("delivery failed", webhook=webhook, event_id=last.event, failures=failures, error=last.error)
