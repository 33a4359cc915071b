"""Exact odds: of a fresh shoe, and of what is left in one."""

from typing import Any

from service.api.access import database
from service.api.answers.shapes import shape
from service.api.requests import fields
from service.api.requests.schemas import Filters
from service.api.routing import ANYONE, Routes
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.games.shoe import MAX_DECKS, USUAL_DECKS, ShoeCards
from service.reports.tables.shoe_odds import ShoeOdds, ShownOdds, odds_left, usual_odds

routes = Routes("Odds", "Exact odds of punto banco.")


class OddsFilters(Filters):
    decks = fields.whole(most=MAX_DECKS, load_default=USUAL_DECKS)


@routes.declare("GET", "/odds", ANYONE, shape(ShownOdds), query=OddsFilters)
def get_odds(query: dict[str, Any]) -> Document:
    """Read the odds of a fresh shoe

    An edge is the house's expected win on one unit, at the bet's usual pay table.
    """
    return to_document(usual_odds(ShoeCards.fresh(query["decks"])))


@routes.declare("GET", "/tables/<id:table>/shoes/<number:shoe>/odds", [Role.SUPERVISOR, Role.AUDITOR], shape(ShoeOdds))
def get_shoe_odds(table: str, shoe: int) -> Document:
    """Read each offered bet's edge for what is left in a shoe

    The burn card and the cards of misdeals count as seen. It is not `exact` once a hand came without its cards.
    """
    return to_document(odds_left(database(), table, shoe))
