"""Storing, listing and acknowledging alerts.

A key that is limited to some tables sees an alert only if it may touch all of the alert's, or a sum would tell it of
the others.
"""

from typing import Any

from service.books.actors import Actor, Role
from service.books.format.documents import canonical, from_document, to_document
from service.events.alerts.alert import Alert, AlertKind, Concern, Finding
from service.refusals import NotFound
from service.searches.scope import books_in_scope
from service.store.announcements import EventType, announce
from service.store.database import Database, Session
from service.store.pages import DEFAULT_LIMIT, Page, page

_ANY = dict.fromkeys(("id", "before", "property", "table", "kind", "acknowledged", "allowed"))


def raise_alert(session: Session, property_id: str, concern: Concern, finding: Finding) -> Alert:
    number = session.value(
        "raise_alert",
        property=property_id,
        gaming_day=finding.gaming_day,
        **concern._asdict(),
        tables=list(finding.tables),
        finding=canonical(to_document(finding)),
    )
    (alert,) = _find(session, id=number)
    table = alert.tables[0] if len(alert.tables) == 1 else None
    announce(session, EventType.ALERT_RAISED, property_id, to_document(alert), table=table)
    return alert


def list_alerts(
    database: Database,
    actor: Actor,
    *,
    property: str | None = None,
    table: str | None = None,
    kind: AlertKind | None = None,
    acknowledged: bool | None = None,
    before: int | None = None,
    limit: int = DEFAULT_LIMIT,
) -> Page[Alert]:
    """The latest first."""
    with database.session() as session:
        books_in_scope(session, actor, property, table)  # Refuses a misspelt name.
        asked = {"property": property, "table": table, "kind": kind, "acknowledged": acknowledged, "before": before}
        found = _find(session, limit + 1, **asked, allowed=_allowed(actor))
    return page(found, limit, lambda alert: (alert.id,))


def read_alert(database: Database, actor: Actor, number: int) -> Alert:
    with database.session() as session:
        return _visible(session, actor, number)


def acknowledge(database: Database, actor: Actor, number: int, note: str | None = None) -> Alert:
    """One that is acknowledged already is given back as it is, so a request may be sent again."""
    actor.require([Role.SUPERVISOR])
    with database.transaction() as session:
        _visible(session, actor, number)
        session.run("acknowledge_alert", id=number, by=actor.name, note=note)
        return _visible(session, actor, number)


def _visible(session: Session, actor: Actor, number: int) -> Alert:
    for alert in _find(session, id=number, allowed=_allowed(actor)):
        return alert
    raise NotFound("unknown_alert", f"There is no alert {number}{' at the tables of this key' * bool(actor.tables)}.")


def _allowed(actor: Actor) -> list[str] | None:
    return None if actor.tables is None else list(actor.tables)


def _find(session: Session, limit: int = 1, **filters: Any) -> list[Alert]:
    return [from_document(row.alert, Alert) for row in session.rows("alerts", **_ANY | filters, limit=limit)]
