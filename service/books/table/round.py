"""What a table remembers of its rounds. Its head holds two at most, and the journal has the rest."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from service.games.bets import Bet
from service.games.rules import CommissionMethod
from service.games.settlement import Stake
from service.games.stakes import StakeType, unless_cash
from service.money import Amount


@dataclass(frozen=True, slots=True)
class PlacedWager:
    """A wager before the cards. Cash has no `stake_type`."""

    patron: str | None
    seat: int | None
    bet: Bet
    amount: Amount
    commission_method: CommissionMethod | None = None
    stake_type: StakeType | None = None

    @classmethod
    def of(cls, stake: Stake) -> "PlacedWager":
        stake_type = unless_cash(stake.stake_type)
        return cls(stake.patron, stake.seat, stake.bet, stake.amount, stake.commission_method, stake_type)

    def stake(self) -> Stake:
        return Stake(self.patron, self.seat, self.bet, self.amount, None, self.commission_method, self.stake_type)


class RoundStatus(StrEnum):
    WAITING = "waiting"
    ENDED = "ended"
    VOIDED = "voided"


class RoundStep(Struct, frozen=True, gc=False):
    """That entry `seq` leaves the round of entry `round_seq` with this status. It is a row of the table `rounds`."""

    seq: int
    round: str
    round_seq: int
    status: RoundStatus

    def undone(self) -> "RoundStep":
        status = RoundStatus.WAITING if self.status is RoundStatus.ENDED else RoundStatus.VOIDED
        return RoundStep(self.seq, self.round, self.round_seq, status)


@dataclass(frozen=True, slots=True)
class AbandonedRound:
    """A round that was still open when play went on. `amount` is the sum of its stakes."""

    round: str
    seq: int
    at: datetime
    amount: Amount


@dataclass(frozen=True, slots=True)
class KnownRound:
    """All that it takes to end a round, and the entry that did."""

    round: str
    seq: int
    at: datetime
    rules_version: int
    dealer: str | None
    wagers: tuple[PlacedWager, ...]
    exposure: Amount
    ended_by: int | None = None

    def step(self) -> RoundStep:
        status = RoundStatus.ENDED if self.ended_by else RoundStatus.WAITING
        return RoundStep(self.ended_by or self.seq, self.round, self.seq, status)

    def abandoned(self) -> AbandonedRound:
        return AbandonedRound(self.round, self.seq, self.at, sum(wager.amount for wager in self.wagers))


Held = tuple[KnownRound, ...]
"""The latest round in time, and then any that came late. One that has ended stays, since a void may open it again."""


def outlasting(held: Held, moment: datetime, *, of_a_round: bool) -> Held:
    """Those that play at this moment does not leave behind. A late round also takes the place of the last late one."""
    return tuple(each for each in (held[:1] if of_a_round else held) if each.at > moment)


def after_step(held: Held, step: RoundStep) -> Held:
    ended_by = step.seq if step.status is RoundStatus.ENDED else None
    return tuple(
        replace(each, ended_by=ended_by) if each.seq == step.round_seq else each
        for each in held
        if each.seq != step.round_seq or step.status is not RoundStatus.VOIDED
    )
