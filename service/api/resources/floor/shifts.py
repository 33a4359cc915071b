"""Shifts, and the chips and cash that move in them."""

from typing import Any

from service.api.access import database
from service.api.answers.shapes import fields_of, merged, named, page_of, row_of
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.requests.paging import ByNumber, Paged, after_number, cursor, listed
from service.api.routing import JOURNAL_READERS, OVERSEERS, Routes
from service.books.format.documents import Document
from service.reports.tables import shifts

routes = Routes("Shifts", "Openers, closers, counts, and the movements between them.")


class _ShiftFilters(Days):
    uncounted = fields.truth("Only the shifts whose count is still to enter, or only the others.")
    waiting = fields.truth("Only those that are closed and not counted, or still open though their gaming day is over.")


class TableShiftFilters(_ShiftFilters, ByNumber):
    pass


class PropertyShiftFilters(_ShiftFilters, Paged):
    cursor = cursor(tuple[str, int])


_SUMMARY = merged(fields_of(shifts.ShiftHeading), row_of(shifts.SHIFT_FIGURES))
_SHIFTS = page_of(named("ShiftSummary", _SUMMARY))
_SHIFT = named("ShiftReport", merged(_SUMMARY, fields_of(shifts.Reconciliation)))


def _only(query: dict[str, Any]) -> shifts.ShiftFilter:
    return shifts.ShiftFilter(
        **{name: query[name] for name in ("uncounted", "waiting", "first", "last") if name in query}
    )


@routes.declare("GET", "/tables/<id:table>/shifts", JOURNAL_READERS, _SHIFTS, query=TableShiftFilters)
def get_shifts(table: str, query: dict[str, Any]) -> Document:
    """List a table's shifts

    `from` and `to` are the shifts' gaming days.
    """
    return listed(shifts.table_shifts(database(), table, _only(query), after_number(query), query["limit"]))


@routes.declare("GET", "/tables/<id:table>/shifts/<number:shift>", JOURNAL_READERS, _SHIFT)
def get_shift(table: str, shift: int) -> Document:
    """Read a shift: its figures, its tray and boxes, and the walk from hand win to counted win

    While it is open, `tray.expected` is what the tray should hold now.
    """
    return shifts.read_shift(database(), table, shift)


@routes.declare("GET", "/properties/<id:property>/shifts", OVERSEERS, _SHIFTS, query=PropertyShiftFilters)
def get_property_shifts(property: str, query: dict[str, Any]) -> Document:
    """List the shifts of all a property's tables

    With `uncounted=true`, these are the counts still to enter. Those whose `status` is `open` need a closer first.
    """
    after = query.get("cursor", ("", 0))
    return listed(shifts.property_shifts(database(), property, _only(query), after, query["limit"]))
