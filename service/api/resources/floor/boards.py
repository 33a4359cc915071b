"""The players' boards."""

from typing import Any

from service.api.access import actor, database
from service.api.answers.shapes import page_of, shape
from service.api.requests.paging import ById, after_id, listed
from service.api.routing import JOURNAL_READERS, Routes
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.money import Currency
from service.reports.tables.board import Board, BoardListed, list_boards, read_board

routes = Routes("Boards", "What the players see: a table's limits and roads, and no patron, stake or win.")

_READERS = (*JOURNAL_READERS, Role.DISPLAY)


@routes.declare("GET", "/boards", _READERS, page_of(shape(BoardListed)), query=ById)
def get_boards(query: dict[str, Any]) -> Document:
    """List the tables whose boards the caller may show"""
    return listed(list_boards(database(), actor(), after_id(query), query["limit"]), to_document)


@routes.declare("GET", "/tables/<id:table>/board", _READERS, shape(Board))
def get_board(table: str) -> Document:
    """Read a table's limits, and the roads of its current shoe"""
    board = read_board(database(), table)
    return to_document(board, Currency(board.currency, board.digits))
