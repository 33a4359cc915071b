"""What the house risks on a hand's stakes, before a card is dealt."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from service.games.bets import Bet
from service.games.odds import possible_lines
from service.games.rules import HouseRules
from service.games.settlement import Settlement, Stake, require_offered, settle_on_line
from service.games.stakes import StakeType
from service.money import Amount


class AnyWager(Protocol):
    """A wager, settled or not."""

    @property
    def patron(self) -> str | None: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def bet(self) -> Bet: ...
    @property
    def amount(self) -> Amount: ...
    @property
    def stake_type(self) -> StakeType | None: ...


@dataclass(frozen=True, slots=True)
class Risk:
    """`exposure` is the most that the house can lose, after commission. It is 0 if no hand would cost it anything."""

    exposure: Amount
    over_max: bool
    under_min: bool


def assess(stakes: Sequence[Stake], rules: HouseRules) -> Risk:
    """Over every hand that a full shoe can deal. Each stake is settled once for each line of its bet."""
    by_bet: dict[Bet, list[Stake]] = defaultdict(list)
    for index, stake in enumerate(stakes):
        require_offered(stake.bet, rules, index)
        by_bet[stake.bet].append(stake)
    lines = possible_lines(rules)
    settlements: list[Settlement] = []
    costs = []
    for bet, staked in by_bet.items():
        settled = {line: settle_on_line(line, staked, rules) for line in set(lines[bet])}
        cost = {line: sum(wager.net for wager in each.wagers) for line, each in settled.items()}
        costs.append([cost[line] for line in lines[bet]])
        settlements += settled.values()
    return Risk(
        exposure=max([0, *map(sum, zip(*costs, strict=True))]),
        over_max=any(each.over_max for each in settlements),
        under_min=any(each.under_min for each in settlements),
    )


def beyond_differential(wagers: Iterable[AnyWager], rules: HouseRules) -> Amount:
    """How much further the stakes on Banker are from those on Player than the rules allow."""
    if rules.max_differential is None:
        return 0
    signs = {Bet.BANKER: 1, Bet.PLAYER: -1}
    return max(abs(sum(signs.get(wager.bet, 0) * wager.amount for wager in wagers)) - rules.max_differential, 0)
