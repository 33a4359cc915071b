"""Adding, listing and removing webhooks, and looking after their deliveries."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from service.events.feed import require_known
from service.events.webhooks.addresses import allowed_url
from service.events.webhooks.signatures import new_secret
from service.refusals import Conflict, NotFound
from service.store.announcements import EventType
from service.store.database import Database, Session
from service.store.pages import Page, page

MOST_WEBHOOKS = 50
OVERLAP_HOURS = 24
MOST_OVERLAP_HOURS = 24 * 30
DELIVERIES_KEPT = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Webhook:
    """`failures` counts the failed attempts in a row. `waiting_since` is the oldest undelivered event's time."""

    id: int
    url: str
    types: tuple[EventType, ...]
    property: str | None
    created_at: datetime
    created_by: str
    removed_at: datetime | None
    removed_by: str | None
    failures: int
    retry_at: datetime | None
    waiting_since: datetime | None


@dataclass(frozen=True, slots=True)
class Delivery:
    """It is `due` until the receiver has taken it. `answer` is the last attempt's HTTP status, if it got one."""

    event: int
    type: EventType
    due: bool
    attempts: int
    attempted_at: datetime | None
    answer: int | None
    error: str | None


def add_webhook(
    database: Database,
    by: str,
    url: str,
    types: Collection[EventType] = tuple(EventType),
    property: str | None = None,
    after: int | None = None,
) -> tuple[Webhook, str]:
    """Also its secret. It is sent the events after `after`, which by default are those from now on."""
    address, secret = str(allowed_url(url)), new_secret()
    with database.transaction() as session:
        require_known(session, after or 0, property)
        session.run("lock_webhooks")
        if session.value("count_webhooks") >= MOST_WEBHOOKS:
            raise Conflict("too_many_webhooks", f"There may be {MOST_WEBHOOKS} webhooks. Remove one first.")
        wanted = [event.value for event in EventType if event in types]
        through = session.value("last_event") if after is None else after
        added = session.value(
            "add_webhook", url=address, types=wanted, property=property, by=by, secret=secret, through=through
        )
        return read_webhook(session, added), secret


def list_webhooks(session: Session, after: int = 0, limit: int | None = None) -> list[Webhook]:
    rows = session.rows("webhooks", after=after, limit=limit)
    return [Webhook(**row._asdict() | {"types": tuple(map(EventType, row.types))}) for row in rows]


def read_webhook(session: Session, number: int) -> Webhook:
    for webhook in list_webhooks(session, number - 1, 1):
        if webhook.id == number:
            return webhook
    raise NotFound("unknown_webhook", f"There is no webhook {number}.")


def remove_webhook(database: Database, by: str, number: int) -> Webhook:
    with database.transaction() as session:
        if read_webhook(session, number).removed_at is None:
            session.run("remove_webhook", id=number, by=by)
        return read_webhook(session, number)


def rotate_secret(database: Database, number: int, overlap_hours: int = OVERLAP_HOURS) -> tuple[Webhook, str]:
    """During the overlap each delivery is signed with the old secret too."""
    with database.transaction() as session:
        webhook, secret = _standing(session, number), new_secret()
        session.run("rotate_webhook_secret", id=number, secret=secret, overlap=timedelta(hours=overlap_hours))
    return webhook, secret


def list_deliveries(database: Database, number: int, after: int, limit: int, due: bool | None = None) -> Page[Delivery]:
    with database.session() as session:
        read_webhook(session, number)
        rows = session.rows("deliveries", id=number, after=after, due=due, limit=limit + 1)
    found = [Delivery(**row._asdict() | {"type": EventType(row.type)}) for row in rows]
    return page(found, limit, lambda delivery: (delivery.event,))


def resend(database: Database, number: int, event: int, *, onward: bool = False) -> int:
    """Returns how many deliveries are made due. A receiver that was waiting for its retry is tried at once."""
    with database.transaction() as session:
        _standing(session, number)
        session.run("retry_now", id=number)  # A sender too locks the webhook's row before those of its deliveries.
        count: int = session.value("resend", id=number, event=event, onward=onward)
        if not count:
            kept = f"They are kept for {DELIVERIES_KEPT.days} days."
            raise NotFound("unknown_delivery", f"Webhook {number} has no delivery of event {event}. {kept}", "/event")
    return count


def _standing(session: Session, number: int) -> Webhook:
    webhook = read_webhook(session, number)
    if webhook.removed_at is not None:
        raise Conflict("webhook_removed", f"Webhook {number} was removed. Add a new one.")
    return webhook
