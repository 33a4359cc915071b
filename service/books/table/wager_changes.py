"""How a hand's wagers differ from those of its round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from service.books.accounts import AccountHolder
from service.games.bets import Bet
from service.games.exposure import AnyWager
from service.games.stakes import StakeType
from service.money import Amount

_Spot = tuple[AccountHolder, Bet, StakeType]


@dataclass(frozen=True, slots=True)
class WagerChange:
    """All that a patron, or else a seat, had on a bet in one type of stake: in the round, and in the hand."""

    patron: str | None
    seat: int | None
    bet: Bet
    stake_type: StakeType
    before: Amount
    after: Amount


def changes_between(before: Sequence[AnyWager], after: Sequence[AnyWager]) -> tuple[WagerChange, ...]:
    """To reorder wagers, split a stake or say who sits in a seat changes nothing."""
    sitting = _sole_patrons([*before, *after])
    was, now = _staked(before, sitting), _staked(after, sitting)
    seats = {_spot(wager, sitting): wager.seat for wager in (*before, *after) if wager.seat}
    return tuple(
        WagerChange(spot[0].patron, seats.get(spot), spot[1], spot[2], was[spot], now[spot])
        for spot in {**was, **now}
        if was[spot] != now[spot]
    )


def added(changes: Iterable[WagerChange]) -> Amount:
    return sum(max(change.after - change.before, 0) for change in changes)


def removed(changes: Iterable[WagerChange]) -> Amount:
    return sum(max(change.before - change.after, 0) for change in changes)


def _sole_patrons(wagers: Iterable[AnyWager]) -> dict[int | None, str]:
    """The seats at which just one patron is named."""
    named: dict[int, set[str]] = defaultdict(set)
    for wager in wagers:
        if wager.seat and wager.patron:
            named[wager.seat].add(wager.patron)
    return {seat: patrons.pop() for seat, patrons in named.items() if len(patrons) == 1}


def _spot(wager: AnyWager, sitting: Mapping[int | None, str]) -> _Spot:
    holder = AccountHolder.of(wager.patron or sitting.get(wager.seat), wager.seat)
    return holder, wager.bet, wager.stake_type or StakeType.CASH


def _staked(wagers: Iterable[AnyWager], sitting: Mapping[int | None, str]) -> Counter[_Spot]:
    sums: Counter[_Spot] = Counter()
    for wager in wagers:
        sums[_spot(wager, sitting)] += wager.amount
    return sums
