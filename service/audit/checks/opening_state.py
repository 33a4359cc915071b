"""A book's state written down, so that a check can start in the middle of its journal."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import cast

from service.audit.checks.sums import Balance, Sums
from service.books.book import Book, Head, Setup
from service.books.cage.state import Cage, CageSetup
from service.books.format import chain
from service.books.format.documents import Document, from_document, to_document
from service.books.table.shift import Shift
from service.books.table.shoe import Shoe
from service.books.table.state import RulesVersion, Table, TableHead, TableSetup
from service.books.table.tabs import Tab, Tabs


@dataclass(frozen=True, slots=True, kw_only=True)
class OpeningState(ABC):
    """Each sort of book has a subclass, with what else it remembers."""

    setup: Setup
    head: Head
    balances: tuple[Balance, ...]
    first_shoe: int = 0
    registers: dict[str, dict[str, Document]] = field(default_factory=dict)

    def document(self) -> Document:
        return to_document(self, self.setup.currency)

    def book(self) -> Book:
        book = self._unregistered()
        for kind, register in book.registers().items():
            for name, record in self.registers.get(kind, {}).items():
                register.put(name, from_document(record, register.record, self.setup.currency))
        return book

    @abstractmethod
    def _unregistered(self) -> Book: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class _OfCage(OpeningState):
    setup: CageSetup

    def _unregistered(self) -> Cage:
        return Cage(self.setup, self.head)


@dataclass(frozen=True, slots=True, kw_only=True)
class _OfTable(OpeningState):
    """`shoes` has every shoe from number `first_shoe` on, and the one that was the last to start."""

    setup: TableSetup
    head: TableHead
    tabs: tuple[Tab, ...]
    rules: tuple[RulesVersion, ...]
    shifts: tuple[Shift, ...]
    shoes: tuple[Shoe, ...]

    def _unregistered(self) -> Table:
        table = Table(self.setup, self.head, tabs=Tabs(self.tabs))
        for timeline, spans in zip(table.timelines().values(), (self.rules, self.shoes, self.shifts), strict=True):
            for span in spans:
                timeline.put(span)
        return table


def state_of(book: Book, sums: Sums, first_shoe: int | None = None, *, shoes_kept: int = 0) -> OpeningState:
    """A table keeps its last `shoes_kept` shoes, or else those from `first_shoe`, and never any before that."""
    registers = {
        kind: {name: to_document(record, book.setup.currency) for name, record in register.held().items()}
        for kind, register in book.registers().items()
    }
    if not isinstance(book, Table):
        return _OfCage(setup=cast(Cage, book).setup, head=book.head, balances=sums.balances(), registers=registers)
    last = book.shoes.count
    first = max(last - shoes_kept, first_shoe or 0) if shoes_kept else first_shoe or last
    # A bank's next turn looks back at the shoe of its last, however many have been opened since.
    first = min(first, last) if book.setup.game.house_banked else 0
    return _OfTable(
        setup=book.setup,
        head=book.head,
        balances=sums.balances(),
        first_shoe=first,
        registers=registers,
        tabs=tuple(book.tabs.open()),
        rules=tuple(book.rules.held()),
        shifts=tuple(book.shifts.held()),
        shoes=tuple(shoe for shoe in book.shoes.held() if shoe.number >= first or shoe is book.shoes.latest),
    )


def read_state(document: Document) -> OpeningState:
    book = chain.empty_book(document["setup"])
    form = _OfTable if isinstance(book, Table) else _OfCage
    return from_document(document, form, book.setup.currency, book.setup.game)
