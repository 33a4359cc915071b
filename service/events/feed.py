"""Reading the feed, as far as a key may see it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from service.books.actors import CAGE_READERS, FLOOR, Actor, Role
from service.books.format.documents import Document, timestamp
from service.floor.entries import shown
from service.refusals import Invalid, NotFound
from service.store.announcements import EventType
from service.store.books import list_cages
from service.store.database import Database, Session
from service.store.pages import Page, page
from service.store.properties import read_property

LARGEST_ID = 2**53  # Every JSON reader keeps such a number whole.

_OFFICE = (Role.FINANCE, Role.AUDITOR)
_READERS: Mapping[EventType, Sequence[Role]] = dict.fromkeys(EventType, _OFFICE) | {
    EventType.ENTRY_RECORDED: (*FLOOR, *_OFFICE),
    EventType.EXCEPTION_RAISED: (Role.SUPERVISOR, *_OFFICE),
    EventType.ALERT_RAISED: (Role.SUPERVISOR, *_OFFICE),
}
_READERS_AT_A_CAGE: Mapping[EventType, Sequence[Role]] = dict.fromkeys(EventType, _OFFICE) | {
    EventType.ENTRY_RECORDED: CAGE_READERS,
    EventType.EXCEPTION_RAISED: CAGE_READERS,
}
_OF_A_WHOLE_PROPERTY = (EventType.DAY_CLOSED, EventType.DAY_FINAL, EventType.PERIOD_LOCKED)


def read_feed(
    database: Database,
    actor: Actor,
    after: int,
    limit: int,
    property_id: str | None = None,
    types: Collection[EventType] = (),
) -> Page[Document]:
    """With no `types`, all that the actor may see. One that it may not is refused, not left to look quiet."""
    for event in types:
        actor.require(sorted({*_READERS[event], *_READERS_AT_A_CAGE[event]}))
        if event in _OF_A_WHOLE_PROPERTY:
            actor.require_property()
    at_cages, elsewhere = (
        [event.value for event in types or EventType if not actor.roles.isdisjoint(readers[event])]
        for readers in (_READERS_AT_A_CAGE, _READERS)
    )
    with database.session() as session:
        require_known(session, after, property_id)
        cages = [cage.setup.table for cage in list_cages(session)] if at_cages != elsewhere else []
        bounds = {"after": after, "property": property_id, "limit": limit + 1}
        if actor.has_properties(()) and elsewhere:
            kinds = {"types": sorted({*at_cages, *elsewhere}), "cage_types": at_cages, "other_types": elsewhere}
            within = None if actor.properties is None else list(actor.properties)
            rows = session.rows("feed_page", cages=cages, within=within, **kinds, **bounds)
        else:
            books = cages if actor.tables is None else actor.tables
            pairs = [(book, event) for book in books for event in (at_cages if book in cages else elsewhere)]
            rows = session.rows(
                "feed_page_of_books", books=[book for book, _ in pairs], types=[event for _, event in pairs], **bounds
            )
    return page(list(map(event_shown, rows)), limit, lambda event: (event["id"],))


def require_known(session: Session, after: int, property_id: str | None) -> None:
    """A reader that waited on a misspelt property, or on an id still to come, would miss events unawares."""
    if after > (last := session.value("last_event")):
        detail = f"The feed's last id is {last}, so {after} is not from these books, or they were restored since."
        raise Invalid("unknown_event", detail, "/after")
    try:
        if property_id is not None:
            read_property(session, property_id)
    except NotFound as missing:
        raise Invalid(missing.code, missing.detail, "/property") from None


def event_shown(row: Any) -> Document:
    """An entry is shown as it was recorded, without its later corrections, so an event never changes."""
    data = shown(row.text) if row.text else row.data
    return {"id": row.id, "type": row.type, "property": row.property, "at": timestamp(row.at), "data": data}
