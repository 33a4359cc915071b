"""A patron's statement: every wager, and all that was done to their tab or moved for them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from service.books.actors import Actor
from service.books.table.kinds.movements import MovementType
from service.books.table.tabs import TabAction
from service.games.stakes import nature
from service.money import Currency
from service.reports.sheets import CellType, Column, Row, text
from service.searches.recorded import ANY_TIME, Recorded
from service.searches.scope import tables_in_scope
from service.store.database import Database, Session
from service.store.pages import Page, page
from service.store.spellings import patron_ids

Position = tuple[date, datetime, str, int, int]

_AMOUNTS = ("amount", "commission", "net")
COLUMNS = (
    Column("at", "At", CellType.TIME),
    Column("gaming_day", "Gaming day", CellType.DAY),
    Column("booked_day", "Booked day", CellType.DAY),
    text("table"),
    Column("seq", "Entry", CellType.COUNT),
    text("type"),
    text("bet"),
    text("note"),
    text("currency"),
    *(Column(name, name.capitalize(), CellType.MONEY) for name in _AMOUNTS),
    text("stake_type"),
    text("patron"),
)
_SUMS = ("staked", "net", "commission", *TabAction, *MovementType, "promo_played")
TOTAL_COLUMNS = (text("currency"), *(Column(str(name), str(name), CellType.MONEY) for name in _SUMS))


@dataclass(frozen=True, slots=True, kw_only=True)
class StatementFilter:
    """`first` and `last` are gaming days."""

    patron: str
    property: str | None = None
    table: str | None = None
    first: date = date.min
    last: date = date.max
    recorded: Recorded = ANY_TIME


def statement_lines(
    database: Database, actor: Actor, only: StatementFilter, after: Position | None, limit: int
) -> Page[Row]:
    """Lines in order of time. A void's lines are its original's, negated."""
    day, at, table, seq, line = after or (None,) * 5
    with database.session() as session:
        currencies, within = _scope(session, actor, only)
        rows = session.rows("statement_lines", **within, day=day, at=at, of=table, seq=seq, line=line, limit=limit + 1)
    found = page(rows, limit, lambda row: (*row[:4], row.line + 1))
    return Page([_line(row, currencies[row.table_id]) for row in found.items], found.next)


def statement_totals(database: Database, actor: Actor, only: StatementFilter) -> list[Row]:
    """The sums of all pages, a row for each currency."""
    with database.session() as session:
        currencies, within = _scope(session, actor, only)
        rows = session.rows("statement_totals", **within)
    sums: dict[Currency, Counter[str]] = defaultdict(Counter)
    for row in rows:
        name = row.type if row.type != "wager" else "promo_played" if nature(row.stake_type).free else "staked"
        sums[currencies[row.table_id]].update({name: row.amount, "net": row.net, "commission": row.commission})
    return [
        {"currency": currency.code, **{str(name): currency.major(sums[currency][name]) for name in _SUMS}}
        for currency in sorted(sums, key=lambda each: each.code)
    ]


def _scope(session: Session, actor: Actor, only: StatementFilter) -> tuple[dict[str, Currency], dict[str, object]]:
    scope = tables_in_scope(session, actor, only.property, only.table)
    within = {
        "patrons": patron_ids(session, only.patron),
        "tables": list(scope),
        "first": only.first,
        "last": only.last,
    }
    return {table: setup.currency for table, setup in scope.items()}, within | only.recorded.parameters()


def _line(row: Any, currency: Currency) -> Row:
    amounts = {name: getattr(row, name) for name in _AMOUNTS}
    return {
        "at": row.at,
        "gaming_day": row.gaming_day,
        "booked_day": row.booked_day,
        "table": row.table_id,
        "seq": row.seq,
        "type": row.type,
        "bet": row.bet,
        "note": row.note,
        "currency": currency.code,
        **{name: None if amount is None else currency.major(amount) for name, amount in amounts.items()},
        "stake_type": row.stake_type,
        "patron": row.patron,
    }
