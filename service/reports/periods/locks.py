"""Locking a month or a quarter, after which its figures never change."""

from dataclasses import asdict, dataclass
from datetime import date, datetime

from service.books.actors import Actor, Role
from service.books.calendar import Period
from service.books.format.documents import canonical, to_document
from service.books.kinds.locks import LockBook
from service.floor.writing import Event, write
from service.refusals import Conflict
from service.reports.days.closing import due_days, last_ended_day
from service.seals.seal import Subject
from service.seals.signing import SigningKey, configured_key
from service.seals.stored import add_seal
from service.store.books import list_books
from service.store.database import Database, Session
from service.store.properties import Property, lock_property, read_property

_LISTED = 5


@dataclass(frozen=True, slots=True)
class PeriodLock:
    """It covers every day up to `through`, also those before the period."""

    property: str
    period: str
    through: date
    locked_at: datetime
    locked_by: str

    def text(self) -> str:
        """What its seal is on."""
        return canonical(to_document(self))


def list_locks(session: Session, property_id: str) -> list[PeriodLock]:
    return [PeriodLock(*row) for row in session.rows("locks", property=property_id)]


def lock_period(
    database: Database, actor: Actor, property_id: str, period: Period, key: SigningKey | None = None
) -> PeriodLock:
    """The lock is sealed with `key`, or else with the key that the environment names."""
    actor.require([Role.FINANCE])
    actor.require_every_table()
    key = key or configured_key()
    with database.transaction() as session:
        casino = lock_property(session, property_id)
        _require_lockable(session, casino, period)  # Once before stopping play, so that a refusal holds nobody up.
        tables = [row.id for row in session.rows("lock_books", property=property_id)]
        # With every table's row in hand, a racing write has either left its marks or must wait for the lock entry.
        _require_lockable(session, read_property(session, property_id), period)
        for table in tables:
            write(session, actor, table, [Event(None, LockBook(period=period.name, through=period.last))])
        lock = PeriodLock(property_id, period.name, period.last, session.now(), actor.name)
        session.run("store_lock", **asdict(lock))
        add_seal(session, key, property_id, Subject(period=period.name), lock.text(), list_books(session, property_id))
        return lock


def _require_lockable(session: Session, casino: Property, period: Period) -> None:
    for lock in list_locks(session, casino.id):
        if lock.period == period.name or lock.through > period.last:
            raise Conflict("already_locked", f"{period.name} is already locked, by the lock of {lock.period}.")
    if period.last < casino.opens_on:
        raise Conflict("before_opening", f"The property's books open on {casino.opens_on}, after {period.name}.")
    last_ended = last_ended_day(session, casino)
    if period.last > last_ended:
        raise Conflict("period_not_ended", f"{period.name} runs until {period.last}, and can be locked after that.")
    days = [day.isoformat() for day in due_days(session, casino, period.last)]
    shifts = session.rows("uncounted_shifts", property=casino.id, last=period.last)
    if days or shifts:
        names = [f"{row.table_id} shift {row.shift}" for row in shifts]
        reasons = [
            _listing("days that the workers have yet to close or revise", days),
            _listing("shifts that are not counted", names),
        ]
        raise Conflict(
            "period_not_ready",
            f"{period.name} cannot be locked yet. There are {', and '.join(filter(None, reasons))}.",
            days_due=days,
            uncounted_shifts=[
                {"table": row.table_id, "shift": row.shift, "day": row.day.isoformat()} for row in shifts
            ],
        )


def _listing(what: str, names: list[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return f"{what} ({', '.join(names[:_LISTED])}{more})" if names else ""
