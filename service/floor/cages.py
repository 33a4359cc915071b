"""Where cages stand, and keeping them up with the tables."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

from service.books.actors import PITBOOK
from service.books.book import Setup
from service.books.cage.kinds.accruals import accruals_due
from service.floor.writing import write
from service.store.books import list_cages, load_cage
from service.store.database import Database
from service.store.floor import StoredFloor
from service.store.properties import read_property


@dataclass(frozen=True, slots=True)
class CageState:
    """`id` is what its entries, seals and the trial balance have as their `table`."""

    id: str
    property: str
    currency: str
    digits: int
    opens_at: datetime
    seq: int
    hash: str
    locked_through: date | None


def cage_state(database: Database, name: str) -> CageState:
    with database.session() as session:
        cage = load_cage(session, name).book
    setup, head = cage.setup, cage.head
    place = name, setup.property, setup.currency.code, setup.currency.digits
    return CageState(*place, setup.opens_at, head.seq, head.hash, head.locked_through)


def cage_states(database: Database, property_id: str) -> list[CageState]:
    with database.session() as session:
        cages = list_cages(session, read_property(session, property_id).id)
    return [cage_state(database, cage.setup.table) for cage in cages]


def cages_behind(database: Database) -> list[str]:
    """Those that have a marker on its way to them."""
    with database.session() as session:
        setups = [cutoff.setup for cutoff in list_cages(session)]
        return [setup.table for setup in setups if StoredFloor(session, setup).markers_on_the_way(limit=1)]


def catch_up(database: Database, cage: str, trips: Collection[str] = (), simulated_now: datetime | None = None) -> None:
    """Bring in the markers that are on their way, and accrue for `trips`. With nothing due it records nothing."""
    with database.transaction(defers=True) as session:
        write(session, PITBOOK, cage, [], simulated_now, trips=trips)


def catch_up_with_day(database: Database, cage: Setup, day: date, since: date | None = None) -> None:
    """Record all that follows at the cage from what the tables have booked on a day, and for any trip `since` another.

    It looks before it locks, and takes one trip at a time, so that cashiers do not wait for it.
    """
    within = {"day": day, "day_starts": cage.calendar.start_of(since or day), "day_ends": cage.calendar.end_of(day)}
    with database.session() as session:
        loaded = load_cage(session, cage.table)
        trips = [row.name for row in session.rows("trips_touched", cage=cage.table, **within)]
        behind = [trip for trip in trips if any(accruals_due(loaded.book, trip, loaded.now))]
        has_markers = bool(loaded.book.floor.markers_on_the_way())
    for trip in behind:
        catch_up(database, cage.table, [trip])
    if has_markers:
        catch_up(database, cage.table)
