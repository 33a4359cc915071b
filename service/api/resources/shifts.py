"""Shifts, and the chips and cash that move in them."""

from typing import Any

from flask import Response

from service.api import fields
from service.api.recording import Happening, entry_shape, recorded, recording
from service.api.routing import Routes
from service.books.actors import FLOOR, Role
from service.books.kinds.movements import Movement, MovementType, RecordMovement
from service.books.kinds.shifts import Closer, CloseShift, Count, CountBox, Opener, OpenShift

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
