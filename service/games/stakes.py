"""Every type of stake against the house, defined once for settlement, odds and the reports."""

from dataclasses import dataclass
from enum import StrEnum


class StakeType(StrEnum):
    CASH = "cash"
    ROLLING = "rolling"
    PROMO = "promo"
    COUPON = "coupon"


@dataclass(frozen=True, slots=True)
class Nature:
    """Any stake is taken on a loss, kept on a push, and paid in cash chips on a win. Beyond that:

    One that `rolls` can only be played, and is counted apart. One that is `free` is no money, so losing it moves
    none. One that is `single_use` is taken on a win too, and a patron may play one on a hand.
    """

    rolls: bool = False
    free: bool = False
    single_use: bool = False


_NATURES: dict[str | None, Nature] = {
    None: Nature(),
    StakeType.CASH: Nature(),
    StakeType.ROLLING: Nature(rolls=True),
    StakeType.PROMO: Nature(free=True),
    StakeType.COUPON: Nature(free=True, single_use=True),
}


def nature(stake_type: str | None) -> Nature:
    return _NATURES[stake_type]


def unless_cash(stake_type: StakeType | None) -> StakeType | None:
    """A type as it is stored. Cash is None, so that most wagers spend no room on theirs."""
    return None if stake_type is StakeType.CASH else stake_type
