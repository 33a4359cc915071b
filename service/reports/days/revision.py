"""A day's report as it is stored: immutable, numbered from 1, and tied to the journal entries that it covers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime

import msgspec

from service.books.figures import Additive
from service.books.format.documents import Document, canonical, from_document, timestamp, to_document
from service.books.format.versions import FORMAT, require_known
from service.games.rules import Game
from service.money import Amount, Currency
from service.reports.days.tally import TableDay
from service.reports.figures import Figures


@dataclass(frozen=True, slots=True)
class TablePart:
    """One table's part of a day, as of its entry `seq`. `books` is None when it had nothing to report."""

    table: str
    game: Game
    currency: Currency
    seq: int
    hash: str
    books: TableDay | None


@dataclass(frozen=True, slots=True)
class Posted(Additive):
    debit: Amount = 0
    credit: Amount = 0


@dataclass(frozen=True, slots=True)
class CagePart:
    """One cage's part of a day, as of its entry `seq`. `books` has what was posted to each account, if anything."""

    table: str
    currency: Currency
    seq: int
    hash: str
    books: dict[str, Posted] | None


@dataclass(frozen=True, slots=True)
class Revision:
    property: str
    day: date
    revision: int
    built_at: datetime
    tables: tuple[TablePart, ...]
    cages: tuple[CagePart, ...] = ()

    def parts(self) -> tuple[TablePart | CagePart, ...]:
        return (*self.tables, *self.cages)

    def books(self) -> dict[str, object]:
        """All that it reports, without the entries as of which it does."""
        return {part.table: part.books for part in self.parts() if part.books}


@dataclass(frozen=True, slots=True)
class DayTotals:
    day: date
    revision: int
    totals: Mapping[Currency, Figures]


def books_of(tables: Iterable[TablePart]) -> dict[str, TableDay]:
    return {part.table: part.books for part in tables if part.books}


def totals_of(tables: Iterable[TablePart]) -> dict[Currency, Figures]:
    """A row for every currency that has a table, played or not."""
    parts: dict[Currency, list[Figures]] = defaultdict(list)
    for part in tables:
        parts[part.currency] += [part.books.figures.at(part.game)] if part.books else []
    return {currency: Figures.total(parts[currency]) for currency in sorted(parts, key=lambda each: each.code)}


def revision_text(revision: Revision) -> str:
    return canonical(
        {
            "format": FORMAT,
            "property": revision.property,
            "day": revision.day.isoformat(),
            "revision": revision.revision,
            "built_at": timestamp(revision.built_at),
            "tables": [to_document(part, part.currency) for part in revision.tables],
        }
        | ({"cages": [to_document(part, part.currency) for part in revision.cages]} if revision.cages else {})
    )


def parse_revision(text: str) -> Revision:
    document = msgspec.json.decode(text)
    require_known(document["format"], "this report")
    return Revision(
        document["property"],
        date.fromisoformat(document["day"]),
        document["revision"],
        datetime.fromisoformat(document["built_at"]),
        tuple(from_document(table, TablePart, Currency(**table["currency"])) for table in document["tables"]),
        parse_cages(document.get("cages", ())),
    )


def parse_cages(documents: Iterable[Document]) -> tuple[CagePart, ...]:
    return tuple(from_document(cage, CagePart, Currency(**cage["currency"])) for cage in documents)


def totals_document(revision: Revision) -> list[Document]:
    return [
        {"currency": to_document(currency), "figures": to_document(figures, currency)}
        for currency, figures in totals_of(revision.tables).items()
    ]
