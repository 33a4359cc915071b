"""Searches across tables, as pages of JSON or as one streamed CSV."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from flask import Response
from marshmallow import ValidationError, validates_schema

from service.api.access import actor, database
from service.api.answers.downloads import download
from service.api.answers.shapes import array, merged, named, page_of, record, row_of
from service.api.recording import FOUND_ENTRY
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.requests.paging import Paged, cursor, listed
from service.api.requests.schemas import JsonSchema
from service.api.routing import JOURNAL_READERS, OVERSEERS, Routes, View
from service.books.actors import Role
from service.books.flags import Flag
from service.books.format.documents import Document
from service.games.drawing import Outcome
from service.games.stakes import StakeType
from service.reports.forms.csv_file import csv_chunks
from service.reports.forms.rendering import Format
from service.reports.sheets import Column, Row, Sheet, row_document
from service.searches import commission_ledger, statement, summary
from service.searches import entries as searches
from service.searches import rows as search_rows
from service.searches.recorded import recorded_between
from service.store.pages import MAX_LIMIT, Page, every_item

T = TypeVar("T")

routes = Routes("Searches", "Hands, exceptions, the commission ledger and patrons' statements, across tables.")

_FOUND = page_of(FOUND_ENTRY)
_LEDGER = page_of(named("CommissionLine", row_of(commission_ledger.COLUMNS)))
_STATEMENT = merged(page_of(row_of(statement.COLUMNS)), record({"totals": array(row_of(statement.TOTAL_COLUMNS))}))
_RECORDED = ("recorded_from", "recorded_to")


class _Form(StrEnum):
    JSON = "json"
    CSV = "csv"


class _Grouping(StrEnum):
    DEALER = "dealer"
    ACTOR = "actor"


class _Scope(Days):
    property = fields.identifier()
    table = fields.identifier()
    format = fields.choice(_Form, "A CSV has every match, whatever `limit` is.", load_default=_Form.JSON)
    recorded_from = fields.moment("Only what was recorded at this moment or later.")
    recorded_to = fields.moment("Only what was recorded at this moment or earlier.")

    @validates_schema
    def _recorded_in_order(self, data: dict[str, Any], **_: object) -> None:
        if {"recorded_from", "recorded_to"} <= data.keys() and data["recorded_from"] > data["recorded_to"]:
            raise ValidationError("`recorded_to` cannot be before `recorded_from`.", "recorded_to")


class ExceptionFilters(_Scope, Paged):
    flag = fields.choice(Flag)
    dealer = fields.identifier()
    actor = fields.identifier()
    round = fields.identifier("Only this round, what ended it, and the voids of either.")
    voided = fields.truth("Only those that were voided, or only those that stand.")
    descending = fields.truth("Latest first.")
    cursor = cursor(searches.Position)


class HandFilters(ExceptionFilters):
    shoe = fields.whole()
    shift = fields.whole()
    patron = fields.identifier()
    outcome = fields.choice(Outcome)
    min_amount = fields.decimal("Some wager is at least this: one of the patron's, if one is named.")
    stake_type = fields.choice(StakeType, "Some wager is of this type, and meets `patron` and `min_amount` too.")
    own_wagers = fields.truth("Leave out the wagers of all but the `patron`.")

    @validates_schema
    def _of_a_patron(self, data: dict[str, Any], **_: object) -> None:
        if data.get("own_wagers") and "patron" not in data:
            raise ValidationError("Say whose wagers you want, with `patron`.", "own_wagers")


class TabLineFilters(_Scope, Paged):
    patron = fields.identifier()
    seat = fields.seat()
    cursor = cursor(commission_ledger.Position)


class PatronLineFilters(_Scope, Paged):
    cursor = cursor(statement.Position)


class SummaryFilters(_Scope):
    by = fields.choice(_Grouping, "Only one of the two groupings.")


def _search(rule: str, roles: tuple[Role, ...], answer: JsonSchema, query: type[_Scope]) -> View:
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


@_search("/hands", JOURNAL_READERS, _FOUND, HandFilters)
def get_hands(query: dict[str, Any]) -> Document | Response:
    """Search hands

    They come in order of time, and `from` and `to` are gaming days. A voided hand has `voided_by`.
    The CSV has a row for each wager. A hand comes with everyone's wagers, unless `own_wagers` is true.
    """
    find = partial(searches.find_entries, database(), actor(), searches.Search(**_filters(query), kind="hand"))
    if query["format"] is _Form.JSON:
        return listed(_page(query, find))
    return _csv("hands", search_rows.HAND_COLUMNS, chain.from_iterable(map(search_rows.hand_rows, _all(query, find))))


@_search("/exceptions", OVERSEERS, _FOUND, ExceptionFilters)
def get_exceptions(query: dict[str, Any]) -> Document | Response:
    """Search the entries that have a flag

    `at_issue_by_flag` has the sum that each flag is about. `at_issue` is that of `flag`, or else the largest.
    """
    find = partial(searches.find_entries, database(), actor(), searches.Search(**_filters(query), flagged=True))
    if query["format"] is _Form.JSON:
        return listed(_page(query, find))
    return _csv("exceptions", search_rows.EXCEPTION_COLUMNS, map(search_rows.exception_row, _all(query, find)))


@_search("/exceptions/summary", OVERSEERS, page_of(row_of(summary.COLUMNS)), SummaryFilters)
def get_exceptions_summary(query: dict[str, Any]) -> Document | Response:
    """Sum up voids, mispays and waivers, by dealer and by actor

    Each is in both groupings. A mispay or waiver that was voided is left out.
    """
    sheet = summary.corrections_summary(database(), actor(), **_filters(query))
    if query["format"] is _Form.JSON:
        return listed(Page(sheet.documents()))
    return _csv(sheet.name, sheet.columns, sheet.rows)


@_search("/commission", JOURNAL_READERS, _LEDGER, TabLineFilters)
def get_commission_ledger(query: dict[str, Any]) -> Document | Response:
    """Read the commission ledger

    Each line has its tab's running balance. `from` and `to` are booked days.
    """
    only = commission_ledger.LedgerFilter(**_filters(query))
    find = partial(commission_ledger.ledger_lines, database(), actor(), only)
    if query["format"] is _Form.JSON:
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
    if query["format"] is _Form.CSV:
        return _csv(f"statement-{patron}", statement.COLUMNS, _all(query, find))
    totals = statement.statement_totals(database(), actor(), only)
    return listed(_page(query, find), row_document) | {"totals": [row_document(row) for row in totals]}
