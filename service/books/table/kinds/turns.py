"""Hands and bank entries at a player-banked table form one line: each starts from the bank that the last one left."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from service.books.book import later
from service.books.entry import Entry, PlayBody
from service.books.flags import Flag, raised
from service.books.requests import CLOCK_ALLOWANCE, Context
from service.books.table.bank import BankPosition, state_in
from service.books.table.kinds.shoes import choose_shoe
from service.books.table.shoe import Shoe
from service.books.table.state import Table
from service.games.banked.state import BankFlag, BankState
from service.games.rules import BankRules
from service.refusals import Conflict, Invalid


@dataclass(frozen=True, slots=True, kw_only=True)
class BankBody(PlayBody):
    """`bank_state` is what the entry leaves, and `follows` what a void of it puts back."""

    follows: BankPosition | None
    bank_state: BankState

    def advance(self, table: Table, entry: Entry) -> None:
        at = later(self.follows.at if self.follows else None, entry.at)
        table.head = replace(table.head, bank=BankPosition(entry.seq, at, entry.shoe, self.bank_state))

    def require_voidable(self, table: Table, entry: Entry) -> None:
        if (last := table.head.bank) and last.seq != entry.seq:
            raise Conflict(
                "void_newest_first",
                f"Entry {last.seq} rests on the bank as entry {entry.seq} left it. Void entry {last.seq} first.",
                newest=last.seq,
            )

    def step_back(self, table: Table) -> None:
        table.head = replace(table.head, bank=self.follows)


@dataclass(frozen=True, slots=True)
class BankTurn:
    """The next place in the line, and the bank as it stands there."""

    at: datetime
    shoe: Shoe
    rules: BankRules
    follows: BankPosition | None
    state: BankState

    def flags(self, of_the_game: Iterable[BankFlag]) -> frozenset[Flag]:
        return raised(out_of_turn=self.follows and self.at < self.follows.at).union(map(Flag, of_the_game))


def next_turn(context: Context[Table], asked_at: datetime | None, asked_shoe: int | None = None) -> BankTurn:
    table, last = context.book, context.book.head.bank
    if asked_at is None and context.void is None and last is not None:
        asked_at = later(last.at, context.now)  # The last entry's terminal may have a fast clock.
    at = context.when(asked_at)
    rules = table.rules_at(at).rules
    if not isinstance(rules, BankRules):
        raise Invalid("wrong_game", "The house banks at this table. Only chemin de fer and banque have a `bank`.")
    shoe = choose_shoe(context, asked_shoe, at)
    if last is not None:
        _require_in_order(table, last, at, shoe)
    # Before the first shuffle an entry has no shoe, and the one that `choose_shoe` imagines ends no bank.
    return BankTurn(at, shoe, rules, last, state_in(shoe.number if table.shoes.count else None, last, rules))


def _require_in_order(table: Table, last: BankPosition, at: datetime, shoe: Shoe) -> None:
    """Clocks may differ a little. What is earlier than that would be settled against the wrong bank."""
    if at < last.at - CLOCK_ALLOWANCE:
        where, pointer = f"at {last.at:%Y-%m-%dT%H:%M:%SZ}", "/at"
    elif last.shoe not in (None, shoe.number) and shoe.starts_at < table.shoes[last.shoe or 1].starts_at:
        where, pointer = f"in shoe {last.shoe}", "/shoe"
    else:
        return
    raise Conflict(
        "bank_moved_on",
        f"The bank has moved on since then: entry {last.seq} was {where}. Correct the time or the shoe, "
        "or void the later hands and bank entries, newest first, and record them all again in order.",
        pointer,
        newest=last.seq,
    )
