"""Settling the wagers on a house-banked hand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from service.games.bets import LOSE, MAIN_BETS, PUSH, Bet, definition
from service.games.lines import line_hit, needed
from service.games.punto import Deal
from service.games.rules import CommissionMethod, HouseRules, OverLimit
from service.games.stakes import StakeType, nature, unless_cash
from service.money import Amount, share
from service.refusals import Invalid


class Result(StrEnum):
    WIN = "win"
    LOSE = "lose"
    PUSH = "push"


class Stake(NamedTuple):
    """Made for every wager and never stored, and a tuple is made faster than a frozen dataclass."""

    patron: str | None
    seat: int | None
    bet: Bet
    amount: Amount
    paid: Amount | None = None
    commission_method: CommissionMethod | None = None
    stake_type: StakeType | None = None


@dataclass(frozen=True, slots=True)
class Wager:
    """A settled stake.

    `action` is the part of `amount` that played, `payout` what the dealer owes beyond the stake, `net` the
    patron's gain after commission, and `paid` what changed hands, if the terminal said. Cash has no `stake_type`.
    """

    patron: str | None
    seat: int | None
    bet: Bet
    amount: Amount
    action: Amount
    result: Result
    winnings: Amount
    commission: Amount
    commission_method: CommissionMethod
    payout: Amount
    net: Amount
    paid: Amount | None
    stake_type: StakeType | None = None


@dataclass(frozen=True, slots=True)
class Settlement:
    wagers: tuple[Wager, ...]
    over_max: bool
    under_min: bool


class _Terms(NamedTuple):
    """What all the stakes on one bet have in common on this hand."""

    result: Result
    odds: tuple[int, int]
    charged: bool
    least: Amount | None
    most: Amount | None


def settle(deal: Deal, stakes: Sequence[Stake], rules: HouseRules) -> Settlement:
    return _settle(partial(_line, deal, rules), stakes, rules)


def settle_on_line(line: str, stakes: Sequence[Stake], rules: HouseRules) -> Settlement:
    """Stakes on one bet, as any hand that hits this line of it would settle them."""
    return _settle(lambda bet, index: line, stakes, rules)


def _settle(line_of: Callable[[Bet, int], str], stakes: Sequence[Stake], rules: HouseRules) -> Settlement:
    known: dict[Bet, _Terms] = {}
    wagers = []
    over_max = under_min = False
    for index, stake in enumerate(stakes):
        terms = known.get(stake.bet)
        if terms is None:
            terms = known[stake.bet] = _terms(stake.bet, line_of(stake.bet, index), rules)
        action = stake.amount
        if terms.least is not None and action < terms.least:
            under_min = True
        if terms.most is not None and action > terms.most:
            over_max = True
            if rules.over_limit is OverLimit.CAP:
                action = terms.most
        wagers.append(_wager(stake, action, terms, rules))
    return Settlement(tuple(wagers), over_max, under_min)


def not_offered(bet: str, offered: Iterable[str], pointer: str) -> Invalid:
    names = [str(each) for each in offered]
    detail = f"This table does not offer {bet}. It offers {', '.join(names)}."
    return Invalid("bet_not_offered", detail, pointer, offered=names)


def require_offered(bet: Bet, rules: HouseRules, index: int) -> None:
    if bet not in MAIN_BETS and bet not in rules.side_bets:
        raise not_offered(bet, rules.offered, f"/wagers/{index}/bet")


def _line(deal: Deal, rules: HouseRules, bet: Bet, index: int) -> str:
    require_offered(bet, rules, index)
    defined = definition(bet, rules.variant)
    line = line_hit(defined, deal)
    if line is None:
        detail = f"What was given does not decide this {bet} bet. Send {needed(defined)}."
        raise Invalid("needs_cards", detail, f"/wagers/{index}/bet")
    return line


def _terms(bet: Bet, line: str, rules: HouseRules) -> _Terms:
    if line in (LOSE, PUSH):
        return _Terms(Result.LOSE if line == LOSE else Result.PUSH, (0, 1), False, *rules.limits(bet))
    odds = rules.pays(bet)[line].as_integer_ratio()
    return _Terms(Result.WIN, odds, rules.charges_commission(bet), *rules.limits(bet))


def _wager(stake: Stake, action: Amount, terms: _Terms, rules: HouseRules) -> Wager:
    charge = rules.commission
    method = stake.commission_method or charge.method
    winnings = action * terms.odds[0] // terms.odds[1]
    commission = share(winnings, charge.rate, charge.step, charge.rounding) if terms.charged else 0
    stake_type = stake.stake_type and unless_cash(stake.stake_type)
    at_risk = 0 if stake_type and nature(stake_type).free else action
    gross = -at_risk if terms.result is Result.LOSE else winnings
    net = gross - commission
    return Wager(
        stake.patron,
        stake.seat,
        stake.bet,
        stake.amount,
        action,
        terms.result,
        winnings,
        commission,
        method,
        net if method is CommissionMethod.DEDUCT else gross,
        net,
        stake.paid,
        stake_type,
    )
