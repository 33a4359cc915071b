"""The wagers as they stand at "no more bets", and finding the round that a hand or a misdeal ends."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, cast

from service.books.actors import Role
from service.books.entry import Draft, Entry, Particulars, PlayBody
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.abandoning import with_abandoned
from service.books.table.kinds.offers import LooseOffer, Offer, refuse_sent
from service.books.table.round import KnownRound, PlacedWager, RoundStatus, RoundStep
from service.books.table.state import Table
from service.games.exposure import assess, beyond_differential
from service.games.rules import HouseRules
from service.games.settlement import Stake
from service.money import Amount
from service.names import Id
from service.refusals import Conflict, Invalid


@dataclass(frozen=True, slots=True)
class Round(PlayBody):
    """`exposure` is the most that the house can lose on these wagers."""

    kind: ClassVar[str] = "round"
    round: str
    dealer: str | None
    wagers: tuple[PlacedWager, ...]
    exposure: Amount

    def known(self, entry: Entry) -> KnownRound:
        return KnownRound(self.round, entry.seq, entry.at, entry.rules_version, self.dealer, self.wagers, self.exposure)

    def particulars(self) -> Particulars:
        return Particulars(dealer=self.dealer, amount=max((wager.amount for wager in self.wagers), default=None))

    def round_step(self, entry: Entry) -> RoundStep:
        return RoundStep(entry.seq, self.round, entry.voids or entry.seq, RoundStatus.WAITING)

    def apply(self, table: Table, entry: Entry) -> None:
        table.hold_rounds((*table.rounds_outlasting(self, entry.at), self.known(entry)))

    def require_voidable(self, table: Table, entry: Entry) -> None:
        if (step := table.last_step(self.round)) and step.status is RoundStatus.ENDED:
            raise _ended(step, "Void that entry first.")

    def request(self, entry: Entry, table: Table) -> Request:
        wagers = tuple(Offer.of(wager.stake(), table.setup.currency) for wager in self.wagers)
        return RecordRound(at=entry.at, round=self.round, dealer=self.dealer, wagers=wagers)


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordRound(Request):
    """Lock the bets before the cards

    It posts nothing. The hand or misdeal that names this `round` ends it. Only a house-banked table has rounds.
    """

    route: ClassVar[str] = "rounds"
    round: Annotated[Id, "The terminal's own id for it, used once at this table."]
    dealer: Id | None = None
    wagers: tuple[Offer | LooseOffer, ...] | None = None

    def decide(self, context: Context[Table]) -> Draft:
        table, at = context.book, context.when(self.at)
        if not table.setup.game.house_banked:
            refuse_sent(self, ["round"], table.setup.game)
        rules = cast(HouseRules, table.rules_at(at).rules)
        stakes = [_unpaid(context, offer, f"/wagers/{index}") for index, offer in enumerate(self.wagers or ())]
        risk = assess(stakes, rules)
        self._require_new(context)
        body = Round(self.round, context.dealer(self.dealer), tuple(map(PlacedWager.of, stakes)), risk.exposure)
        flags = raised(
            over_max=risk.over_max, under_min=risk.under_min, over_differential=beyond_differential(stakes, rules)
        )
        shoe = table.shoes.at(at)
        return with_abandoned(context, table.draft_play(body, at, flags, shoe.number if shoe else None))

    def _require_new(self, context: Context[Table]) -> None:
        """Only its own replacement may have a round's id again."""
        step = context.book.last_step(self.round)
        if step and not (context.void and context.void.voids == step.round_seq):
            raise Conflict(
                "duplicate_round",
                f"This table already had round {self.round!r}, as entry {step.round_seq}. Give each round a new id.",
                "/round",
                seq=step.round_seq,
            )


def _unpaid(context: Context[Table], offer: Offer | LooseOffer, pointer: str) -> Stake:
    if offer.paid is not None:
        raise Invalid("invalid_request", "Nothing is paid yet. Give `paid` with the hand.", f"{pointer}/paid")
    return offer.stake(context, pointer)


def round_to_end(context: Context[Table], asked: str | None) -> KnownRound | None:
    """The round that is named, else that of what is replaced."""
    replaced = context.void and context.void.body.round_step(context.void)
    table, name = context.book, asked or (replaced.round if replaced else None)
    if name is None:
        return None
    step = table.last_step(name)
    if step is None or step.status is RoundStatus.VOIDED:
        cause = f"Round {name!r} was voided by entry {step.seq}" if step else f"This table has had no round {name!r}"
        raise Conflict("unknown_round", f"{cause}. Leave `round` out, and give the `wagers`.", "/round")
    if step.status is RoundStatus.ENDED:
        raise _ended(step, "To correct that entry, void it with a replacement.", "/round")
    if held := table.held_round(name):
        return held
    entry = cast(Entry, table.archive.entry(step.round_seq))
    return cast(Round, entry.body).known(entry)


def ending(table: Table, draft: Draft, ended: KnownRound | None) -> Draft:
    """The draft under the rules that the bets were taken by. It `recalls` a round that the head no longer holds."""
    if ended is None:
        return draft
    recalls = None if table.held_round(ended.round) else ended.seq
    return replace(draft, rules_version=ended.rules_version, recalls=recalls)


def ending_step(seq: int, name: str | None, round_seq: int | None) -> RoundStep | None:
    return RoundStep(seq, name, round_seq, RoundStatus.ENDED) if name and round_seq else None


def _ended(step: RoundStep, way_out: str, pointer: str | None = None) -> Conflict:
    detail = f"Round {step.round!r} was ended by entry {step.seq}. {way_out}"
    return Conflict("round_ended", detail, pointer, ended_by=step.seq)


_EXAMPLE = {"round": "r-17", "wagers": [{"patron": "P1001", "seat": 3, "bet": "banker", "amount": "500"}]}
_ROUTE = Route("rounds", RecordRound, "record_round", "Hands", _EXAMPLE, batched=True)
declare(Kind(Table, Round, _ROUTE, voided_by=(Role.SUPERVISOR,)))
