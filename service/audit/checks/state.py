"""A table's state written down, so that a check can start in the middle of its journal."""

from dataclasses import dataclass
from typing import Self

from service.audit.checks.sums import Balance, Sums
from service.books.format.documents import Document, from_document, to_document
from service.books.table.shift import Shift
from service.books.table.shoe import Shoe
from service.books.table.state import Head, RulesVersion, Setup, Table
from service.books.table.tabs import Tab, open_tabs
from service.money import Currency


@dataclass(frozen=True, slots=True)
class State:
    """`shoes` has every shoe from number `first_shoe` on, and the one that was the last to start."""

    setup: Setup
    head: Head
    tabs: tuple[Tab, ...]
    rules: tuple[RulesVersion, ...]
    shifts: tuple[Shift, ...]
    first_shoe: int
    shoes: tuple[Shoe, ...]
    balances: tuple[Balance, ...]

    @classmethod
    def of(cls, table: Table, sums: Sums, first_shoe: int) -> Self:
        # A bank's next turn looks back at the shoe of its last, however many have been opened since.
        first_shoe = min(first_shoe, table.shoes.count) if table.setup.game.house_banked else 0
        return cls(
            setup=table.setup,
            head=table.head,
            tabs=tuple(open_tabs(table)),
            rules=tuple(table.rules.held()),
            shifts=tuple(table.shifts.held()),
            first_shoe=first_shoe,
            shoes=tuple(shoe for shoe in table.shoes.held() if shoe.number >= first_shoe or shoe is table.shoes.latest),
            balances=sums.balances(),
        )

    @classmethod
    def read(cls, document: Document) -> Self:
        return from_document(document, cls, Currency(**document["setup"]["currency"]))

    def document(self) -> Document:
        return to_document(self, self.setup.currency)

    def table(self) -> Table:
        table = Table(self.setup, self.head, {tab.holder: tab.balance for tab in self.tabs})
        for version in self.rules:
            table.rules.put(version)
        for shift in self.shifts:
            table.shifts.put(shift)
        for shoe in self.shoes:
            table.shoes.put(shoe)
        return table
