"""Cages, their patrons, markers and trips."""

from typing import Any

from flask import Response

from service.admin.tables import open_cage
from service.api.access import actor, database
from service.api.answers.downloads import MEDIA_TYPES
from service.api.answers.reports import FINALITY, Formatted, ledger_shape, report_answer
from service.api.answers.shapes import (
    DAY,
    MONEY,
    TEXT,
    fields_of,
    merged,
    named,
    nullable,
    page_of,
    record,
    row_of,
    shape,
)
from service.api.recording import BELOW, book_in
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.requests.paging import ById, Paged, after_id, cursor, listed
from service.api.requests.schemas import Fields, Filters, JsonSchema
from service.api.routing import Routes, View
from service.books.actors import CAGE_READERS, Role
from service.books.cage.kinds.movements import AllowedMovement, allowed_movements
from service.books.cage.state import Cage
from service.books.format.documents import Document, to_document
from service.floor.cages import CageState, cage_state, cage_states
from service.reports.cage import aging, patrons, shares, statement, trips

routes = Routes("Cage", "Patrons' front money, credit and trips.")

_CAGE = BELOW[Cage.sort]
_BALANCE_READERS = (*CAGE_READERS, Role.SUPERVISOR)
_BALANCES = record({"front_money": MONEY, "markers": MONEY})
_STATEMENT = merged(
    record({"patron": TEXT, "currency": TEXT, "from": nullable(DAY), "to": DAY}),
    record({"opening": _BALANCES, "closing": _BALANCES}),
    ledger_shape("StatementLine", statement.LINES),
)
_AGING = merged(
    record({"day": DAY, "currency": TEXT, "totals": row_of(aging.AGING_TOTALS.columns)}),
    ledger_shape("AgedMarkers", aging.AGING),
)
_SHARES = page_of(shape(shares.Share))
_TRIP = named("TripPaper", merged(fields_of(trips.TripFigures), FINALITY))


class CageRequest(Fields):
    currency = fields.identifier("An ISO 4217 code.", required=True, post_load=str.upper)
    opens_at = fields.moment("The tables' marker transfers arrive from then on. It defaults to now, and never changes.")


class AccountFilters(ById):
    q = fields.identifier("A part of the patron's id, in any case and spacing.")


class TripShareFilters(Paged):
    cursor = cursor(shares.Position)
    figure = fields.choice(shares.TripFigure, load_default=shares.TripFigure.TURNOVER)


class PatronShareFilters(TripShareFilters):
    figure = fields.choice(shares.PatronBalance, load_default=shares.PatronBalance.FRONT_MONEY)


class MarkerShareFilters(TripShareFilters):
    figure = fields.choice(shares.MarkerAge, load_default=shares.MarkerAge.TOTAL)
    patron = fields.identifier("Without it, all patrons.")
    day = fields.day("The booked day at whose end. It defaults to today.")


class TripFilters(ById):
    status = fields.choice(trips.TripStatus)
    patron = fields.identifier()


class PaperFilters(Formatted):
    section = fields.identifier("The one section that a CSV holds. It defaults to the first.")


class StatementFilters(PaperFilters, Days):
    pass


class AgingFilters(PaperFilters):
    day = fields.day("The booked day at whose end. It defaults to today.")


def _paper(rule: str, answer: JsonSchema, query: type[Filters]) -> View:
    return routes.declare("GET", f"{_CAGE}/{rule}", CAGE_READERS, answer, query=query, media_types=MEDIA_TYPES.values())


@routes.declare(
    "POST",
    "/properties/<id:property>/cages",
    [Role.ADMIN],
    shape(CageState),
    status=201,
    body=CageRequest,
    example={"currency": "HKD", "opens_at": "2026-06-01T06:00:00+08:00"},
)
def add_cage(property: str, body: dict[str, Any]) -> Document:
    """Open a property's cage for one currency"""
    name = open_cage(database(), actor(), property, body["currency"], body.get("opens_at"))
    return to_document(cage_state(database(), name))


@routes.declare("GET", "/properties/<id:property>/cages", (*_BALANCE_READERS, Role.ADMIN), page_of(shape(CageState)))
def get_cages(property: str) -> Document:
    """List a property's cages"""
    return {"items": list(map(to_document, cage_states(database(), property))), "next": None}


