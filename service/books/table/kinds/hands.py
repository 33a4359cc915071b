"""A hand as any terminal sends it, and as it is settled where the house banks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, cast

from service.books.accounts import Account, AccountHolder, Transfer, net
from service.books.actors import Role
from service.books.entry import Draft, Entry, Particulars, PlayBody, Played
from service.books.figures import Play
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.kinds.voids import Void
from service.books.requests import Context, Request
from service.books.table.bank import banker_spelt
from service.books.table.forgiving import require_unforgiven
from service.books.table.kinds.banked_hands import BankedHand, RecordBankedHand
from service.books.table.kinds.offers import LooseOffer, Offer, as_punt, refuse_sent
from service.books.table.kinds.rounds import ending, ending_step, round_to_end
from service.books.table.kinds.shoes import choose_number, choose_shoe, note_hand, shoe_as_asked, shoe_flags, shoe_of
from service.books.table.round import KnownRound, RoundStep
from service.books.table.shift import Shift
from service.books.table.stakes import figures_apart, has_extra_coupon, rolling_of
from service.books.table.state import Table
from service.books.table.wager_changes import WagerChange, added, changes_between, removed
from service.games.bets import Bet
from service.games.cards import Card
from service.games.drawing import Outcome
from service.games.exposure import beyond_differential
from service.games.odds import variance
from service.games.punto import GivenSide, Side, as_given_side, resolve
from service.games.rules import CommissionMethod, Game, HouseRules, Rules
from service.games.settlement import Result, Stake, Wager, settle
from service.games.stakes import nature
from service.money import Amount
from service.names import Id


@dataclass(frozen=True, slots=True)
class Hand(PlayBody):
    """`round_seq` is the entry of the `round` that it ends, and `changes` are how its wagers differ from that one's."""

    kind: ClassVar[str] = "hand"
    number: int
    dealer: str | None
    outcome: Outcome
    natural: bool | None
    player: Side | None
    banker: Side | None
    wagers: tuple[Wager, ...]
    win: Amount
    round: str | None = None
    round_seq: int | None = None
    changes: tuple[WagerChange, ...] | None = None

    @property
    def cards(self) -> list[Card]:
        return [card for side in (self.player, self.banker) if side for card in side.cards]

    def transfers(self) -> Sequence[Transfer]:
        gross_win, in_chips, mispaid = self._sums()
        on_tabs = [
            Transfer(Account.TAB, Account.COMMISSION, wager.commission, AccountHolder.of(wager.patron, wager.seat))
            for wager in self.wagers
            if wager.commission and wager.commission_method is CommissionMethod.TAB
        ]
        return [
            Transfer(Account.TRAY, Account.GAMING_WIN, gross_win),
            Transfer(Account.TRAY, Account.COMMISSION, in_chips),
            *on_tabs,
            Transfer(Account.MISPAYS, Account.TRAY, mispaid),
        ]

    def figures(self, rules: Rules) -> Play:
        gross_win, in_chips, mispaid = self._sums()
        actions: dict[Bet, Amount] = defaultdict(int)
        free: dict[Bet, Amount] = defaultdict(int)
        pushed, apart = [], []
        for wager in self.wagers:
            money = wager.action
            if wager.stake_type:
                apart.append(figures_apart(wager))
                if nature(wager.stake_type).free:
                    free[wager.bet] += wager.action
                    money = 0
            actions[wager.bet] += money
            if wager.result is Result.PUSH:
                pushed.append(money)
        play = Play(
            hands=1,
            ties=int(self.outcome is Outcome.TIE),
            wagers=len(self.wagers),
            handle=sum(actions.values()),
            pushes=len(pushed),
            pushed=sum(pushed),
            gross_win=gross_win,
            commission_charged=self.win - gross_win,
            commission_collected=in_chips,
            mispaid=mispaid,
            variance=variance(actions, cast(HouseRules, rules), free),
        )
        return Play.total([play, *apart]) if apart else play

    def _sums(self) -> tuple[Amount, Amount, Amount]:
        """The win before commission, the commission taken with the hand, and what was overpaid."""
        gross_win = in_chips = mispaid = 0
        for wager in self.wagers:
            gross_win -= wager.net + wager.commission
            if wager.commission_method is not CommissionMethod.TAB:
                in_chips += wager.commission
            if wager.paid is not None:
                mispaid += wager.paid - wager.payout
        return gross_win, in_chips, mispaid

    def particulars(self) -> Particulars:
        largest = max((wager.amount for wager in self.wagers), default=None)
        return Particulars(dealer=self.dealer, number=self.number, outcome=self.outcome, amount=largest)

    def played(self) -> Sequence[Played]:
        return [
            Played(w.patron, w.seat, w.bet, w.amount, w.action, w.commission, w.net, True, w.stake_type)
            for w in self.wagers
        ]

    def round_step(self, entry: Entry) -> RoundStep | None:
        return ending_step(entry.seq, self.round, self.round_seq)

    def tally(self, shift: Shift, sign: int) -> Shift:
        return shift.rolled(rolling_of(self.wagers), sign)

    def apply(self, table: Table, entry: Entry) -> None:
        note_hand(table, entry, self.cards, self.number)

    def require_voidable(self, table: Table, entry: Entry) -> None:
        for charge in net(self.transfers()):
            if charge.account is Account.TAB:
                require_unforgiven(table, charge.holder, entry.seq, charge.amount)

    def undo(self, table: Table, void: Entry) -> None:
        table.shoes.put(shoe_of(table, void).voided(self.cards, self.number))

    def request(self, entry: Entry, table: Table) -> Request:
        return RecordHand(
            at=entry.at,
            shoe=shoe_as_asked(entry),
            number=self.number,
            dealer=self.dealer,
            player=as_given_side(self.player),
            banker=as_given_side(self.banker),
            outcome=self.outcome,
            wagers=tuple(Offer.of(wager, table.setup.currency) for wager in self.wagers),
            round=self.round,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordHand(Request):
    """Settle and record a hand

    Give the cards as `player` and `banker`, or as `cards` in dealing order. They are checked against the drawing rules.
    Chemin de fer takes only `player` and `banker`, and banque `right`, `left` and `banker`.
    """

    route: ClassVar[str] = "hands"
    shoe: Annotated[int | None, "It defaults to the shoe that was open at `at`."] = None
    number: Annotated[int | None, "Its number in the shoe. It defaults to the next."] = None
    dealer: Id | None = None
    player: GivenSide = None
    banker: GivenSide = None
    right: GivenSide = None
    left: GivenSide = None
    cards: tuple[Card, ...] | None = None
    outcome: Annotated[Outcome | None, "Checked against the cards, or given alone."] = None
    wagers: tuple[Offer | LooseOffer, ...] | None = None
    round: Annotated[Id | None, "The round that it ends. With no `wagers`, it settles that round's."] = None

    def held_as(self, table: Table, sent: str) -> str | None:
        return banker_spelt(table.head.bank, sent)

    def decide(self, context: Context[Table]) -> Draft:
        at, game = context.when(self.at), context.book.setup.game
        rules = context.book.rules_at(at).rules
        if not isinstance(rules, HouseRules):
            return self._against_a_patron(game, context.dealer(self.dealer)).decide(context)
        refuse_sent(self, ("right", "left"), game)
        deal = resolve(self.player, self.banker, self.cards, self.outcome)
        ended = round_to_end(context, self.round)
        if ended:
            rules = cast(HouseRules, context.book.rules[ended.rules_version].rules)
        settled = settle(deal, self._stakes(context, ended), rules)
        shoe = choose_shoe(context, self.shoe, at)
        number = choose_number(context, shoe, self.number)
        win = -sum(wager.net for wager in settled.wagers)
        dealer = context.dealer(self.dealer)
        hand = Hand(number, dealer, deal.outcome, deal.natural, deal.player, deal.banker, settled.wagers, win)
        flags = shoe_flags(context, self.shoe, shoe, hand.cards, at) | raised(
            no_cards=not all(side and side.cards for side in (deal.player, deal.banker)),
            over_max=settled.over_max,
            under_min=settled.under_min,
            over_differential=beyond_differential(settled.wagers, rules),
            mispay=any(wager.paid not in (None, wager.payout) for wager in settled.wagers),
            extra_coupon=has_extra_coupon(settled.wagers),
        )
        if ended:
            changes = _changes(context, ended, settled.wagers)
            hand = replace(
                hand, dealer=dealer or ended.dealer, round=ended.round, round_seq=ended.seq, changes=changes or None
            )
            flags |= raised(past_posted=added(changes), pinched=removed(changes))
        return ending(context.book, context.book.draft_play(hand, at, flags, shoe.number), ended)

    def _stakes(self, context: Context[Table], ended: KnownRound | None) -> list[Stake]:
        if ended and self.wagers is None:
            return [wager.stake() for wager in ended.wagers]
        return [offer.stake(context, f"/wagers/{index}") for index, offer in enumerate(self.wagers or ())]

    def _against_a_patron(self, game: Game, dealer: str | None) -> RecordBankedHand:
        refuse_sent(self, ["cards", "round"], game)
        return RecordBankedHand(
            at=self.at,
            shoe=self.shoe,
            number=self.number,
            dealer=dealer,
            player=self.player,
            banker=self.banker,
            right=self.right,
            left=self.left,
            outcome=self.outcome,
            wagers=tuple(as_punt(offer, game, f"/wagers/{index}") for index, offer in enumerate(self.wagers or ())),
        )


def _changes(context: Context[Table], ended: KnownRound, wagers: Sequence[Wager]) -> tuple[WagerChange, ...]:
    """A replacement that repeats its original's wagers keeps its changes, so that a reassignment is not one."""
    changes = changes_between(ended.wagers, wagers)
    original = cast(Void, context.void.body).original if context.void else None
    if changes and isinstance(original, Hand) and original.round_seq == ended.seq:
        return changes if changes_between(original.wagers, wagers) else original.changes or ()
    return changes


_EXAMPLE = {
    "dealer": "D17",
    "player": ["4H", "KS", "2C"],
    "banker": ["7D", "QC"],
    "wagers": [{"patron": "P1001", "seat": 3, "bet": "banker", "amount": "500"}],
}
_ROUTE = Route("hands", RecordHand, "record_hand", "Hands", _EXAMPLE, batched=True)
declare(Kind(Table, Hand, _ROUTE, voided_by=(Role.SUPERVISOR,), banked_body=BankedHand))
