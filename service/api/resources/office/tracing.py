"""The entries behind a figure."""

from dataclasses import fields as fields_in
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from flask import Response

from service.api.access import actor, database
from service.api.answers.downloads import download
from service.api.answers.shapes import DAY, MONEY, merged, named, nullable, page_of, record
from service.api.recording import ANY_ENTRY
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.requests.paging import Paged, cursor, listed
from service.api.routing import FINANCE_AND_AUDIT, OVERSEERS, Routes, View
from service.books.accounts import Account
from service.books.format.documents import Document
from service.games.bets import Bet
from service.games.rules import Game
from service.reports.forms.csv_file import csv_chunks
from service.reports.forms.rendering import Format
from service.reports.ledgers.cash import Aliases
from service.reports.sheets import Sheet, plain
from service.reports.tracing import shares
from service.reports.tracing.accounts import LedgerSide, Postings, trace_account
from service.reports.tracing.cash import CashFigure, PatronDay, trace_cash
from service.reports.tracing.days import Reading, ToDate
from service.reports.tracing.figures import Question, TracedFigure, trace_figure
from service.reports.tracing.places import Place
from service.reports.tracing.sums import THEORETICAL, Part

T = TypeVar("T", Place, Reading, Part, Postings, PatronDay)

routes = Routes("Tracing", "From a figure of a report or a ledger down to the entries that it adds up.")

_SHARE = named("EntryShare", record({"day": DAY, "share": MONEY, "entry": ANY_ENTRY}))
_SHARES = named("EntryShares", merged(page_of(_SHARE), record({"total": nullable(MONEY)})))


class _SharesFormat(StrEnum):
    JSON = "json"
    CSV = "csv"


class _SharesFilters(Paged):
    currency = fields.identifier("An ISO 4217 code.", required=True, post_load=str.upper)
    as_of = fields.moment("A past moment, such as a report's `Pitbook-As-Of`. The figure is as it was then.")
    format = fields.choice(_SharesFormat, "A CSV has every entry.", load_default=_SharesFormat.JSON)
    cursor = cursor(shares.Cursor)


class _PlaceFilters(_SharesFilters):
    table = fields.book("A table, or a cage.")
    game = fields.choice(Game)
    pit = fields.identifier()
    no_pit = fields.truth("Only the books that stood in no pit.")


class FigureFilters(_PlaceFilters):
    period = fields.identifier("A day, month, quarter or year: 2026-07-04, 2026-07, 2026-Q3 or 2026.", required=True)
    figure = fields.choice(TracedFigure, required=True)
    revision = fields.whole("Of a day. It defaults to the latest.")
    to_date = fields.choice(ToDate, "Of a day: with the earlier days of its month or fiscal year.")
    shift = fields.whole("It needs `table`.")
    no_shift = fields.truth("Only what lies outside any shift.")
    prior_period = fields.truth("Only what corrects locked days, or only the rest.")
    bet = fields.choice(Bet)
    patron = fields.identifier()


class AccountFilters(_PlaceFilters, Days):
    account = fields.choice(Account, required=True)
    side = fields.choice(LedgerSide, "Only that side, as positive amounts. Without it, debits less credits.")
    patron = fields.identifier("Only this patron's part of the account.")


class CashShareFilters(_SharesFilters):
    day = fields.day("The gaming day.", required=True)
    patron = fields.identifier("As the report names them.", required=True)
    figure = fields.choice(CashFigure, load_default=CashFigure.CASH_IN)
    booked_by = fields.day("The report's `to`, unless it was asked for with `late`.")
    aliases = fields.choice(Aliases, "As for the report.")


class TheoreticalFilters(_SharesFilters):
    property = fields.identifier(required=True)
    day = fields.day("The pit's `gaming_day`.", required=True)
    table = fields.identifier()


def _traced(rule: str, query: type[_SharesFilters]) -> View:
    rule = f"/properties/<id:property>/{rule}"
    return routes.declare("GET", rule, FINANCE_AND_AUDIT, _SHARES, query=query, media_types=["text/csv"])


def _made(cls: type[T], query: dict[str, Any]) -> T:
    return cls(**{each.name: query[each.name] for each in fields_in(cls) if each.name in query})


def _answer(tracer: shares.Tracer, query: dict[str, Any], name: str) -> Document | Response:
    as_of = query.get("as_of")
    if query["format"] is _SharesFormat.CSV:
        rows = (each.row(query["currency"]) for each in shares.every_entry(database(), tracer, as_of))
        return download(csv_chunks(Sheet(name, name, shares.COLUMNS, rows)), name, Format.CSV)
    found, total = shares.entries_page(database(), tracer, as_of, query.get("cursor"), query["limit"])
    return listed(found, shares.Behind.document) | {"total": plain(total)}


@_traced("reports/entries", FigureFilters)
def get_report_entries(property: str, query: dict[str, Any]) -> Document | Response:
    """List the entries behind a report's figure

    Each has its `share`, and the shares of all the pages add up to the first page's `total`, which is the figure.
    They are the entries that the report covers, so a locked period or an old revision leaves out later ones.
    """
    asked = Question(property, query["figure"].value, _made(Reading, query), _made(Place, query), _made(Part, query))
    return _answer(partial(trace_figure, asked), query, f"{property}-{asked.reading.period}-{asked.figure}")


@_traced("ledger-entries", AccountFilters)
def get_ledger_entries(property: str, query: dict[str, Any]) -> Document | Response:
    """List the entries behind an amount of the trial balance or the general ledger

    `from` and `to` are booked days. The shares of all the pages add up to the first page's `total`.
    """
    tracer = partial(trace_account, property, _made(Postings, query), _made(Place, query))
    return _answer(tracer, query, f"{property}-{query['account']}")


@_traced("cash-in/entries", CashShareFilters)
def get_cash_entries(property: str, query: dict[str, Any]) -> Document | Response:
    """List the entries behind an amount of the cash report

    The shares of all the pages add up to the first page's `total`.
    """
    tracer = partial(trace_cash, property, _made(PatronDay, query), _made(Place, query))
    return _answer(tracer, query, f"{property}-{query['day']}-{query['figure']}")


@routes.declare("GET", "/pit/theoretical-win", OVERSEERS, _SHARES, query=TheoreticalFilters, media_types=["text/csv"])
def get_pit_theoretical_win(query: dict[str, Any]) -> Document | Response:
    """List the entries behind the pit's theoretical win

    The shares of all the pages add up to the first page's `total`. A limited key gets only its own tables'.
    """
    if "table" in query:
        actor().require_table(query["table"])
    place = Place(query["currency"], query.get("table"), only=actor().tables)
    asked = Question(query["property"], THEORETICAL, Reading(str(query["day"])), place, Part())
    return _answer(partial(trace_figure, asked), query, f"{asked.property}-{query['day']}-{THEORETICAL}")
