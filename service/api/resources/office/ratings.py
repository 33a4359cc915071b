"""Ratings of patrons, and surveillance of their bets."""

from datetime import date
from typing import Any

from service.api.access import actor, database
from service.api.answers.shapes import DAY, TEXT, array, nullable, record, shape
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.routing import OVERSEERS, Routes
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.patrons.ratings import Rating, rate_patron
from service.patrons.surveillance import Surveillance, survey
from service.searches.scope import tables_in_scope
from service.store.spellings import patron_ids

routes = Routes("Ratings", "How patrons play, and what comes of it.")

_RATINGS = record(
    {
        "patron": TEXT,
        "ids": array(TEXT),
        "property": nullable(TEXT),
        "from": nullable(DAY),
        "to": nullable(DAY),
        "totals": array(shape(Rating)),
    }
)


class RatingFilters(Days):
    property = fields.identifier()
    table = fields.identifier()


class SurveillanceFilters(RatingFilters):
    patron = fields.identifier("Examine only this patron.")


@routes.declare("GET", "/patrons/<patron:patron>/rating", OVERSEERS, _RATINGS, query=RatingFilters)
def get_rating(patron: str, query: dict[str, Any]) -> Document:
    """Rate a patron

    `totals` has a row for each currency that the patron played in. `from` and `to` are gaming days.
    `ids` are those that were gathered, the main one first.
    """
    with database().snapshot() as session:
        tables = tables_in_scope(session, actor(), query.get("property"), query.get("table"))
        ratings = rate_patron(session, tables, patron, *_days(query))
        ids = patron_ids(session, patron)
    totals = [to_document(rating, currency) for currency, rating in ratings.items()]
    asked = {"property": query.get("property"), "from": query.get("first"), "to": query.get("last")}
    return {"patron": patron, "ids": ids, **asked, "totals": totals}


@routes.declare("GET", "/surveillance", [Role.SUPERVISOR, Role.AUDITOR], shape(Surveillance), query=SurveillanceFilters)
def get_surveillance(query: dict[str, Any]) -> Document:
    """Find patrons who bet on the tie and the side bets just when those favour them

    The work is bounded. If `complete` is false, ask for one table, a shorter period or one patron.
    """
    with database().snapshot() as session:
        tables = tables_in_scope(session, actor(), query.get("property"), query.get("table"))
        return to_document(survey(session, tables, query.get("patron"), *_days(query)))


def _days(query: dict[str, Any]) -> tuple[date, date]:
    return query.get("first", date.min), query.get("last", date.max)
