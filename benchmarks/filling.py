"""Filling a large floor through the write path, without HTTP, on every core."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from itertools import islice
from multiprocessing import get_context
from zlib import crc32

from benchmarks.play import endless
from service.books.actors import Actor, Role
from service.books.table.kinds.shoes import OpenShoe
from service.floor.writing import Event, record_batch
from service.store.database import Database

_DEALER = Actor("terminal", frozenset({Role.TERMINAL}))
_EVENTS_A_BATCH = 250


def fill(url: str, tables: Sequence[str], days: Sequence[date], hands: int, hour: int) -> None:
    """Deal `hands` on each day at each table, from `hour` of the day on."""
    with ProcessPoolExecutor(3, mp_context=get_context("spawn")) as pool:
        shares = [tables[start::3] for start in range(3)]
        list(pool.map(partial(_fill, url, days, hands, hour), shares))


def _fill(url: str, days: Sequence[date], hands: int, hour: int, tables: Sequence[str]) -> None:
    with Database(url, pool_size=1) as database:
        for table in tables:
            events = _events(table, days, hands, hour)
            while batch := list(islice(events, _EVENTS_A_BATCH)):
                record_batch(database, _DEALER, table, batch)


def _events(table: str, days: Sequence[date], hands: int, hour: int) -> Iterator[Event]:
    dealt = endless(crc32(table.encode()))
    for day in days:
        at, left = datetime.combine(day, time(hour), UTC), hands
        while left:
            at += timedelta(seconds=10)
            hand = next(dealt)
            left -= hand is not None
            yield Event(f"{table}-{at:%Y%m%dT%H%M%S}".ljust(36, "0"), replace(hand or OpenShoe(carry=True), at=at))
