"""Searches across tables."""

from typing import Any

from service.api import fields
from service.api.access import actor, database
from service.api.days import Days
from service.api.paging import Paged, cursor, listed
from service.api.recording import ANY_ENTRY
from service.api.routing import JOURNAL_READERS, OVERSEERS, Routes
from service.api.shapes import named, page_of, row_of
from service.audit import commission_ledger, searches
from service.books.documents import Document
from service.books.flags import Flag
from service.games.punto import Outcome
from service.reports.sheets import row_document

routes = Routes("Searches", "Hands, exceptions and the commission ledger, across tables.")


class _Scope(Paged, Days):
    property = fields.identifier()
    table = fields.identifier()


class ExceptionFilters(_Scope):
    flag = fields.choice(Flag)
    descending = fields.truth("Latest first.")
    cursor = cursor(searches.Position)


class HandFilters(ExceptionFilters):
    shoe = fields.whole()
    shift = fields.whole()
    patron = fields.identifier()
    dealer = fields.identifier()
    outcome = fields.choice(Outcome)
    min_amount = fields.decimal("Some wager is at least this: one of the patron's, if one is named.")


class LedgerFilters(_Scope):
    patron = fields.identifier()
    seat = fields.seat()
    cursor = cursor(commission_ledger.Position)


def _found(query: dict[str, Any], **fixed: Any) -> Document:
    after, limit = query.pop("cursor", None), query.pop("limit")
    return listed(searches.find_entries(database(), actor(), searches.Search(**query, **fixed), after, limit))


@routes.declare("GET", "/hands", JOURNAL_READERS, page_of(ANY_ENTRY), query=HandFilters)
def get_hands(query: dict[str, Any]) -> Document:
    """Search hands

    They come in order of time, and `from` and `to` are gaming days. A voided hand has `voided_by`.
    """
    return _found(query, kind="hand")


@routes.declare("GET", "/exceptions", OVERSEERS, page_of(ANY_ENTRY), query=ExceptionFilters)
def get_exceptions(query: dict[str, Any]) -> Document:
    """Search the entries that have a flag"""
    return _found(query, flagged=True)


@routes.declare(
    "GET",
    "/commission",
    JOURNAL_READERS,
    page_of(named("TabLine", row_of(commission_ledger.COLUMNS))),
    query=LedgerFilters,
)
def get_commission_ledger(query: dict[str, Any]) -> Document:
    """Read the commission ledger

    Each line has its tab's running balance. `from` and `to` are booked days.
    """
    after, limit = query.pop("cursor", None), query.pop("limit")
    only = commission_ledger.LedgerFilter(**query)
    return listed(commission_ledger.ledger_lines(database(), actor(), only, after, limit), row_document)
