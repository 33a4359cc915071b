"""A hand at a table that a patron banks. Stakes pass between patrons, so only the cagnotte is posted."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import ClassVar

from service.books.accounts import Account, Transfer
from service.books.entry import Draft, Entry, Particulars, Played
from service.books.figures import Play
from service.books.requests import Context, Request
from service.books.table.kinds.shoes import choose_number, note_hand, shoe_as_asked, shoe_flags, shoe_of
from service.books.table.kinds.turns import BankBody, next_turn
from service.books.table.state import Table
from service.games.banked.hands import BankStake, BankWager, DealtHand, Holder, Tableau
from service.games.banked.state import Bank
from service.games.banked.table import play
from service.games.cards import Card
from service.games.drawing import Outcome
from service.games.punto import GivenSide, Side, as_given_side
from service.games.rules import Rules
from service.money import Amount

BANK, PUNT = "bank", "punt"
"""What the `wagers` projection calls the banker's side of a hand, and a stake in chemin de fer."""


@dataclass(frozen=True, slots=True, kw_only=True)
class BankedHand(BankBody):
    """The wagers' `net`, `bank_change` and `cagnotte` sum to zero. The house has no stake, so its `win` is zero."""

    kind: ClassVar[str] = "hand"
    number: int
    dealer: str | None
    outcome: Outcome | None
    natural: bool | None
    player: Side | None
    banker: Side | None
    wagers: tuple[BankWager, ...]
    holders: tuple[Holder, ...]
    bank_before: Bank
    bank: Bank | None
    bank_change: Amount
    cagnotte: Amount
    top_up: Amount
    withdrawn: Amount
    win: Amount = 0
    right: Side | None = None
    left: Side | None = None
    right_outcome: Outcome | None = None
    left_outcome: Outcome | None = None

    @property
    def cards(self) -> list[Card]:
        return [card for side in (self.player, self.right, self.left, self.banker) if side for card in side.cards]

    @property
    def common_outcome(self) -> Outcome | None:
        """A hand of banque has one only when both tableaux fare alike."""
        return self.outcome or (self.right_outcome if self.right_outcome is self.left_outcome else None)

    def transfers(self) -> Sequence[Transfer]:
        return [Transfer(Account.CAGNOTTE_BOX, Account.CAGNOTTE, self.cagnotte)]

    def figures(self, rules: Rules) -> Play:
        tied = self.common_outcome is Outcome.TIE
        return Play(hands=1, ties=int(tied), wagers=len(self.wagers), cagnotte=self.cagnotte)

    def particulars(self) -> Particulars:
        largest = max((wager.amount for wager in self.wagers), default=None)
        return Particulars(dealer=self.dealer, number=self.number, outcome=self.common_outcome, amount=largest)

    def played(self) -> Sequence[Played]:
        bank, faced = self.bank_before, sum(wager.action for wager in self.wagers)
        return [
            *(Played(w.patron, w.seat, w.bet or PUNT, w.amount, w.action, 0, w.net, False) for w in self.wagers),
            Played(bank.patron, bank.seat, BANK, bank.amount, faced, 0, self.bank_change, False),
        ]

    def apply(self, table: Table, entry: Entry) -> None:
        note_hand(table, entry, self.cards, self.number)
        self.advance(table, entry)

    def undo(self, table: Table, void: Entry) -> None:
        table.shoes.put(shoe_of(table, void).voided(self.cards, self.number))
        self.step_back(table)

    def request(self, entry: Entry, table: Table) -> Request:
        major = table.setup.currency.major
        return RecordBankedHand(
            at=entry.at,
            shoe=shoe_as_asked(entry),
            number=self.number,
            dealer=self.dealer,
            player=as_given_side(self.player),
            banker=as_given_side(self.banker),
            right=as_given_side(self.right),
            left=as_given_side(self.left),
            outcome=self.outcome,
            wagers=tuple(
                Punt(w.patron, w.seat, w.bet, None if w.banco else major(w.amount), w.banco) for w in self.wagers
            ),
        )


@dataclass(frozen=True, slots=True)
class Punt:
    """A stake against a patron's bank, in major units."""

    patron: str | None
    seat: int | None
    bet: Tableau | None
    amount: Decimal | None
    banco: bool

    def stake(self, context: Context[Table], pointer: str) -> BankStake:
        amount = None if self.amount is None else context.amount(self.amount, f"{pointer}/amount")
        return BankStake(self.patron, self.seat, amount, self.banco, self.bet)


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordBankedHand(Request):
    """What `RecordHand` comes to at a player-banked table. Terminals send that one, and it is fingerprinted."""

    route: ClassVar[str] = "hands"
    shoe: int | None
    number: int | None
    dealer: str | None
    player: GivenSide
    banker: GivenSide
    right: GivenSide
    left: GivenSide
    outcome: Outcome | None
    wagers: tuple[Punt, ...]

    def decide(self, context: Context[Table]) -> Draft:
        turn = next_turn(context, self.at, self.shoe)
        number = choose_number(context, turn.shoe, self.number)
        stakes = tuple(punt.stake(context, f"/wagers/{index}") for index, punt in enumerate(self.wagers))
        dealt = DealtHand(stakes, self.player, self.banker, self.right, self.left, self.outcome)
        done = play(turn.state, dealt, turn.rules)
        settled = {field.name: getattr(done.record, field.name) for field in fields(done.record)}
        hand = BankedHand(number=number, dealer=self.dealer, follows=turn.follows, bank_state=done.state, **settled)
        flags = turn.flags(done.flags) | shoe_flags(context, self.shoe, turn.shoe, hand.cards, turn.at)
        return context.book.draft_play(hand, turn.at, flags, turn.shoe.number)
