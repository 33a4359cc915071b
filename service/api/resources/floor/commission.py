"""Tabs."""

from typing import Any

from flask import Response

from service.api.access import database
from service.api.answers.shapes import page_of, shape
from service.api.recording import Happening, entry_shape, recorded, recording
from service.api.requests import fields
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.routing import JOURNAL_READERS, Routes
from service.books.actors import FLOOR
from service.books.format.documents import Document, to_document
from service.books.table.kinds.commission import Commission, SettleTab, TabAction
from service.books.table.tabs import Tab
from service.floor.state import tabs_page

routes = Routes("Commission", "Commission that patrons owe on tabs.")


class CommissionRequest(Happening):
    makes = SettleTab
    action = fields.choice(TabAction, required=True)
    patron = fields.identifier()
    seat = fields.seat()
    amount = fields.decimal("It defaults to the whole balance, but is required beside `at`.")
    reason = fields.free_text("Required to waive or write off.")
    dealer = fields.identifier()


_EXAMPLE = {"action": "collect", "patron": "P1001", "amount": "25"}


@recording(routes, "commission", FLOOR, CommissionRequest, entry_shape(Commission), _EXAMPLE)
def settle_tab(table: str, body: SettleTab) -> Response:
    """Collect, refund, waive or write off a tab

    The last two need a supervisor.
    """
    return recorded(table, body)


@routes.declare("GET", "/tables/<id:table>/commission", JOURNAL_READERS, page_of(shape(Tab)), query=ByNumber)
def get_tabs(table: str, query: dict[str, Any]) -> Document:
    """List the tabs that are not zero"""
    currency, tabs = tabs_page(database(), table, after_number(query), query["limit"])
    return listed(tabs, lambda tab: to_document(tab, currency))
