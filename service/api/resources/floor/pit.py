"""The pit's live view."""

from typing import Any

from service.api.access import actor, database
from service.api.answers.shapes import DAY, TEXT, array, fields_of, merged, named, record, row_of
from service.api.recording import FOUND_ENTRY
from service.api.requests import fields
from service.api.requests.schemas import Filters
from service.api.routing import OVERSEERS, Routes
from service.books.format.documents import Document
from service.reports.figures import PLAY_FIGURES
from service.reports.tables.pit import PitTable, live_pit
from service.searches.entries import with_sums_at_issue

routes = Routes("Pit", "The floor as it stands.")

_FIGURES = merged(record({"currency": TEXT}), row_of(PLAY_FIGURES))
_TABLE = named("PitTable", merged(fields_of(PitTable), _FIGURES))
_PIT = record(
    {
        "property": TEXT,
        "gaming_day": DAY,
        "totals": array(_FIGURES),
        "tables": array(_TABLE),
        "exceptions": array(FOUND_ENTRY),
    }
)


class PitFilters(Filters):
    property = fields.identifier(required=True)


@routes.declare("GET", "/pit", OVERSEERS, named("Pit", _PIT), query=PitFilters)
def get_pit(query: dict[str, Any]) -> Document:
    """Read today's play at each table, with its tray and tabs

    The figures are those booked on the current gaming day. A key that is limited to some tables gets only those.
    `exceptions` are the 10 flagged entries that were recorded last, newest first, among each table's last 500 entries.
    """
    pit = live_pit(database(), actor(), query["property"])
    return pit.document() | {"exceptions": with_sums_at_issue(database(), pit.exceptions)}
