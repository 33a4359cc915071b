"""Locking a month, a quarter or a year, after which its figures never change."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from service.books.actors import Actor, Role
from service.books.calendar import DAY, Period
from service.books.format.chain import digest
from service.books.format.documents import canonical, from_document, timestamp, to_document
from service.books.format.versions import FORMAT
from service.books.kinds.locks import LockBook
from service.floor.cages import catch_up_with_day
from service.floor.writing import Event, write
from service.refusals import Conflict
from service.reports.days.closing import due_days, last_ended_day
from service.reports.days.obstacles import uncounted_shifts
from service.reports.finality import some_of
from service.reports.revenue.reading import finance_to_seal
from service.seals.seal import Subject
from service.seals.signing import SigningKey, configured_key
from service.seals.stored import add_seal
from service.store.books import list_books, list_cages
from service.store.database import Database, Session
from service.store.properties import Property, lock_property, read_property
from service.store.settings_history import SettingsVersion


@dataclass(frozen=True, slots=True)
class PeriodLock:
    """It covers every day up to `through`, also those before the period, and fixes the `settings` of their reports."""

    property: str
    period: str
    through: date
    locked_at: datetime
    locked_by: str
    format: int
    settings: SettingsVersion


def lock_text(row: Any) -> str:
    """What a lock's seal is on, from its `sealed_columns`. A lock of format 1 has neither a format nor settings."""
    document = {
        "property": row.property,
        "period": row.period,
        "through": row.through.isoformat(),
        "locked_at": timestamp(row.locked_at),
        "locked_by": row.locked_by,
    }
    if row.lock_format is not None:
        document["format"] = row.lock_format
    if history := row.settings_history:
        document |= {"settings": history[-1], "settings_history": digest(canonical(history))}
    if row.finance is not None:
        document["finance"] = row.finance
    return canonical(document)


def read_lock_text(session: Session, property_id: str, period: str) -> str:
    return lock_text(session.row("lock_to_seal", property=property_id, period=period))


def list_locks(session: Session, property_id: str) -> list[PeriodLock]:
    return [
        PeriodLock(**row._asdict() | {"settings": from_document(row.settings, SettingsVersion)})
        for row in session.rows("locks", property=property_id)
    ]


def lock_period(
    database: Database, actor: Actor, property_id: str, period: Period, key: SigningKey | None = None
) -> PeriodLock:
    """The lock is sealed with `key`, or else with the key that the environment names."""
    actor.require([Role.FINANCE])
    actor.require_property(property_id)
    key = key or configured_key()
    _accrue_for_late_play(database, property_id, period)
    with database.transaction() as session:
        casino = lock_property(session, property_id)
        _require_lockable(session, casino, period)  # Once before stopping play, so that a refusal holds nobody up.
        tables = [row.id for row in session.rows("lock_books", property=property_id)]
        # With every table's row in hand, a racing write has either left its marks or must wait for the lock entry.
        _require_lockable(session, read_property(session, property_id), period)
        for table in tables:
            write(session, actor, table, [Event(None, LockBook(period=period.name, through=period.last))])
        session.run(
            "store_lock",
            property=property_id,
            period=period.name,
            through=period.last,
            locked_at=session.now(),
            locked_by=actor.name,
            format=FORMAT,
            settings_version=session.value("latest_settings_version", property=property_id),
            finance=canonical(finance_to_seal(session, casino, period.last).document()),
        )
        text = read_lock_text(session, property_id, period.name)
        add_seal(session, key, property_id, Subject(period=period.name), text, list_books(session, property_id))
        return next(lock for lock in list_locks(session, property_id) if lock.period == period.name)


def _accrue_for_late_play(database: Database, property_id: str, period: Period) -> None:
    """Play that came today for a locked month can change what its trip costs an open one, and today is not closed."""
    with database.session() as session:
        locked_through, cages = read_property(session, property_id).locked_through, list_cages(session, property_id)
    if locked_through and locked_through < period.last:
        for cage in cages:
            catch_up_with_day(database, cage.setup, period.last, since=locked_through + DAY)


def blockers(session: Session, casino: Property, period: Period) -> Iterator[Conflict]:
    """All that stops a lock. Those that list work to do have it as `facts`, and come last."""
    for lock in list_locks(session, casino.id):
        if lock.period == period.name or lock.through > period.last:
            yield Conflict("already_locked", f"{period.name} is already locked, by the lock of {lock.period}.")
            return
    if period.last < casino.opens_on:
        yield Conflict("before_opening", f"The property's books open on {casino.opens_on}, after {period.name}.")
    last_ended = last_ended_day(session, casino)
    if period.last > last_ended:
        yield Conflict("period_not_ended", f"{period.name} runs until {period.last}, and can be locked after that.")
    if days := [day.isoformat() for day in due_days(session, casino, min(period.last, last_ended))]:
        detail = f"There are days that the workers have yet to close or revise ({some_of(days)})."
        yield Conflict("days_due", detail, days_due=days)
    if shifts := uncounted_shifts(session, casino.id, date.min, period.last):
        detail = f"There are shifts that are not counted ({some_of(shifts)})."
        yield Conflict("uncounted_shifts", detail, uncounted_shifts=[to_document(shift) for shift in shifts])


def _require_lockable(session: Session, casino: Property, period: Period) -> None:
    if found := list(blockers(session, casino, period)):
        if not found[0].facts:
            raise found[0]
        detail = " ".join([f"{period.name} cannot be locked yet.", *map(str, found)])
        facts = {name: value for each in found for name, value in each.facts.items()}
        days, shifts = facts.get("days_due", []), facts.get("uncounted_shifts", [])
        raise Conflict("period_not_ready", detail, days_due=days, uncounted_shifts=shifts)
