"""Searching hands and exceptions across tables."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from service.audit.scope import tables_in_scope
from service.books.actors import Actor
from service.books.documents import Document, canonical
from service.books.flags import Flag
from service.floor.entries import shown
from service.games.punto import Outcome
from service.store.database import Database
from service.store.pages import Page, page

Position = tuple[date, datetime, str, int]
"""An entry's gaming day, time, table and `seq`: the order of every search."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    """`first` and `last` are gaming days. `min_amount` is met by one wager: the patron's, if one is named."""

    kind: str | None = None
    flagged: bool = False
    property: str | None = None
    table: str | None = None
    shoe: int | None = None
    shift: int | None = None
    patron: str | None = None
    dealer: str | None = None
    outcome: Outcome | None = None
    flag: Flag | None = None
    min_amount: Decimal | None = None
    first: date = date.min
    last: date = date.max
    descending: bool = False


def find_entries(
    database: Database, actor: Actor, search: Search, after: Position | None, limit: int
) -> Page[Document]:
    day, at, table, seq = after or (None,) * 4
    with database.session() as session:
        scope = tables_in_scope(session, actor, search.property, search.table)
        least = None
        if search.min_amount is not None:
            least = canonical({name: search.min_amount.scaleb(each.currency.digits) for name, each in scope.items()})
        rows = session.rows(
            "search_entries",
            table=search.table,
            tables=list(scope),
            kind=search.kind,
            flagged=search.flagged or search.flag is not None,
            flag=search.flag and search.flag.value,
            shoe=search.shoe,
            shift=search.shift,
            dealer=search.dealer,
            outcome=search.outcome and search.outcome.value,
            patron=search.patron,
            least=least,
            first=search.first,
            last=search.last,
            descending=search.descending,
            day=day,
            at=at,
            of=table,
            seq=seq,
            limit=limit + 1,
        )
    found = page(sorted(rows, reverse=search.descending), limit, lambda row: tuple(row[:4]))
    return Page([shown(row.text, row.voided_by) for row in found.items], found.next)
