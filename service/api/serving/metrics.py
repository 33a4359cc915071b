"""Prometheus metrics. Under `pitbook serve` they are summed over its processes."""

import os
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from service.audit.database.nightly import furthest_behind, last_verification
from service.events.webhooks.registry import list_webhooks
from service.reports.days.closing import due_days, last_ended_day
from service.store.database import Database
from service.store.properties import list_properties

_OWN = CollectorRegistry()

LATENCY = Histogram(
    "pitbook_request_seconds",
    "How long requests took, up to the start of the answer.",
    ["route"],
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10),
    registry=_OWN,
)
HANDS = Counter("pitbook_hands", "Hands recorded over HTTP, without replays.", registry=_OWN)
REFUSALS = Counter("pitbook_refusals", "Requests that got an error.", ["status", "code"], registry=_OWN)

# Prometheus sees no increase in a series that begins at 1, so those to alert on are there from the start.
REFUSALS.labels(500, "internal_error")
for _code in ("busy", "database_unavailable", "newer_format", "not_migrated", "overloaded"):
    REFUSALS.labels(503, _code)


class _BooksCollector(Collector):
    """What only the database knows, read at each scrape."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def collect(self) -> Iterator[GaugeMetricFamily]:
        overdue = GaugeMetricFamily(
            "pitbook_oldest_overdue_day_seconds",
            "How long ago the oldest day ended that has no report or a stale one; 0 if there is none.",
            labels=["property"],
        )
        lag = GaugeMetricFamily(
            "pitbook_verification_lag_seconds",
            "How long a property's table furthest behind has gone without a verification.",
            labels=["property", "table"],
        )
        with self._database.session() as session:
            now = session.now()
            for casino in list_properties(session):
                due = due_days(session, casino, last_ended_day(session, casino), limit=1)
                overdue.add_metric([casino.id], (now - casino.calendar.end_of(due[0])).total_seconds() if due else 0)
            verified_at, faults = last_verification(session)
            behind = furthest_behind(session)
        for each in behind:
            lag.add_metric([each.property, each.table], max((now - each.since).total_seconds(), 0))
        yield overdue
        yield lag
        yield GaugeMetricFamily(
            "pitbook_last_verification_timestamp_seconds",
            "When the table furthest behind was last verified, or else set up; 0 until any table is verified.",
            min(each.since for each in behind).timestamp() if verified_at and behind else 0,
        )
        yield GaugeMetricFamily("pitbook_verification_faults", "The faults that the latest runs found.", faults)


class _FeedCollector(Collector):
    def __init__(self, database: Database) -> None:
        self._database = database

    def collect(self) -> Iterator[GaugeMetricFamily]:
        with self._database.session() as session:
            lag, webhooks, now = session.value("feed_lag"), list_webhooks(session), session.now()
        yield GaugeMetricFamily("pitbook_feed_lag_seconds", "The age of the oldest entry with no event; or 0.", lag)
        waiting = GaugeMetricFamily(
            "pitbook_webhook_oldest_undelivered_seconds",
            "The age of the oldest event that a receiver has yet to take; 0 if there is none.",
            labels=["webhook"],
        )
        for webhook in webhooks:
            if webhook.removed_at is None:
                waiting.add_metric([str(webhook.id)], (now - (webhook.waiting_since or now)).total_seconds())
        yield waiting


def exposition(database: Database) -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(_OWN)
    registry.register(_BooksCollector(database))
    registry.register(_FeedCollector(database))
    return generate_latest(registry)
