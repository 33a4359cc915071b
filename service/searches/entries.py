"""Searching entries across tables and cages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Any

from service.books.accounts import Account
from service.books.actors import Actor
from service.books.book import Setup
from service.books.flags import Flag
from service.books.format.documents import Document, canonical
from service.books.kinds.voids import Void
from service.books.table.kinds.hands import Hand
from service.books.table.state import TableSetup
from service.floor.entries import as_reassigned, shown_with_corrections
from service.games.drawing import Outcome
from service.games.stakes import StakeType, unless_cash
from service.names import plain_id
from service.searches.at_issue import sums_at_issue
from service.searches.recorded import ANY_TIME, Recorded
from service.searches.scope import books_in_scope
from service.searches.sums import Summed, SummedFigure, added_by_all, added_by_each, patrons_part
from service.store.books import read_setup
from service.store.database import Database, Session
from service.store.pages import Page, page
from service.store.spellings import patron_ids, spellings_of

Position = tuple[date, datetime, str, int]
"""An entry's gaming day, time, table and `seq`: the order of every search."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    """`first` and `last` are gaming days. One wager meets all of `patron`, `min_amount` and `stake_type`.

    With an `account`, the booked days, `patron` and `seat` are those of the postings to it.
    `bare` leaves out the sums that take the reading of each entry, for a download that has no place for them.
    """

    kind: str | None = None
    flagged: bool = False
    property: str | None = None
    table: str | None = None
    shoe: int | None = None
    shift: int | None = None
    round: str | None = None
    patron: str | None = None
    dealer: str | None = None
    actor: str | None = None
    outcome: Outcome | None = None
    flag: Flag | None = None
    voided: bool | None = None
    min_amount: Decimal | None = None
    stake_type: StakeType | None = None
    first: date = date.min
    last: date = date.max
    recorded: Recorded = ANY_TIME
    own_wagers: bool = False
    descending: bool = False
    currency: str | None = None
    booked_from: date = date.min
    booked_to: date = date.max
    has_dealer: bool | None = None
    house_banked: bool | None = None
    figure: SummedFigure | None = None
    account: Account | None = None
    seat: int | None = None
    bare: bool = False

    def summed(self) -> Summed | None:
        return self.figure or self.account


def with_booked_days(database: Database, search: Search) -> Search:
    """The same search, told which gaming days its booked days can hold, since no index goes by booked day."""
    if search.account or (search.booked_from, search.booked_to) == (date.min, date.max):
        return search
    with database.session() as session:
        rows = session.rows("gaming_days_of_booked", first=search.booked_from, last=search.booked_to)
    days = {row.day for row in rows}
    if search.recorded.days is not None:
        days &= set(search.recorded.days)
    return replace(search, recorded=replace(search.recorded, days=tuple(sorted(days))))


def find_entries(
    database: Database, actor: Actor, search: Search, after: Position | None, limit: int
) -> Page[Document]:
    """Entries as the journal shows them, each with its table's `currency`. Exceptions have their sums at issue."""
    with database.session() as session:
        return _page(session, _scope(session, actor, search), search, after, limit)


def sum_entries(
    database: Database, actor: Actor, search: Search, summed: Summed, limit: int
) -> tuple[Page[Document], list[Document]]:
    """The first page, and what all pages add to the search's figure or account, as of one moment."""
    with database.snapshot() as session:
        scope = _scope(session, actor, search)
        totals = added_by_all(session, scope, summed, _filters(session, scope, search))
        return _page(session, scope, search, None, limit), totals


def with_sums_at_issue(database: Database, exceptions: Sequence[Document]) -> list[Document]:
    """For a few that were found in some other way."""
    with database.session() as session:
        setups = {table: read_setup(session, table) for table in {each["table"] for each in exceptions}}
        texts = [
            (each["table"], session.row("journal_page", table=each["table"], after=each["seq"] - 1, limit=1).text)
            for each in exceptions
        ]
        sums = sums_at_issue(session, setups, texts, None)
    return [entry | each for entry, each in zip(exceptions, sums, strict=True)]


