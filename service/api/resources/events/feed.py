"""The feed of events."""

from typing import Any

from service.api.access import actor, database
from service.api.answers.shapes import MOMENT, TEXT, WHOLE, named, page_of, record, shape
from service.api.requests import fields
from service.api.requests.paging import Paged, after_number, cursor, listed
from service.api.requests.schemas import Parsed
from service.api.routing import JOURNAL_READERS, Routes
from service.books.actors import Role
from service.books.format.documents import Document
from service.events.feed import LARGEST_ID, read_feed
from service.store.announcements import EventType

routes = Routes("Events", "One feed of what happens on the whole floor.")

_DATA = {"type": "object", "description": "The entry or the alert, or else which day, period or table it is about."}
_EVENT = named(
    "FeedEvent", record({"id": WHOLE, "type": shape(EventType), "property": TEXT, "at": MOMENT, "data": _DATA})
)
_TYPE = fields.choice(EventType)


class ByEvent(Paged):
    cursor = cursor(tuple[int], LARGEST_ID)


class EventFilters(ByEvent):
    after = fields.whole("Only events past this `id`.", least=0, most=LARGEST_ID, load_default=0)
    property = fields.identifier(in_urls=True)
    type = Parsed(
        lambda names: set(map(_TYPE.parse, names.split(","))),
        TEXT,
        f"Any of {', '.join(EventType)}, with commas between.",
    )


@routes.declare("GET", "/events", (*JOURNAL_READERS, Role.CAGE), page_of(_EVENT), query=EventFilters)
def get_events(query: dict[str, Any]) -> Document:
    """Read the feed

    Asking again with `after` set to the last `id` seen skips and repeats nothing. A key sees what its roles and
    tables let it read elsewhere.
    """
    after = max(query["after"], after_number(query))
    return listed(read_feed(database(), actor(), after, query["limit"], query.get("property"), query.get("type", ())))
