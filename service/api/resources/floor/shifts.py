"""Shifts, and the chips and cash that move in them."""

from typing import Any

from flask import Response

from service.api.access import database
from service.api.answers.shapes import fields_of, merged, named, page_of, row_of
from service.api.recording import Happening, entry_shape, recorded, recording
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.requests.paging import ByNumber, Paged, after_number, cursor, listed
from service.api.routing import JOURNAL_READERS, OVERSEERS, Routes
from service.books.actors import FLOOR, Role
from service.books.format.documents import Document
from service.books.table.kinds.movements import Movement, MovementType, RecordMovement
from service.books.table.kinds.shifts import Closer, CloseShift, Count, CountBox, Opener, OpenShift
from service.reports.tables import shifts

routes = Routes("Shifts", "Openers, closers, counts, and the movements between them.")


class OpenerRequest(Happening):
    makes = OpenShift
    name = fields.identifier()
    opener = fields.chips("The tray, as a total or by denomination.", required=True)
    gaming_day = fields.day("The day that the shift is reported on: that of `at`, or the one before or after.")


class MovementRequest(Happening):
    makes = RecordMovement
    type = fields.choice(MovementType, required=True)
    amount = fields.chips(required=True)
    patron = fields.identifier("Required for a marker and its repayment or transfer.")
    seat = fields.seat()
    reason = fields.free_text()
    dealer = fields.identifier()


class CloserRequest(Happening):
    closer = fields.chips("The tray, as a total or by denomination.", required=True)


class CountRequest(Happening):
    cash = fields.chips("The cash in the drop box.", required=True)
    cagnotte = fields.chips("The cagnotte's box, at a player-banked table.")


class _ShiftFilters(Days):
    uncounted = fields.truth("Only the shifts whose count is still to enter, or only the others.")


class TableShiftFilters(_ShiftFilters, ByNumber):
    pass


class PropertyShiftFilters(_ShiftFilters, Paged):
    cursor = cursor(tuple[str, int])


_SUMMARY = merged(fields_of(shifts.ShiftHeading), row_of(shifts.SHIFT_FIGURES))
_SHIFTS = page_of(named("ShiftSummary", _SUMMARY))
_SHIFT = named("ShiftReport", merged(_SUMMARY, fields_of(shifts.Reconciliation)))
_OPENER = {"name": "swing", "opener": {"1000": 90, "100": 100}}
_BUY_IN = {"type": "buy_in", "amount": "5000", "patron": "P1001"}


@recording(routes, "shifts", [Role.SUPERVISOR], OpenerRequest, entry_shape(Opener), _OPENER)
def open_shift(table: str, body: OpenShift) -> Response:
    """Open a shift"""
    return recorded(table, body)


@recording(routes, "movements", FLOOR, MovementRequest, entry_shape(Movement), _BUY_IN)
def record_movement(table: str, body: RecordMovement) -> Response:
    """Record a buy-in, fill, credit, marker or recovery

    All but a buy-in need a supervisor.
    """
    return recorded(table, body)


@recording(
    routes, "shifts/<number:shift>/close", [Role.SUPERVISOR], CloserRequest, entry_shape(Closer), {"closer": "94000"}
)
def close_shift(table: str, shift: int, body: dict[str, Any]) -> Response:
    """Close a shift"""
    return recorded(table, CloseShift(shift=shift, **body))


@recording(routes, "shifts/<number:shift>/count", [Role.FINANCE], CountRequest, entry_shape(Count), {"cash": "5000"})
def count_box(table: str, shift: int, body: dict[str, Any]) -> Response:
    """Enter the count of a closed shift's box"""
    return recorded(table, CountBox(shift=shift, **body))


def _only(query: dict[str, Any]) -> shifts.ShiftFilter:
    return shifts.ShiftFilter(**{name: query[name] for name in ("uncounted", "first", "last") if name in query})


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
