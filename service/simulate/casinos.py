"""The demo's two casinos, and their days of play."""

import multiprocessing
import signal
from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal

from service.admin.tables import NewTable
from service.books.calendar import DAY, Calendar
from service.games.rules import Game
from service.simulate.credit import follow_markers, open_credit
from service.simulate.floor_plan import EVERY_KIND, PAIRS, floor_plan
from service.simulate.simulation import CALENDAR, Simulation, open_for_today, play, set_up
from service.simulate.vip_room import host_party, vip_table
from service.store.database import Database

HOME, ABROAD = "demo", "demo-macau"
_ABROAD_CALENDAR = Calendar("Asia/Macau", time(6), 1)
_ROTA = {
    # The hands that each table deals from Monday to Sunday. More would keep a new user waiting.
    "BAC-1": (90, 0, 90, 0, 100, 100, 0),
    "BAC-2": (0, 90, 0, 90, 0, 0, 100),
    "BAC-3": (0, 0, 0, 0, 0, 80, 0),
    "BAC-4": (0, 0, 0, 0, 25, 0, 0),
    "BAC-5": (0, 0, 0, 0, 0, 20, 0),
    "BAC-6": (0, 0, 0, 0, 0, 0, 0),  # It opens for trips.
    "MAC-1": (75, 0, 75, 0, 75, 0, 75),
    "MAC-2": (0, 75, 0, 75, 0, 75, 0),
}


def casinos(first: date, now: datetime) -> tuple[Simulation, Simulation]:
    """Each plays from `first` to its own yesterday."""
    home = Simulation(
        property=HOME,
        tables=[*floor_plan(HOME, "BAC", EVERY_KIND), vip_table(HOME)],
        first=first,
        last=CALENDAR.gaming_day(now) - DAY,
        hands=_ROTA,
    )
    abroad = Simulation(
        property=ABROAD,
        name="Simulated casino, Macau",
        calendar=_ABROAD_CALENDAR,
        tables=[_table_abroad(number) for number in (1, 2)],
        first=first,
        last=_ABROAD_CALENDAR.gaming_day(now) - DAY,
        hands=_ROTA,
    )
    return home, abroad


def _table_abroad(number: int) -> NewTable:
    rules = {"min_bet": Decimal(1000), "max_bet": Decimal(200_000), "side_bets": {**PAIRS, "lucky_6": {}}}
    return NewTable(id=f"MAC-{number}", property=ABROAD, pit="main", game=Game.PUNTO_BANCO, currency="HKD", rules=rules)


def play_both(database: Database, home: Simulation, abroad: Simulation) -> Iterator[date]:
    """Play the days that are missing, yielding those at home as they are done, and leave today's shifts open."""
    for casino in home, abroad:
        set_up(database, casino)
        open_credit(database, casino)
    # The casino abroad has a process of its own, which leaves Ctrl-C to this one.
    with multiprocessing.get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        played_abroad = pool.apply_async(_play_abroad, (database.url, abroad))
        for day in play(database, home):
            host_party(database, home, day)
            follow_markers(database, home, day)
            yield day
        played_abroad.get()
    for casino in home, abroad:
        open_for_today(database, casino)


def _play_abroad(url: str, casino: Simulation) -> None:
    with Database(url) as database:
        for day in play(database, casino):
            follow_markers(database, casino, day)
