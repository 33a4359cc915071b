"""Closing gaming days: which are due, and building one."""

from datetime import date

from service.books.calendar import DAY
from service.floor.cages import catch_up_with_day
from service.refusals import Conflict
from service.reports.days.revision import Revision
from service.reports.days.stored import read_revision, store_revision
from service.reports.days.summing import bounds, sum_cages, sum_day
from service.seals.seal import Subject
from service.seals.signing import SigningKey, configured_key
from service.seals.stored import add_seal
from service.store.books import list_cages, list_tables
from service.store.database import Database, Session
from service.store.properties import Property, list_properties, read_property

DAYS_A_TICK = 100
_LONGEST_IDLE_S = 600


def last_ended_day(session: Session, casino: Property) -> date:
    return casino.calendar.gaming_day(session.now()) - DAY


def due_days(session: Session, casino: Property, last: date, limit: int | None = None) -> list[date]:
    """The days up to `last` that have no report or a stale one, oldest first."""
    rows = session.rows("days_due", property=casino.id, first=casino.first_day, last=last, limit=limit)
    return [row.day for row in rows]


def work_due(database: Database) -> list[tuple[str, date]]:
    """The next days to build, a bounded number for each property."""
    with database.session() as session:
        return [
            (casino.id, day)
            for casino in list_properties(session)
            for day in due_days(session, casino, last_ended_day(session, casino), DAYS_A_TICK)
        ]


def stale_days(session: Session, property_id: str, first: date, last: date) -> list[date]:
    return [row.day for row in session.rows("stale_days", property=property_id, first=first, last=last)]


def request_build(database: Database, property_id: str, day: date) -> None:
    """Make an ended day due now."""
    with database.transaction() as session:
        casino = read_property(session, property_id)
        if day > last_ended_day(session, casino):
            raise Conflict("day_not_ended", f"Gaming day {day} has not ended. Until then its report is provisional.")
        if day < casino.opens_on:
            raise Conflict("before_opening", f"The property's books open on {casino.opens_on}, after {day}.")
        if casino.first_day is None:
            raise Conflict("no_tables", "This property has no tables yet, so it has nothing to report.")
        session.run("mark_day", property=property_id, day=day)


def build_day(database: Database, property_id: str, day: date, key: SigningKey | None = None) -> Revision | None:
    """Store and seal the day's next revision and return it; or None, if nothing is new or another worker is at it.

    It is safe to call at any time and any number of times. A build that dies leaves the day due.
    The seal is made with `key`, or else with the key that the environment names.
    """
    with database.transaction() as session:
        if not session.value("try_day_lock", property=property_id, day=day):
            return None
        session.allow_idling(_LONGEST_IDLE_S)  # The cages catch up on another connection.
        casino = read_property(session, property_id)
        if day > last_ended_day(session, casino):
            return None
        latest = read_revision(session, property_id, day)
        if latest is not None and not stale_days(session, property_id, day, day):
            return None
        cutoffs = list_tables(session, property_id)
        # After the tables' cutoffs, so that whatever this build covers has reached the cage.
        for cage in list_cages(session, property_id):
            catch_up_with_day(database, cage.setup, day)
        cages = list_cages(session, property_id)
        number = latest.revision + 1 if latest else 1
        parts = sum_day(session, cutoffs, day), sum_cages(session, cages, day)
        revision, covered = Revision(property_id, day, number, session.now(), *parts), [*cutoffs, *cages]
        # A day from before the first play was locked without a report, and one now would change its month's.
        stays_unreported = casino.is_locked(day) and day < (casino.first_day or date.max)
        if is_new := latest.books() != revision.books() if latest else not stays_unreported:
            text = store_revision(session, revision)
            add_seal(session, key or configured_key(), property_id, Subject(day, number), text, covered)
        # Last, because a late entry for this day waits from here until the commit.
        session.run("clear_marks", day=day, **bounds(covered))
        return revision if is_new else None
