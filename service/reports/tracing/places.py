"""Which of a property's books a figure is about."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from service.books.book import Setup
from service.books.table.placing import Placing
from service.games.rules import Game
from service.money import Currency
from service.refusals import Invalid, NotFound
from service.reports.days.as_of import as_they_were
from service.reports.tracing.days import Seqs
from service.store.books import books_currency, list_books, list_tables
from service.store.database import Session
from service.store.placings import read_placings
from service.store.properties import read_property


@dataclass(frozen=True, slots=True)
class Place:
    """`table` may be a cage. With `no_pit` it is the books that stand in none, cages among them.

    `only` are the books that a limited caller may see.
    """

    currency: str
    table: str | None = None
    game: Game | None = None
    pit: str | None = None
    no_pit: bool = False
    only: Collection[str] | None = None

    def __post_init__(self) -> None:
        if self.pit and self.no_pit:
            raise Invalid("pit_and_no_pit", "Ask for a pit or for none, not both.", "/no_pit")

    @property
    def by_pit(self) -> bool:
        return self.no_pit or self.pit is not None


@dataclass(frozen=True, slots=True)
class Books:
    """The books of a place. Which of them stand in its pit depends on the day."""

    property: str
    place: Place
    currency: Currency
    setups: Mapping[str, Setup]
    placings: Mapping[str, Placing]

    @classmethod
    def read(cls, session: Session, property_id: str, place: Place) -> Self:
        named = [place.table] if place.table else place.only
        found = list_books(session, read_property(session, property_id).id, named)
        if place.table and not found:
            raise NotFound("unknown_table", f"Property {property_id!r} has no table or cage {place.table!r}.")
        currency = books_currency(session, property_id, place.currency)
        setups = {
            setup.table: setup
            for setup in (each.setup for each in found)
            if setup.currency == currency and place.game in (None, setup.game)
        }
        placings = read_placings(session, list_tables(session, property_id, setups)) if place.by_pit else {}
        return cls(property_id, place, currency, setups, placings)

    def seqs_at(self, session: Session, moment: datetime | None) -> Seqs:
        """How far each journal went at a moment, or goes now."""
        cutoffs = as_they_were(session, list_books(session, self.property, self.setups), moment)
        return {each.setup.table: each.seq for each in cutoffs}

    def on(self, day: date, seqs: Seqs) -> Seqs:
        """Those of `seqs` that were at the place on a day, in order."""
        return {
            book: seq
            for book, seq in sorted(seqs.items())
            if book in self.setups and (not self.place.by_pit or self._pit(book, day, seq) == self.place.pit)
        }

    def _pit(self, book: str, day: date, seq: int) -> str | None:
        if (placing := self.placings.get(book)) is None:
            return None
        return Placing(placing.first_pit, [each for each in placing.changes if each.seq <= seq]).pit_on(day)


def limits(seqs: Seqs) -> dict[str, object]:
    """The parameters that limit a query to the entries up to `seqs`."""
    return {"tables": list(seqs), "seqs": list(seqs.values())}
