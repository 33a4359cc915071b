"""Searches across tables, as pages of JSON or as one streamed CSV."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from flask import Response

from service.api.access import actor, database
from service.api.answers.downloads import download
from service.api.answers.shapes import TEXT, WHOLE, array, merged, named, page_of, record, row_of
from service.api.recording import ADDED, FOUND_ENTRY
from service.api.requests.paging import listed
from service.api.requests.schemas import JsonSchema
from service.api.requests.searches import (
    EntryFilters,
    ExceptionFilters,
    HandFilters,
    PatronLineFilters,
    Scope,
    SummaryFilters,
    TabLineFilters,
    wants_csv,
)
from service.api.routing import JOURNAL_READERS, OVERSEERS, Routes, View
from service.books.actors import Role
from service.books.format.documents import Document
from service.reports.forms.csv_file import csv_chunks
from service.reports.forms.rendering import Format
from service.reports.sheets import Column, Row, Sheet, row_document
from service.searches import commission_ledger, statement, summary
from service.searches import entries as searches
from service.searches import rows as search_rows
from service.searches.recorded import recorded_between
from service.store.pages import MAX_LIMIT, Page, every_item

T = TypeVar("T")

routes = Routes("Searches", "Entries, hands, exceptions, the commission ledger and patrons' statements, across tables.")

_FOUND = page_of(FOUND_ENTRY)
_TOTAL = named("FigureTotal", record({"currency": TEXT, "entries": WHOLE, "adds": ADDED}))
_SUMMED = merged(_FOUND, record({}, {"totals": array(_TOTAL)}))
_LEDGER = page_of(named("CommissionLine", row_of(commission_ledger.COLUMNS)))
_STATEMENT = merged(page_of(row_of(statement.COLUMNS)), record({"totals": array(row_of(statement.TOTAL_COLUMNS))}))
_RECORDED = ("recorded_from", "recorded_to")


def _search(rule: str, roles: tuple[Role, ...], answer: JsonSchema, query: type[Scope]) -> View:
    return routes.declare("GET", rule, roles, answer, query=query, media_types=["text/csv"])


def _filters(query: dict[str, Any]) -> dict[str, Any]:
    """The time recorded is looked up here, once for all the pages of a CSV."""
    recorded = recorded_between(database(), actor(), *map(query.get, ("property", "table", *_RECORDED)))
    kept = {name: value for name, value in query.items() if name not in ("format", "cursor", "limit", *_RECORDED)}
    return kept | {"recorded": recorded}


def _page(query: dict[str, Any], find: Callable[[Any, int], Page[T]]) -> Page[T]:
    return find(query.get("cursor"), query["limit"])


def _all(query: dict[str, Any], find: Callable[[Any, int], Page[T]]) -> Iterable[T]:
    """The first page is read now, while a refusal can still be answered as one."""
    return every_item(find(query.get("cursor"), MAX_LIMIT), lambda after: find(after, MAX_LIMIT))


def _csv(name: str, columns: tuple[Column, ...], rows: Iterable[Row]) -> Response:
    return download(csv_chunks(Sheet(name, name, columns, rows)), name, Format.CSV)


@_search("/entries", OVERSEERS, _SUMMED, EntryFilters)
def get_all_entries(query: dict[str, Any]) -> Document | Response:
    """Search entries of any kind, at tables and cages

    They come in order of time, and `from` and `to` are gaming days. Those with a flag have their sums at issue.
    With `figure` or `account`, the first page has the `totals` of all pages.
    """
    search = searches.with_booked_days(database(), searches.Search(**_filters(query)))
    find = partial(searches.find_entries, database(), actor(), search)
    if wants_csv(query):
        return _csv("entries", search_rows.ENTRY_COLUMNS, map(search_rows.entry_row, _all(query, find)))
    summed = search.summed()
    if summed is None or query.get("cursor"):
        return listed(_page(query, find))
    first, totals = searches.sum_entries(database(), actor(), search, summed, query["limit"])
    return listed(first) | {"totals": totals}


@_search("/hands", JOURNAL_READERS, _FOUND, HandFilters)
def get_hands(query: dict[str, Any]) -> Document | Response:
    """Search hands

    They come in order of time, and `from` and `to` are gaming days. A voided hand has `voided_by`.
    The CSV has a row for each wager. A hand comes with everyone's wagers, unless `own_wagers` is true.
    """
    search = searches.Search(**_filters(query), kind="hand", bare=wants_csv(query))
    find = partial(searches.find_entries, database(), actor(), search)
    if not wants_csv(query):
        return listed(_page(query, find))
    return _csv("hands", search_rows.HAND_COLUMNS, chain.from_iterable(map(search_rows.hand_rows, _all(query, find))))


@_search("/exceptions", OVERSEERS, _FOUND, ExceptionFilters)
def get_exceptions(query: dict[str, Any]) -> Document | Response:
    """Search the entries that have a flag

    `at_issue_by_flag` has the sum that each flag is about. `at_issue` is that of `flag`, or else the largest.
    """
    find = partial(searches.find_entries, database(), actor(), searches.Search(**_filters(query), flagged=True))
    if not wants_csv(query):
        return listed(_page(query, find))
    return _csv("exceptions", search_rows.EXCEPTION_COLUMNS, map(search_rows.exception_row, _all(query, find)))


@_search("/exceptions/summary", OVERSEERS, page_of(row_of(summary.COLUMNS)), SummaryFilters)
def get_exceptions_summary(query: dict[str, Any]) -> Document | Response:
    """Sum up voids, mispays and waivers, by dealer and by actor

    Each is in both groupings. A mispay or waiver that was voided is left out.
    """
    sheet = summary.corrections_summary(database(), actor(), **_filters(query))
    if not wants_csv(query):
        return listed(Page(sheet.documents()))
    return _csv(sheet.name, sheet.columns, sheet.rows)


@_search("/commission", JOURNAL_READERS, _LEDGER, TabLineFilters)
def get_commission_ledger(query: dict[str, Any]) -> Document | Response:
    """Read the commission ledger

    Each line has its tab's running balance. `from` and `to` are booked days.
    """
    only = commission_ledger.LedgerFilter(**_filters(query))
    find = partial(commission_ledger.ledger_lines, database(), actor(), only)
    if not wants_csv(query):
        return listed(_page(query, find), row_document)
    return _csv("commission", commission_ledger.COLUMNS, _all(query, find))


@_search("/patrons/<patron:patron>/statement", OVERSEERS, _STATEMENT, PatronLineFilters)
def get_statement(patron: str, query: dict[str, Any]) -> Document | Response:
    """Read a patron's statement

    Wagers, settlements of their tab, buy-ins and markers, in order of time. `from` and `to` are gaming days.
    `totals` cover every page.
    """
    only = statement.StatementFilter(patron=patron, **_filters(query))
    find = partial(statement.statement_lines, database(), actor(), only)
    if wants_csv(query):
        return _csv(f"statement-{patron}", statement.COLUMNS, _all(query, find))
    totals = statement.statement_totals(database(), actor(), only)
    return listed(_page(query, find), row_document) | {"totals": [row_document(row) for row in totals]}
