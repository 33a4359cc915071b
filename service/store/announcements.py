"""The types of event, and leaving one for the feed."""

from enum import StrEnum

from service.books.format.documents import Document, canonical
from service.store.database import Session


class EventType(StrEnum):
    ENTRY_RECORDED = "entry.recorded"
    EXCEPTION_RAISED = "exception.raised"
    DAY_CLOSED = "day.closed"
    DAY_FINAL = "day.final"
    PERIOD_LOCKED = "period.locked"
    VERIFICATION_FAILED = "verification.failed"
    ALERT_RAISED = "alert.raised"


def announce(session: Session, event: EventType, property_id: str, data: Document, table: str | None = None) -> None:
    """In the transaction that stores what it tells of. It is numbered once that commits, and waits for nothing."""
    session.run("announce", type=event.value, property=property_id, table=table, data=canonical(data))