@routes.declare("GET", _CAGE, (*_BALANCE_READERS, Role.ADMIN), shape(CageState))
def get_cage(**path: str) -> Document:
    """Read when a cage opened, and where its journal stands"""
    return to_document(cage_state(database(), book_in(path)))


@routes.declare("GET", "/cage-movement-types", CAGE_READERS, page_of(shape(AllowedMovement)))
def get_cage_movement_types() -> Document:
    """List the types of movement, with the tenders that each may have and the roles that may record it"""
    return {"items": list(map(to_document, allowed_movements())), "next": None}


@routes.declare(
    "GET", f"{_CAGE}/patrons", _BALANCE_READERS, page_of(shape(patrons.PatronAccount)), query=AccountFilters
)
def get_patron_accounts(query: dict[str, Any], **path: str) -> Document:
    """List patrons' balances"""
    return listed(patrons.patron_accounts(database(), book_in(path), after_id(query), query["limit"], query.get("q")))


@routes.declare("GET", f"{_CAGE}/patrons/<patron:patron>", _BALANCE_READERS, shape(patrons.PatronAccount))
def get_patron_account(patron: str, **path: str) -> Document:
    """Read a patron's front money, markers and credit"""
    return patrons.patron_account(database(), book_in(path), patron)


@routes.declare("GET", f"{_CAGE}/patrons/<patron:patron>/entries", CAGE_READERS, _SHARES, query=PatronShareFilters)
def get_patron_entries(patron: str, query: dict[str, Any], **path: str) -> Document:
    """List the entries behind one of a patron's balances, in order of time, with what each adds to it"""
    asked = query["figure"], query.get("cursor"), query["limit"]
    return listed(shares.patron_shares(database(), book_in(path), patron, *asked))


@_paper("patrons/<patron:patron>/statement", _STATEMENT, StatementFilters)
def get_cage_statement(patron: str, query: dict[str, Any], **path: str) -> Document | Response:
    """Read a patron's statement

    `from` and `to` are booked days. They default to the first and to today.
    """
    paper = statement.statement(database(), book_in(path), patron, query.get("first"), query.get("last"))
    return report_answer(paper, query, f"statement-{patron}")


@_paper("markers", _AGING, AgingFilters)
def get_marker_aging(query: dict[str, Any], **path: str) -> Document | Response:
    """Read each patron's markers by age"""
    paper = aging.aging(database(), book_in(path), query.get("day"))
    return report_answer(paper, query, f"markers-{paper.heading.period}")


@routes.declare("GET", f"{_CAGE}/markers/entries", CAGE_READERS, _SHARES, query=MarkerShareFilters)
def get_marker_entries(query: dict[str, Any], **path: str) -> Document:
    """List the markers behind an amount of the markers by age, in order of time, with what is still owed of each"""
    aged = shares.AgedMarkers(query["figure"], query.get("patron"), query.get("day"))
    return listed(shares.marker_shares(database(), book_in(path), aged, query.get("cursor"), query["limit"]))


@routes.declare("GET", f"{_CAGE}/trips", CAGE_READERS, page_of(shape(trips.TripFigures)), query=TripFilters)
def get_trips(query: dict[str, Any], **path: str) -> Document:
    """List trips, with their figures as they stand"""
    asked = after_id(query), query["limit"], query.get("status"), query.get("patron")
    return listed(trips.list_trips(database(), book_in(path), *asked))


@_paper("trips/<id:trip>", _TRIP, PaperFilters)
def get_trip(trip: str, query: dict[str, Any], **path: str) -> Document | Response:
    """Read a trip's figures as they stand, and what has been paid"""
    return report_answer(trips.trip_paper(database(), book_in(path), trip), query, f"trip-{trip}")


@routes.declare("GET", f"{_CAGE}/trips/<id:trip>/entries", CAGE_READERS, _SHARES, query=TripShareFilters)
def get_trip_entries(trip: str, query: dict[str, Any], **path: str) -> Document:
    """List the entries behind one of a trip's figures, in order of time, with what each adds to it"""
    asked = query["figure"], query.get("cursor"), query["limit"]
    return listed(shares.trip_shares(database(), book_in(path), trip, *asked))
