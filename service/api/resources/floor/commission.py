"""Tabs."""

from typing import Any

from service.api.access import database
from service.api.answers.shapes import page_of, shape
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.routing import JOURNAL_READERS, Routes
from service.books.format.documents import Document, to_document
from service.books.table.tabs import Tab
from service.floor.state import tabs_page

routes = Routes("Commission", "Commission that patrons owe on tabs.")


@routes.declare("GET", "/tables/<id:table>/commission", JOURNAL_READERS, page_of(shape(Tab)), query=ByNumber)
def get_tabs(table: str, query: dict[str, Any]) -> Document:
    """List the tabs that are not zero"""
    currency, tabs = tabs_page(database(), table, after_number(query), query["limit"])
    return listed(tabs, lambda tab: to_document(tab, currency))
