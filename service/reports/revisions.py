"""A day's report as it is stored: immutable, numbered from 1, and tied to the journal entries that it covers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime

import msgspec

from service.books.documents import Document, canonical, from_document, timestamp, to_document
from service.games.rules import Game
from service.money import Currency
from service.reports.figures import Figures
from service.reports.tally import TableDay
from service.store.database import Session

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Covered:
    """One table's part of a day, as of its entry `seq`. `books` is None when it had nothing to report."""

    table: str
    game: Game
    currency: Currency
    seq: int
    hash: str
    books: TableDay | None


@dataclass(frozen=True, slots=True)
class Revision:
    property: str
    day: date
    revision: int
    built_at: datetime
    tables: tuple[Covered, ...]


@dataclass(frozen=True, slots=True)
class DayTotals:
    day: date
    revision: int
    totals: Mapping[Currency, Figures]


def books_of(tables: Iterable[Covered]) -> dict[str, TableDay]:
    return {covered.table: covered.books for covered in tables if covered.books}


def totals_of(tables: Iterable[Covered]) -> dict[Currency, Figures]:
    """A row for every currency that has a table, played or not."""
    parts: dict[Currency, list[Figures]] = defaultdict(list)
    for covered in tables:
        parts[covered.currency] += [covered.books.figures] if covered.books else []
    return {currency: Figures.total(parts[currency]) for currency in sorted(parts, key=lambda each: each.code)}


def revision_text(revision: Revision) -> str:
    return canonical(
        {
            "format": FORMAT,
            "property": revision.property,
            "day": revision.day.isoformat(),
            "revision": revision.revision,
            "built_at": timestamp(revision.built_at),
            "tables": [to_document(covered, covered.currency) for covered in revision.tables],
        }
    )


def check_format(number: int) -> None:
    if number > FORMAT:
        raise ValueError(f"this report is in format {number}, which needs a later Pitbook")


def parse_revision(text: str) -> Revision:
    document = msgspec.json.decode(text)
    check_format(document["format"])
    return Revision(
        document["property"],
        date.fromisoformat(document["day"]),
        document["revision"],
        datetime.fromisoformat(document["built_at"]),
        tuple(from_document(table, Covered, Currency(**table["currency"])) for table in document["tables"]),
    )


def totals_document(revision: Revision) -> list[Document]:
    return [
        {"currency": to_document(currency), "figures": to_document(figures, currency)}
        for currency, figures in totals_of(revision.tables).items()
    ]


def store_revision(session: Session, revision: Revision) -> str:
    """Returns the text that is stored."""
    text = revision_text(revision)
    session.run(
        "store_revision",
        property=revision.property,
        day=revision.day,
        revision=revision.revision,
        built_at=revision.built_at,
        totals=canonical(totals_document(revision)),
        text=text,
    )
    return text


def read_revision(session: Session, property_id: str, day: date, number: int | None = None) -> Revision | None:
    """The revision with this number, or the latest."""
    text = session.value("revision", property=property_id, day=day, revision=number)
    return None if text is None else parse_revision(text)


def latest_totals(
    session: Session, property_id: str, first: date, last: date, as_of: datetime | None = None
) -> list[DayTotals]:
    """The totals of each day from `first` to `last` that is closed, or was at `as_of`, in order."""
    days = []
    query = "totals_as_of" if as_of else "latest_totals"
    for row in session.rows(query, property=property_id, first=first, last=last, moment=as_of):
        by_currency = {Currency(**total["currency"]): total["figures"] for total in row.totals}
        totals = {currency: from_document(figures, Figures, currency) for currency, figures in by_currency.items()}
        days.append(DayTotals(row.day, row.revision, totals))
    return days
