"""A bank that is opened, raised, passed, taken, made unlimited or given up. The money is the patrons' own."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, ClassVar

from service.books.actors import Role
from service.books.entry import Draft, Entry, Particulars
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.bank import banker_spelt
from service.books.table.kinds.turns import BankBody, next_turn
from service.books.table.state import Table
from service.games.banked.actions import BankAction, BankOrder, act
from service.games.banked.state import Bank
from service.money import Amount
from service.names import Id, Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class BankChange(BankBody):
    """Who acted; the `amount` that they put up, added or took away; and the `bank` afterwards."""

    kind: ClassVar[str] = "bank"
    action: BankAction
    patron: str | None
    seat: int | None
    amount: Amount
    bids: tuple[Bank, ...]
    bank: Bank | None

    def particulars(self) -> Particulars:
        return Particulars(action=self.action, patron=self.patron, amount=self.amount)

    def apply(self, table: Table, entry: Entry) -> None:
        self.advance(table, entry)

    def undo(self, table: Table, void: Entry) -> None:
        self.step_back(table)

    def request(self, entry: Entry, table: Table) -> Request:
        major = table.setup.currency.major
        return ChangeBank(
            at=entry.at,
            action=self.action,
            patron=self.patron,
            seat=self.seat,
            amount=major(self.amount) if self.action in (BankAction.OPEN, BankAction.RAISE) else None,
            bids=tuple(Bid(patron=bid.patron, seat=bid.seat, amount=major(bid.amount)) for bid in self.bids),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Bid:
    """An offer at the auction of a banque, as the terminal sent it."""

    amount: Decimal
    patron: Id | None = None
    seat: Seat | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ChangeBank(Request):
    """Open, raise, pass, take, accept or retire a bank

    Chemin de fer has `pass`. Banque has `accept` and `retire`, and its `open` may carry the auction's `bids`.
    """

    route: ClassVar[str] = "bank"
    action: BankAction
    patron: Annotated[Id | None, "The banker, who need be named only to `open` or `take`."] = None
    seat: Seat | None = None
    amount: Annotated[Decimal | None, "What an `open` puts up, or a `raise` adds."] = None
    bids: tuple[Bid, ...] | None = None

    def held_as(self, table: Table, sent: str) -> str | None:
        return None if self.action is BankAction.OPEN else banker_spelt(table.head.bank, sent)

    def decide(self, context: Context[Table]) -> Draft:
        turn = next_turn(context, self.at)
        amount = None if self.amount is None else context.amount(self.amount, "/amount")
        bids = tuple(
            Bank(bid.patron, bid.seat, context.amount(bid.amount, f"/bids/{index}/amount"))
            for index, bid in enumerate(self.bids or ())
        )
        done = act(turn.state, BankOrder(self.action, self.patron, self.seat, amount, bids), turn.rules)
        move = done.record
        body = BankChange(
            action=move.action,
            patron=move.patron,
            seat=move.seat,
            amount=move.amount,
            bids=move.bids,
            bank=move.bank,
            follows=turn.follows,
            bank_state=done.state,
        )
        # Unlike a hand, this opens no shoe: the first bank may be put up before the first shuffle.
        shoe = turn.shoe.number if context.book.shoes.count else None
        return context.book.draft_play(body, turn.at, turn.flags(done.flags), shoe)


_EXAMPLE = {"action": "open", "patron": "P1", "seat": 1, "amount": "1000"}
declare(
    Kind(
        Table,
        BankChange,
        Route("bank", ChangeBank, "change_bank", "Banks", _EXAMPLE, batched=True),
        voided_by=(Role.SUPERVISOR,),
    )
)
