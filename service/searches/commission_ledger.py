"""The commission ledger: every change to a tab, with the tab's running balance."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from service.books.actors import Actor
from service.money import Currency
from service.reports.sheets import CellType, Column, Row, text
from service.searches.recorded import ANY_TIME, Recorded
from service.searches.scope import tables_in_scope
from service.store.database import Database
from service.store.pages import Page, page
from service.store.spellings import patron_ids

Position = tuple[str, int, int]
"""A line's table, its entry's `seq`, and its place in that entry."""

COLUMNS = (
    text("table"),
    Column("seq", "Entry", CellType.COUNT),
    Column("at", "At", CellType.TIME),
    Column("gaming_day", "Gaming day", CellType.DAY),
    Column("booked_day", "Booked day", CellType.DAY),
    text("kind"),
    text("action"),
    text("actor"),
    text("patron"),
    Column("seat", "Seat", CellType.COUNT),
    text("currency"),
    Column("amount", "Amount", CellType.MONEY),
    Column("balance", "Balance", CellType.MONEY),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class LedgerFilter:
    """`first` and `last` are booked days. `seat` finds the tab of a seat, which names no patron."""

    property: str | None = None
    table: str | None = None
    patron: str | None = None
    seat: int | None = None
    first: date = date.min
    last: date = date.max
    recorded: Recorded = ANY_TIME


def ledger_lines(database: Database, actor: Actor, only: LedgerFilter, after: Position | None, limit: int) -> Page[Row]:
    """Lines in each table's journal order. `amount` is positive when the patron comes to owe more."""
    rows: list[Any] = []
    with database.session() as session:
        scope = tables_in_scope(session, actor, only.property, only.table)
        patrons = only.patron and patron_ids(session, only.patron)
        for tables, (table, seq, line), through in _stretches(list(scope), only.recorded, after or ("", 0, 0)):
            rows += session.rows(
                "commission_ledger",
                tables=tables,
                patrons=patrons,
                seat=only.seat,
                first=only.first,
                last=only.last,
                of=table,
                seq=seq,
                line=line,
                through=through,
                limit=limit + 1 - len(rows),
            )
            if len(rows) > limit:
                break
    found = page(rows, limit, lambda row: (row.table_id, row.seq, row.line))
    return Page([_line(row, scope[row.table_id].currency) for row in found.items], found.next)


def _stretches(tables: list[str], recorded: Recorded, after: Position) -> list[tuple[list[str], Position, int | None]]:
    """What to read, in order: some tables, from after a line and up to an entry."""
    if recorded.seqs is None:
        return [(tables, after, None)]
    ahead = sorted(table for table in recorded.seqs if table >= after[0])
    return [([table], max(after, (table, recorded.seqs[table][0], -1)), recorded.seqs[table][-1]) for table in ahead]


def _line(row: Any, currency: Currency) -> Row:
    return {
        "table": row.table_id,
        "seq": row.seq,
        "at": row.at,
        "gaming_day": row.gaming_day,
        "booked_day": row.booked_day,
        "kind": row.kind,
        "action": row.kind if row.kind in ("void", "reassignment") else row.action or "charge",
        "actor": row.actor,
        "patron": row.patron,
        "seat": row.seat,
        "currency": currency.code,
        "amount": currency.major(row.amount),
        "balance": currency.major(row.balance),
    }
