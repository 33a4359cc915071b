"""Reading properties."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from service.books.calendar import Calendar
from service.books.format.documents import from_document
from service.refusals import NotFound
from service.store.database import Session
from service.store.settings_history import PropertySettings


@dataclass(frozen=True, slots=True, kw_only=True)
class Property(PropertySettings):
    """With today's settings. `first_day` is the earliest day on which anything is booked."""

    id: str
    calendar: Calendar
    opens_on: date
    first_day: date | None
    locked_through: date | None

    def is_locked(self, day: date) -> bool:
        return self.locked_through is not None and day <= self.locked_through


def list_properties(session: Session, after: str = "", limit: int | None = None) -> list[Property]:
    return [_property(row) for row in session.rows("properties", id=None, after=after, limit=limit)]


def read_property(session: Session, property_id: str) -> Property:
    rows = session.rows("properties", id=property_id, after="", limit=1)
    if not rows:
        raise NotFound("unknown_property", f"There is no property {property_id!r}.", "/property")
    return _property(rows[0])


def lock_property(session: Session, property_id: str) -> Property:
    """Hold off changes to the property, new tables and locks until the transaction ends."""
    session.run("lock_property", id=property_id)
    return read_property(session, property_id)


def _property(row: Any) -> Property:
    return Property(
        id=row.id,
        **from_document(row.settings, PropertySettings).by_name(),
        calendar=Calendar(row.timezone, row.day_starts_at, row.fiscal_year_starts),
        opens_on=row.opens_on,
        first_day=row.first_day,
        locked_through=row.locked_through,
    )
