"""Shoes."""

from typing import Any

from service.api.access import database
from service.api.answers.shapes import array, merged, named, page_of, record, row_of, shape
from service.api.recording import ANY_ENTRY
from service.api.requests import fields
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.requests.schemas import Filters
from service.api.routing import JOURNAL_READERS, Routes
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.games.banked.hands import Tableau
from service.games.roads import Roads
from service.reports.figures import PLAY_FIGURES
from service.reports.tables.shoes import COLUMNS, list_shoes, read_shoe, shoe_roads

routes = Routes("Shoes", "Shuffles, and what each shoe dealt.")

_SHOE = merged(row_of(COLUMNS), record({"figures": named("PlayFigures", row_of(PLAY_FIGURES))}))


class RoadFilters(Filters):
    tableau = fields.choice(Tableau, "In banque, `right` (the default) or `left`.")


@routes.declare("GET", "/tables/<id:table>/shoes", JOURNAL_READERS, page_of(_SHOE), query=ByNumber)
def get_shoes(table: str, query: dict[str, Any]) -> Document:
    """List a table's shoes"""
    return listed(list_shoes(database(), table, after_number(query), query["limit"]))


@routes.declare(
    "GET", "/tables/<id:table>/shoes/<number:shoe>", JOURNAL_READERS, merged(_SHOE, record({"hands": array(ANY_ENTRY)}))
)
def get_shoe(table: str, shoe: int) -> Document:
    """Read a shoe's figures and hands

    Voided hands are left out, and replacements stand in their place.
    """
    return read_shoe(database(), table, shoe)


@routes.declare(
    "GET",
    "/tables/<id:table>/shoes/<number:shoe>/roads",
    (*JOURNAL_READERS, Role.DISPLAY),
    shape(Roads),
    query=RoadFilters,
)
def get_roads(table: str, shoe: int, query: dict[str, Any]) -> Document:
    """Read a shoe's five roads

    Each is a list of cells to draw. Voided hands are left out, and replacements stand in their place.
    """
    return to_document(shoe_roads(database(), table, shoe, query.get("tableau")))
