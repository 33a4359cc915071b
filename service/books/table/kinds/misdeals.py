"""A dead hand. It settles nothing, so whatever changed hands on it is a mispay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, ClassVar

from service.books.accounts import Account, Transfer
from service.books.actors import Role
from service.books.entry import Draft, Entry, Particulars, PlayBody
from service.books.figures import Play
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.kinds.offers import refuse_sent
from service.books.table.kinds.rounds import ending, ending_step, round_to_end
from service.books.table.kinds.shoes import choose_shoe, shoe_as_asked, shoe_flags, shoe_of
from service.books.table.round import RoundStep
from service.books.table.shift import Rolling, Shift
from service.books.table.stakes import rolling_taken
from service.books.table.state import Table
from service.games.cards import Card
from service.games.rules import Rules
from service.games.stakes import StakeType, unless_cash
from service.money import Amount, Currency
from service.names import Id, Seat, Text
from service.refusals import Invalid


@dataclass(frozen=True, slots=True)
class DeadWager:
    patron: str | None
    seat: int | None
    bet: str | None
    amount: Amount | None
    paid: Amount | None
    stake_type: StakeType | None = None


@dataclass(frozen=True, slots=True)
class Misdeal(PlayBody):
    kind: ClassVar[str] = "misdeal"
    reason: str
    dealer: str | None
    cards: tuple[Card, ...]
    wagers: tuple[DeadWager, ...]
    round: str | None = None
    round_seq: int | None = None

    @property
    def mispaid(self) -> Amount:
        return sum(wager.paid or 0 for wager in self.wagers)

    def transfers(self) -> Sequence[Transfer]:
        return [Transfer(Account.MISPAYS, Account.TRAY, self.mispaid)]

    def figures(self, rules: Rules) -> Play:
        return Play(mispaid=self.mispaid)

    def particulars(self) -> Particulars:
        return Particulars(dealer=self.dealer)

    def round_step(self, entry: Entry) -> RoundStep | None:
        return ending_step(entry.seq, self.round, self.round_seq)

    def tally(self, shift: Shift, sign: int) -> Shift:
        taken = sum(rolling_taken(wager.stake_type, wager.amount, wager.paid or 0) for wager in self.wagers)
        return shift.rolled(Rolling(chips=taken), sign)

    def apply(self, table: Table, entry: Entry) -> None:
        table.shoes.put(shoe_of(table, entry).dealt(self.cards))

    def undo(self, table: Table, void: Entry) -> None:
        table.shoes.put(shoe_of(table, void).voided(self.cards))

    def request(self, entry: Entry, table: Table) -> Request:
        wagers = tuple(DeadOffer.of(wager, table.setup.currency) for wager in self.wagers)
        return RecordMisdeal(
            at=entry.at,
            shoe=shoe_as_asked(entry),
            reason=self.reason,
            dealer=self.dealer,
            cards=self.cards,
            wagers=wagers,
            round=self.round,
        )


@dataclass(frozen=True, slots=True)
class DeadOffer:
    """A wager on a dead hand, as the terminal sent it."""

    patron: Id | None = None
    seat: Seat | None = None
    bet: Id | None = None
    amount: Decimal | None = None
    paid: Annotated[Decimal | None, "What really changed hands beyond the stake: negative when it was taken."] = None
    stake_type: Annotated[StakeType | None, "What was staked, where the house banks. It defaults to `cash`."] = None

    @classmethod
    def of(cls, wager: DeadWager, currency: Currency) -> "DeadOffer":
        amount, paid = (None if sum_ is None else currency.major(sum_) for sum_ in (wager.amount, wager.paid))
        return cls(wager.patron, wager.seat, wager.bet, amount, paid, wager.stake_type)

    def wager(self, context: Context[Table], pointer: str) -> DeadWager:
        if self.patron is None and self.seat is None:
            raise Invalid("wager_unowned", "A wager needs a `patron`, a `seat` or both.", pointer)
        game, currency = context.book.setup.game, context.book.setup.currency
        if not game.house_banked:
            refuse_sent(self, ["stake_type"], game, pointer)
        amount = None if self.amount is None else context.amount(self.amount, f"{pointer}/amount")
        paid = None if self.paid is None else currency.amount(self.paid, f"{pointer}/paid")
        return DeadWager(self.patron, self.seat, self.bet, amount, paid, unless_cash(self.stake_type))


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordMisdeal(Request):
    """Record a dead hand

    Nothing is settled, so whatever was `paid` on it is a mispay.
    """

    route: ClassVar[str] = "misdeals"
    reason: Text
    shoe: Annotated[int | None, "It defaults to the shoe that was open at `at`."] = None
    dealer: Id | None = None
    cards: tuple[Card, ...] | None = None
    wagers: tuple[DeadOffer, ...] | None = None
    round: Annotated[Id | None, "The round that it ends. With no `wagers`, it lists that round's."] = None

    def decide(self, context: Context[Table]) -> Draft:
        at = context.when(self.at)
        wagers = tuple(offer.wager(context, f"/wagers/{index}") for index, offer in enumerate(self.wagers or ()))
        misdeal = Misdeal(self.reason, context.dealer(self.dealer), self.cards or (), wagers)
        if not context.book.setup.game.house_banked:
            refuse_sent(self, ["round"], context.book.setup.game)
        if ended := round_to_end(context, self.round):
            placed = tuple(DeadWager(w.patron, w.seat, w.bet.value, w.amount, None, w.stake_type) for w in ended.wagers)
            misdeal = replace(
                misdeal,
                dealer=misdeal.dealer or ended.dealer,
                wagers=placed if self.wagers is None else wagers,
                round=ended.round,
                round_seq=ended.seq,
            )
        shoe = choose_shoe(context, self.shoe, at)
        flags = shoe_flags(context, self.shoe, shoe, misdeal.cards, at) | raised(
            misdeal=True,
            mispay=any(wager.paid for wager in wagers),
        )
        return ending(context.book, context.book.draft_play(misdeal, at, flags, shoe.number), ended)


_ROUTE = Route("misdeals", RecordMisdeal, "record_misdeal", "Hands", {"reason": "A card fell face up"}, batched=True)
declare(Kind(Table, Misdeal, _ROUTE, voided_by=(Role.SUPERVISOR,)))
