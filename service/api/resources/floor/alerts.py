"""Alerts, and their thresholds."""

from decimal import Decimal
from typing import Any, ClassVar

from service.api.access import actor, database
from service.api.answers.shapes import nullable, page_of, shape
from service.api.requests import fields
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.requests.schemas import Fields, Parsed
from service.api.routing import OVERSEERS, Routes
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.events.alerts import stored, thresholds
from service.events.alerts.alert import Alert, AlertKind
from service.events.alerts.thresholds import RANGES, SETTERS, Thresholds

routes = Routes("Alerts", "What a supervisor should look at now.")

_THRESHOLDS = "/properties/<id:property>/alert-thresholds"
_READERS = (*OVERSEERS, Role.ADMIN)


class AlertFilters(ByNumber):
    property = fields.identifier()
    table = fields.identifier()
    kind = fields.choice(AlertKind)
    acknowledged = fields.truth("With false, only the open ones.")


class AcknowledgementRequest(Fields):
    note = fields.free_text("What was found or done.")


def _number(name: str) -> Parsed:
    about, least, most, may_be_off = RANGES[name]
    return fields.whole(about, least, most, allow_none=may_be_off)


def _read_sums(value: Any) -> dict[str, Decimal | None]:
    if not isinstance(value, dict) or not all(len(code) == 3 and code.isascii() and code.isalpha() for code in value):
        raise ValueError('Send sums by the code of their currency, like {"USD": "50000"}.')
    return {code: None if amount is None else fields.read_decimal(amount) for code, amount in value.items()}


class ThresholdsRequest(Fields):
    keeps_nulls: ClassVar[bool] = True
    ahead = Parsed(
        _read_sums,
        {"type": "object", "additionalProperties": nullable(fields.DECIMAL_SCHEMA)},
        "By currency, the net win in one gaming day that a patron must exceed.",
    )
    luck_odds = _number("luck_odds")
    tray_percent = _number("tray_percent")
    silent_minutes = _number("silent_minutes")
    mispay_odds = _number("mispay_odds")
    usual_mispay_one_in = _number("usual_mispay_one_in")


@routes.declare("GET", "/alerts", OVERSEERS, page_of(shape(Alert)), query=AlertFilters)
def get_alerts(query: dict[str, Any]) -> Document:
    """List alerts, the latest first

    A key that is limited to some tables gets those whose `tables` are all its own.
    """
    filters = {name: value for name, value in query.items() if name != "cursor"}
    return listed(stored.list_alerts(database(), actor(), before=after_number(query) or None, **filters), to_document)


@routes.declare("GET", "/alerts/<number:alert>", OVERSEERS, shape(Alert))
def get_alert(alert: int) -> Document:
    """Read an alert"""
    return to_document(stored.read_alert(database(), actor(), alert))


@routes.declare(
    "POST",
    "/alerts/<number:alert>/acknowledge",
    [Role.SUPERVISOR],
    shape(Alert),
    body=AcknowledgementRequest,
    example={"note": "Fill ordered"},
)
def acknowledge_alert(alert: int, body: dict[str, str]) -> Document:
    """Acknowledge an alert, in the key's name

    The first acknowledgement stands, and any later one is answered with it.
    """
    return to_document(stored.acknowledge(database(), actor(), alert, body.get("note")))


@routes.declare("GET", _THRESHOLDS, _READERS, shape(Thresholds))
def get_alert_thresholds(property: str) -> Document:
    """Read a property's thresholds for alerts

    `ahead` has the currency of each of its tables.
    """
    return to_document(thresholds.read_thresholds(database(), property))


@routes.declare(
    "PATCH",
    _THRESHOLDS,
    SETTERS,
    shape(Thresholds),
    body=ThresholdsRequest,
    example={"ahead": {"USD": "100000"}, "silent_minutes": 45},
)
def amend_alert_thresholds(property: str, body: dict[str, Any]) -> Document:
    """Change a property's thresholds for alerts

    What is left out stays as it is, and a null turns its alert off.
    """
    return to_document(thresholds.change_thresholds(database(), actor(), property, body))


@routes.declare("GET", f"{_THRESHOLDS}/versions", _READERS, page_of(shape(Thresholds)), query=ByNumber)
def get_alert_threshold_versions(property: str, query: dict[str, Any]) -> Document:
    """List every change of the thresholds, the latest first, with who made it and when"""
    found = thresholds.thresholds_history(database(), property, after_number(query) or None, query["limit"])
    return listed(found, to_document)
