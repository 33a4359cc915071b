"""What rolling and free stakes add to a table's figures, its flags and its tray."""

from collections.abc import Iterable

from service.books.accounts import AccountHolder
from service.books.figures import Play
from service.books.table.shift import Rolling
from service.games.settlement import Result, Wager
from service.games.stakes import StakeType, nature
from service.money import Amount


def figures_apart(wager: Wager) -> Play:
    """The figures that only a rolling or a free stake has."""
    staked, won = nature(wager.stake_type), wager.result is Result.WIN
    taken = wager.action if wager.result is Result.LOSE or (won and staked.single_use) else 0
    if staked.rolls:
        return Play(rolling_wagered=wager.action, rolling_volume=taken, rolling_win=-wager.net)
    if staked.free:
        return Play(promo_played=wager.action, promo_taken=taken, promo_paid=wager.net)
    return Play()


def coupons_by_holder(wagers: Iterable[Wager]) -> dict[AccountHolder, list[Amount]]:
    coupons: dict[AccountHolder, list[Amount]] = {}
    for wager in wagers:
        if wager.stake_type and nature(wager.stake_type).single_use:
            coupons.setdefault(AccountHolder.of(wager.patron, wager.seat), []).append(wager.amount)
    return coupons


def has_extra_coupon(wagers: Iterable[Wager]) -> bool:
    return any(len(stakes) > 1 for stakes in coupons_by_holder(wagers).values())


def rolling_of(wagers: Iterable[Wager]) -> Rolling | None:
    """What a hand's rolling wagers add to its shift, if it has any."""
    rolled = [
        Rolling(-w.net, rolling_taken(w.stake_type, w.amount, w.payout if w.paid is None else w.paid))
        for w in wagers
        if w.stake_type and nature(w.stake_type).rolls
    ]
    return Rolling.total(rolled) if rolled else None


def rolling_taken(stake_type: StakeType | None, amount: Amount | None, paid: Amount) -> Amount:
    """The rolling chips that reached the tray, by what really changed hands. The dealer pays only cash chips."""
    taken = max(-paid, 0) if nature(stake_type).rolls else 0
    return taken if amount is None else min(taken, amount)
