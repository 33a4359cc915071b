"""A shuffle, and finding the shoe that a hand is dealt from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, ClassVar

from service.books.book import later
from service.books.entry import Draft, Entry, PlayBody
from service.books.flags import Flag, raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.abandoning import with_abandoned
from service.books.table.shoe import Shoe
from service.books.table.state import Table
from service.games.cards import Card
from service.refusals import Conflict

_TABS_NAMED = 100


@dataclass(frozen=True, slots=True)
class NewShoe(PlayBody):
    kind: ClassVar[str] = "shoe"
    burn: Card | None

    def apply(self, table: Table, entry: Entry) -> None:
        table.shoes.put(shoe_of(table, entry).dealt([self.burn] if self.burn else []))
        table.hold_rounds(table.rounds_outlasting(self, entry.at))

    def request(self, entry: Entry, table: Table) -> Request:
        return OpenShoe(at=entry.at, burn=self.burn, carry=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenShoe(Request):
    """Start a new shoe

    It is refused while a tab is open, unless `carry` is true.
    """

    route: ClassVar[str] = "shoes"
    burn: Annotated[Card | None, "The card that was shown after the shuffle."] = None
    carry: Annotated[bool | None, "Go ahead although tabs are open."] = None

    def decide(self, context: Context[Table]) -> Draft:
        table, at = context.book, context.when(self.at)
        carried = table.tabs.any_open()
        if carried and not self.carry:
            raise _outstanding(table)
        draft = Draft(
            body=NewShoe(self.burn),
            at=at,
            flags=raised(commission_carried=carried),
            shoe=table.shoes.count + 1,
            shift=table.shift_at(at),
        )
        return with_abandoned(context, draft)


def _outstanding(table: Table) -> Conflict:
    found = table.tabs.open(_TABS_NAMED + 1)
    tabs = [(tab, table.setup.currency.format(tab.balance)) for tab in found[:_TABS_NAMED]]
    more = len(found) > _TABS_NAMED
    listed = ", ".join(f"{tab.holder} {balance}" for tab, balance in tabs) + (", and more" if more else "")
    return Conflict(
        "commission_outstanding",
        f"Tabs are still open: {listed}. Settle them before the shuffle, or send `carry: true`.",
        tabs=[{"patron": tab.patron, "seat": tab.seat, "balance": balance} for tab, balance in tabs],
        more_tabs=more,
    )


def choose_shoe(context: Context[Table], asked: int | None, at: datetime) -> Shoe:
    """The shoe asked for, else that of what is replaced at this time, else the one open at `at`, else the first."""
    shoes = context.book.shoes
    if asked is None and context.void is not None and context.void.at == at:
        asked = context.void.shoe
    if asked in (None, 1) and not shoes.count:
        return Shoe(1, at)
    shoe = (shoes.at(at) or shoes[1]) if asked is None else shoes.find(asked)
    if shoe is None:
        raise Conflict(
            "unknown_shoe",
            f"This table has no shoe {asked}; it has had {shoes.count}. Open the shoe first, or leave `shoe` out.",
            "/shoe",
        )
    return shoe


def shoe_flags(
    context: Context[Table], asked: int | None, shoe: Shoe, cards: Sequence[Card], at: datetime
) -> frozenset[Flag]:
    """A finished shoe that nobody named was found by the clock, which may be wrong."""
    latest, replaced_in = context.book.shoes.latest, context.void and context.void.shoe
    return raised(
        impossible_card=shoe.cannot_hold(cards, context.book.rules_at(at).rules.decks),
        earlier_shoe=asked is None and latest and shoe.number not in (latest.number, replaced_in),
    )


def shoe_as_asked(entry: Entry) -> int | None:
    return None if Flag.EARLIER_SHOE in entry.flags else entry.shoe


def choose_number(context: Context[Table], shoe: Shoe, asked: int | None) -> int:
    """The hand's number as asked, else that of the hand it replaces in the same shoe, else the next."""
    if asked is None and context.void is not None and context.void.shoe == shoe.number:
        asked = context.void.body.particulars().number
    if asked is not None and shoe.has(asked):
        raise Conflict(
            "duplicate_hand",
            f"Shoe {shoe.number} already has hand {asked}. To correct that hand, void it with a replacement.",
            "/number",
        )
    return asked or shoe.last_number + 1


def note_hand(table: Table, entry: Entry, cards: Sequence[Card], number: int) -> None:
    shoe = shoe_of(table, entry).dealt(cards, number)
    if entry.replaces is not None:  # The number itself may have been the mistake.
        shoe = replace(shoe, last_number=shoe.numbers[-1][1])
    table.shoes.put(shoe)
    table.head = replace(table.head, latest_hand_at=later(table.head.latest_hand_at, entry.at))


def shoe_of(table: Table, entry: Entry) -> Shoe:
    """The entry's shoe, which the entry itself opens if the table does not have it yet."""
    number = entry.shoe or 1
    return table.shoes.find(number) or Shoe(number, entry.at)


declare(Kind(Table, NewShoe, Route("shoes", OpenShoe, "open_shoe", "Shoes", {"burn": "7H"}, batched=True)))
