"""Books of an awkward shape: a table that has outgrown its statistics, very many tabs, shifts or tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from statistics import median

import psycopg
import requests

from benchmarks.filling import fill
from benchmarks.load import drive, for_seconds, singles
from benchmarks.play import body, endless
from benchmarks.results import show
from benchmarks.rig import Rig
from benchmarks.searching import search

_PROPERTY = "awkward"
_ON_TABS = {"commission": {"method": "tab"}}
_HANDS = 12_600
_TABS = 20_000
_SHIFTS, _HANDS_A_SHIFT = 100, 40
_TABLES = 500


def measure(rig: Rig) -> None:
    yesterday = datetime.now(UTC).date() - timedelta(days=1)
    with rig.scheduler_paused():
        tables = rig.add_tables(_PROPERTY, _TABLES)
        hand_seconds = _hand_seconds(rig, tables[0])
        _stale_statistics(rig, yesterday, hand_seconds)
        _many_tabs(rig)
        _many_shifts(rig, yesterday - timedelta(days=40))
        fill(rig.postgres.service_url(), tables[1:], [yesterday], hands=160, hour=8)
        rig.settle()
        rig.wait_for_feed()
        search(rig, _hand_seconds(rig, tables[0]), shoe=1, property=_PROPERTY)


def _hand_seconds(rig: Rig, table: str) -> float:
    return median(drive(rig, [table], singles, for_seconds(2)).latencies)


@contextmanager
def _statistics_as_of_now(rig: Rig) -> Iterator[None]:
    rig.settle()
    with psycopg.connect(rig.postgres.owner_url(), autocommit=True) as owner:
        try:
            owner.execute("ALTER SYSTEM SET autovacuum = off")
            owner.execute("SELECT pg_reload_conf()")
            yield
        finally:
            owner.execute("ALTER SYSTEM RESET autovacuum")
            owner.execute("SELECT pg_reload_conf()")


def _stale_statistics(rig: Rig, day: date, hand_seconds: float) -> None:
    with _statistics_as_of_now(rig):
        table = rig.add_table("new", _PROPERTY, _ON_TABS)
        fill(rig.postgres.service_url(), [table], [day - timedelta(days=2), day], _HANDS // 2, hour=7)
        rig.wait_for_feed()
        hands = rig.call("GET", f"/v1/tables/{table}/shoes/150")["hands"]
        won = [hand["seq"] for hand in hands if hand["outcome"] == "banker"][:9]
        void = median(rig.seconds(f"/v1/tables/{table}/entries/{seq}/void", {"reason": "Timed"}) for seq in won)
        shoes = median(rig.seconds(f"/v1/tables/{table}/shoes") for _ in range(5))
    result = f"{void * 1000:.0f} ms, {void / hand_seconds:.1f} x a hand"
    show(f"A void at {_HANDS:,} hands, with stale statistics", result, "at most 10 x", void <= 10 * hand_seconds)
    show("A page of 100 shoes, with stale statistics", f"{shoes * 1000:.0f} ms", "under a second", shoes < 1)


def _many_tabs(rig: Rig) -> None:
    few, many = (rig.add_table(name, _PROPERTY, _ON_TABS) for name in ("few-tabs", "many-tabs"))

    def hand(table: str, first: int, count: int) -> float:
        wagers = [{"patron": f"T{number}", "bet": "banker", "amount": "100"} for number in range(first, first + count)]
        return rig.seconds(f"/v1/tables/{table}/hands", {"outcome": "banker", "wagers": wagers})

    for first in range(0, _TABS, 50):
        hand(many, first, 50)
    by_turns = [(hand(few, 0, 7), hand(many, _TABS - 7, 7)) for _ in range(50)]
    usual, slowed = map(median, zip(*by_turns, strict=True))
    result = f"{slowed * 1000:.1f} ms, {slowed / usual:.1f} x its time with 7"
    show(f"A hand, with {_TABS:,} open tabs", result, "within 2 x", slowed <= 2 * usual)
    try:
        rig.call("POST", f"/v1/tables/{many}/shoes", {})
    except requests.HTTPError as refused:
        size = len(refused.response.content) / 1000
        show("The refusal of a new shoe, with those tabs", f"{size:.1f} KB", "under 20 KB", size < 20)


def _many_shifts(rig: Rig, first_day: date) -> None:
    path = f"/v1/tables/{rig.add_table('shifts', _PROPERTY, {})}"
    dealt = filter(None, endless())
    for number in range(1, _SHIFTS + 1):
        opens = datetime.combine(first_day, time(6), UTC) + timedelta(hours=8 * number)
        rig.call("POST", f"{path}/shifts", {"opener": "100000", "at": opens.isoformat()})
        bodies = [body(next(dealt))[1] | {"at": opens.isoformat()} for _ in range(_HANDS_A_SHIFT)]
        events = [{"key": f"{number}-{n}", "type": "hands", "body": each} for n, each in enumerate(bodies)]
        rig.call("POST", f"{path}/batch", {"events": events})
        closer = {"closer": "100000", "at": (opens + timedelta(hours=8)).isoformat()}
        rig.call("POST", f"{path}/shifts/{number}/close", closer)
    rig.wait_for_feed()
    a_row = median(rig.seconds(f"{path}/shifts", limit=_SHIFTS) for _ in range(9)) / _SHIFTS * 1000
    show(f"A list of {_SHIFTS} shifts of {_HANDS_A_SHIFT} hands", f"{a_row:.2f} ms a row", "under 1.5 ms", a_row < 1.5)
