"""Comparing a table's stored projections, both ways, with those that its journal gives."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, fields
from datetime import date
from itertools import pairwise
from operator import attrgetter, itemgetter
from typing import Any

import psycopg
from psycopg import sql
from psycopg.rows import tuple_row
from psycopg.types.numeric import NumericLoader

from service.audit.checks.faults import Check, Faults, difference, reason
from service.audit.checks.recount import CHUNK
from service.audit.checks.sums import Sums
from service.books.book import Book
from service.books.format.documents import to_document
from service.books.projections import FigureRow, Projection
from service.books.table.state import Table
from service.store.database import Session
from service.store.journal import flat
from service.store.queries import query

BY_ENTRY = tuple(field.name for field in fields(Projection))
"""The relations that have rows for each entry."""

PROJECTIONS = (*BY_ENTRY, "balances", "tabs", "timelines", "registers")
_BY_LINE = ("postings", "wagers", "counts", "moves")

FIRST_SEQ, LAST_SEQ = -(2**63), 2**63 - 1
_MOST_SPANS = 2**31

Row = Mapping[str, object]


def on_relation(name: str, relation: str) -> sql.Composed:
    """A named query that serves every projection alike."""
    return sql.SQL(query(name).decode()).format(relation=sql.Identifier(relation))


class StoredRows:
    def __init__(self, session: Session, table_id: str, faults: Faults) -> None:
        self._session, self._table, self._faults = session, table_id, faults

    def compare_entries(self, rows: Projection, first: int, last: int) -> None:
        """`rows` are all that the entries from `first` to `last` should have."""
        for relation in BY_ENTRY:
            expected = getattr(rows, relation)
            # The limit bounds the memory that planted rows can take, and leaves room to see them.
            limit = 2 * len(expected) + 1000
            statement = on_relation("lines_of_entries" if relation in _BY_LINE else "rows_of_entries", relation)
            found = self._read(statement, relation, first=first, last=last, limit=limit)
            if found is None:
                continue
            columns, stored = found
            try:
                derived = [(self._table, *values) for values in _values(expected, columns[1:])]
            except (AttributeError, KeyError):
                detail = f"{relation} cannot be compared, since it has a column that is not Pitbook's"
                self._faults.add(Check.PROJECTION, None, detail, relation)
                continue
            if stored != derived:
                key = ("seq", "line") if relation in _BY_LINE else ("seq",)
                self._tell(relation, key, _named(columns, stored), _named(columns, derived))

    def compare_state(self, book: Book, sums: Sums, first_shoe: int) -> None:
        """Of the shoes before `first_shoe`, the table holds none but its latest."""
        currency = book.setup.currency
        tabs = [asdict(tab) for tab in book.tabs.open()] if isinstance(book, Table) else []
        names = ("account", "booked_day", "debit", "credit")
        own = {
            "id": book.setup.table,
            "property": book.setup.property,
            "setup": to_document(book.setup),
            "head": to_document(book.head, currency),
        }
        self._compare("tables", (), [own])
        self._compare("tabs", ("patron", "seat"), tabs)
        self._compare("balances", names[:2], _named(names, [astuple(balance) for balance in sums.balances()]))
        records = [
            {"kind": kind, "name": name, "state": to_document(record, currency)}
            for kind, register in book.registers().items()
            for name, record in register.held().items()
        ]
        self._compare("registers", ("kind", "name"), records)
        for kind in book.timelines():
            self._compare_spans(book, kind, first_shoe if kind == "shoe" else 0)
        self._compare("properties", (), [asdict(book.setup.calendar)])

    def _compare_spans(self, book: Book, kind: str, first: int) -> None:
        """A run at a time, since a long journal has many shoes. The outer runs reach to any row that is planted."""
        timeline, currency = book.timelines()[kind], book.setup.currency
        edges = [first or -_MOST_SPANS, *range(first + CHUNK, timeline.count, CHUNK), _MOST_SPANS]
        for lowest, beyond in pairwise(edges):
            spans = [timeline[number] for number in range(max(lowest, 1), min(beyond, timeline.count + 1))]
            rows = [
                {"kind": kind, "number": span.number, "starts_at": span.starts_at, "state": to_document(span, currency)}
                for span in spans
            ]
            self._compare("timelines", ("kind", "number"), rows, kind=kind, lowest=lowest, highest=beyond - 1)

    def _compare(self, relation: str, key: Sequence[str], expected: Sequence[Row], **parameters: object) -> None:
        if found := self._read(query(f"stored_{relation}"), relation, **parameters):
            self._tell(relation, key, _named(*found), expected)

    def _read(
        self, statement: bytes | sql.Composed, relation: str, **parameters: Any
    ) -> tuple[list[str], list[tuple[Any, ...]]] | None:
        with self._session.connection.cursor(row_factory=tuple_row) as cursor:
            cursor.adapters.register_loader("numeric", NumericLoader)  # A tampered one need not be whole.
            cursor.execute(statement, {"table": self._table, **parameters}, prepare=False)
            try:
                return [column.name for column in cursor.description or ()], cursor.fetchall()
            except (psycopg.DataError, ValueError) as error:
                seq = max(parameters["first"], 1) if "first" in parameters else None
                detail = f"{relation} has{' here or soon after' if seq else ''} a value that is out of range"
                self._faults.add(Check.PROJECTION, seq, f"{detail}: {reason(error)}", relation)
                return None

    def _tell(self, relation: str, key: Sequence[str], stored: Sequence[Row], expected: Sequence[Row]) -> None:
        have, want = ({tuple(row[name] for name in key): row for row in rows} for rows in (stored, expected))
        # The owner may drop a primary key, and a doubled row then doubles its sums.
        copies = Counter(tuple(row[name] for name in key) for row in stored)
        for place in {**want, **have}:
            if place not in have:
                wrong = "is missing"
            elif place not in want:
                wrong = "should not be there"
            elif copies[place] > 1:
                wrong = f"is there {copies[place]} times"
            elif have[place] != want[place] and (differs := difference(have[place], want[place])):
                wrong = f"differs: {differs}"
            else:
                continue
            at = dict(zip(key, place, strict=True))
            seq: Any = at.pop("seq", None)
            which = ", ".join(f"{name} {value}" for name, value in at.items() if value is not None)
            detail = f"the row in {relation}{f' ({which})' if which else ''} {wrong}"
            self._faults.add(Check.PROJECTION, seq, detail, relation)


def marked_days(session: Session, property_id: str) -> set[date]:
    return {row.day for row in session.rows("stale_days", property=property_id, first=date.min, last=date.max)}


def _values(rows: Sequence[Any], columns: Sequence[str]) -> list[tuple[Any, ...]]:
    """Derived rows in the database's own order of columns, so that whole lists can be compared at once."""
    if rows and isinstance(rows[0], FigureRow):
        return list(map(itemgetter(*columns), map(flat, rows)))
    read = attrgetter(*columns)
    if "flags" in columns:  # An array is read as a list.
        return [tuple(list(value) if type(value) is tuple else value for value in read(row)) for row in rows]
    return list(map(read, rows))


def _named(columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> list[Row]:
    return [dict(zip(columns, row, strict=True)) for row in rows]
