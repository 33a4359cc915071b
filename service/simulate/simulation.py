"""Filling a property of its own with simulated nights."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from random import Random

from service.admin.properties import NewProperty, create_property
from service.admin.tables import NewTable, open_table
from service.books.calendar import DAY, Calendar, days_between
from service.floor.entries import read_entry
from service.refusals import Conflict
from service.simulate.night import begin_day, play_night
from service.simulate.patrons import Patron, crowds
from service.simulate.staff import SIMULATOR, Pen
from service.store.books import list_tables
from service.store.database import Database
from service.store.properties import list_properties

CALENDAR = Calendar("America/Los_Angeles", time(6), 1)
MOST_HANDS_A_NIGHT = 600  # So many fit between the opener and the gaming day's end.
_OPENS_AFTER = timedelta(hours=10)
_IN_PLAY_FOR = timedelta(minutes=40)


@dataclass(frozen=True, slots=True, kw_only=True)
class Simulation:
    """Each table deals `hands` a night, or those given for it from Monday to Sunday. With none it stays shut."""

    property: str
    tables: list[NewTable]
    first: date
    last: date
    hands: int | Mapping[str, Sequence[int]]
    seed: int = 1
    name: str = "Simulated casino"
    calendar: Calendar = CALENDAR

    def hands_at(self, table: str, day: date) -> int:
        return self.hands if isinstance(self.hands, int) else self.hands[table][day.weekday()]


def set_up(database: Database, simulation: Simulation) -> None:
    """Make the property and its tables, as far as they are missing. A real property is refused."""
    with database.session() as session:
        casino = next((each for each in list_properties(session) if each.id == simulation.property), None)
        present = [cutoff.setup.table for cutoff in list_tables(session, simulation.property)]
    if casino is None:
        new = NewProperty(
            id=simulation.property,
            name=simulation.name,
            timezone=simulation.calendar.timezone,
            opens_on=simulation.first,
        )
        create_property(database, new, "simulator")
    elif casino.name != simulation.name or any(
        read_entry(database, table, 1)["actor"] != SIMULATOR.name for table in present
    ):
        raise Conflict("real_books", f"{casino.id!r} is a real property. Name a new one for simulated play.")
    for table in simulation.tables:
        if table.id not in present:
            open_table(database, SIMULATOR, table, simulation.calendar.start_of(simulation.first))


def play(database: Database, simulation: Simulation) -> Iterator[date]:
    """Play the nights in order, yielding each when it is done. Those that were played before are passed over."""
    for day in days_between(simulation.first, simulation.last):
        for table, crowd, random in _tables_on(simulation, day):
            if hands := simulation.hands_at(table, day):
                with database.transaction() as session:
                    pen = Pen(session, table, f"simulated-{day}", simulation.calendar.start_of(day) + _OPENS_AFTER)
                    if not pen.has_written_before():
                        play_night(pen, hands, crowd, random)
        yield day


def open_for_today(database: Database, simulation: Simulation) -> None:
    """Leave the floor's tables in the middle of a shift, ready for hands that are recorded live."""
    calendar, today = simulation.calendar, simulation.last + DAY
    for table, crowd, random in _tables_on(simulation, today):
        if any(simulation.hands_at(table, day) for day in days_between(today, today + 6 * DAY)):
            with database.transaction() as session:
                now = session.now()
                since = max(now - _IN_PLAY_FOR, calendar.start_of(calendar.gaming_day(now)))
                pen = Pen(session, table, "simulated-today", since)
                if not pen.has_written_before():
                    begin_day(pen, (now - since).total_seconds(), crowd, random)


def _tables_on(simulation: Simulation, day: date) -> Iterator[tuple[str, Sequence[Patron], Random]]:
    """Each table with its patrons and its chance. Both follow from the seed, the place and the day alone."""
    shared = crowds(len(simulation.tables), Random(f"{simulation.seed} {simulation.property} {day}"))
    for table, crowd in zip(simulation.tables, shared, strict=True):
        yield table.id, crowd, Random(f"{simulation.seed} {table.id} {day}")
