"""Searching hands and exceptions across tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from math import ceil

from service.books.actors import Actor
from service.books.book import Setup
from service.books.flags import Flag
from service.books.format.documents import Document, canonical
from service.floor.entries import as_reassigned, shown_with_corrections
from service.games.drawing import Outcome
from service.games.stakes import StakeType, unless_cash
from service.names import plain_id
from service.searches.at_issue import sums_at_issue
from service.searches.recorded import ANY_TIME, Recorded
from service.searches.scope import books_in_scope
from service.store.database import Database
from service.store.pages import Page, page
from service.store.spellings import patron_ids, spellings_of

Position = tuple[date, datetime, str, int]
"""An entry's gaming day, time, table and `seq`: the order of every search."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    """`first` and `last` are gaming days. One wager meets all of `patron`, `min_amount` and `stake_type`."""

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


def find_entries(
    database: Database, actor: Actor, search: Search, after: Position | None, limit: int
) -> Page[Document]:
    """Entries as the journal shows them, each with its table's `currency`. Exceptions have their sums at issue."""
    day, at, table, seq = after or (None,) * 4
    with database.session() as session:
        scope = books_in_scope(session, actor, search.property, search.table)
        patrons = patron_ids(session, search.patron) if search.patron else None
        rows = session.rows(
            _query_for(search),
            table=search.table,
            tables=list(scope),
            kind=search.kind,
            flagged=search.flagged or search.flag is not None,
            flag=search.flag and search.flag.value,
            shoe=search.shoe,
            shift=search.shift,
            round=search.round and plain_id(search.round),
            dealers=search.dealer and spellings_of(session, search.dealer),
            actors=search.actor and spellings_of(session, search.actor),
            outcome=search.outcome and search.outcome.value,
            patrons=patrons,
            stake_type=search.stake_type and search.stake_type.value,
            voided=search.voided,
            least=None if search.min_amount is None else _in_each_currency(search.min_amount, scope),
            first=search.first,
            last=search.last,
            **search.recorded.parameters(),
            descending=search.descending,
            day=day,
            at=at,
            of=table,
            seq=seq,
            limit=limit + 1,
        )
        found = page(sorted(rows, reverse=search.descending), limit, lambda row: tuple(row[:4]))
        texts = [(row.table_id, row.text) for row in found.items]
        sums = sums_at_issue(session, scope, texts, search.flag) if search.flagged else []
    entries = [
        as_reassigned(shown_with_corrections(row)) | {"currency": scope[row.table_id].currency.code}
        for row in found.items
    ]
    if search.flagged:
        entries = [entry | each for entry, each in zip(entries, sums, strict=True)]
    if search.own_wagers and patrons:
        entries = [entry | {"wagers": _wagers_of(patrons, entry)} for entry in entries]
    return Page(entries, found.next)


def _query_for(search: Search) -> str:
    """The one that walks the fewest rows."""
    if search.patron is not None:
        return "search_patron"
    if search.round is not None:
        return "search_round"
    return "search_stakes" if unless_cash(search.stake_type) else "search_entries"


def _wagers_of(ids: list[str], hand: Document) -> list[Document]:
    return [wager for wager in hand["wagers"] if wager["patron"] in ids]


def _in_each_currency(least: Decimal, scope: Mapping[str, Setup]) -> str:
    return canonical({table: ceil(Fraction(least) * 10**setup.currency.digits) for table, setup in scope.items()})