def _scope(session: Session, actor: Actor, search: Search) -> dict[str, Setup]:
    books = books_in_scope(session, actor, search.property, search.table)
    return {name: setup for name, setup in books.items() if _is_asked_for(setup, search)}


def _is_asked_for(setup: Setup, search: Search) -> bool:
    house_banked = setup.game.house_banked if isinstance(setup, TableSetup) else None
    return search.currency in (None, setup.currency.code) and search.house_banked in (None, house_banked)


def _filters(session: Session, scope: Mapping[str, Setup], search: Search) -> dict[str, Any]:
    return {
        "table": search.table,
        "tables": list(scope),
        "kind": search.kind,
        "flagged": search.flagged or search.flag is not None or search.kind == Void.kind,
        "flag": search.flag and search.flag.value,
        "shoe": search.shoe,
        "shift": search.shift,
        "round": search.round and plain_id(search.round),
        "dealers": search.dealer and spellings_of(session, search.dealer),
        "has_dealer": search.has_dealer,
        "actors": search.actor and spellings_of(session, search.actor),
        "outcome": search.outcome and search.outcome.value,
        "patrons": patron_ids(session, search.patron) if search.patron and not search.account else None,
        "holders": spellings_of(session, search.patron) if search.patron and search.account else None,
        "seat": search.seat,
        "account": search.account and search.account.value,
        "stake_type": search.stake_type and search.stake_type.value,
        "voided": search.voided,
        "least": None if search.min_amount is None else _in_each_currency(search.min_amount, scope),
        "first": search.first,
        "last": search.last,
        "booked_from": search.booked_from,
        "booked_to": search.booked_to,
        "figure": search.figure and search.figure.value,
        **search.recorded.parameters(),
    }


def _page(
    session: Session, scope: Mapping[str, Setup], search: Search, after: Position | None, limit: int
) -> Page[Document]:
    filters = _filters(session, scope, search)
    start = dict(zip(("day", "at", "of", "seq"), after or (None,) * 4, strict=True))
    rows = session.rows(_query_for(search), **filters, **start, descending=search.descending, limit=limit + 1)
    found = page(sorted(rows, reverse=search.descending), limit, lambda row: tuple(row[:4]))
    return Page(_shown(session, scope, search, filters, found.items), found.next)


def _shown(
    session: Session, scope: Mapping[str, Setup], search: Search, filters: Mapping[str, Any], rows: Sequence[Any]
) -> list[Document]:
    patrons = filters["patrons"]
    entries = [
        as_reassigned(shown_with_corrections(row)) | {"currency": scope[row.table_id].currency.code} for row in rows
    ]
    if patrons and search.own_wagers:
        _extend(entries, [{"wagers": _wagers_of(patrons, entry)} for entry in entries])
    if search.bare:
        return entries
    flagged = [(row.table_id, row.text) for entry, row in zip(entries, rows, strict=True) if entry["flags"]]
    _extend([entry for entry in entries if entry["flags"]], sums_at_issue(session, scope, flagged, search.flag))
    if summed := search.summed():
        _extend(entries, added_by_each(session, scope, summed, filters, rows))
    if patrons:
        _extend(entries, [patrons_part(patrons, scope[row.table_id], row) for row in rows])
    return entries


def _extend(entries: Sequence[Document], more: Sequence[Document]) -> None:
    for entry, each in zip(entries, more, strict=True):
        entry |= each


def _query_for(search: Search) -> str:
    """The one that walks the fewest rows."""
    if search.account:
        return "search_postings"
    if search.patron is not None:
        return "search_patron" if search.kind == Hand.kind else "search_patron_entries"
    if search.round is not None:
        return "search_round"
    return "search_stakes" if unless_cash(search.stake_type) else "search_entries"


def _wagers_of(ids: list[str], hand: Document) -> list[Document]:
    return [wager for wager in hand["wagers"] if wager["patron"] in ids]


def _in_each_currency(least: Decimal, scope: Mapping[str, Setup]) -> str:
    return canonical({table: ceil(Fraction(least) * 10**setup.currency.digits) for table, setup in scope.items()})
