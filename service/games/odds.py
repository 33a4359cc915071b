"""Exact edges and variances. An edge is the house's expected win on one unit of action.

A free stake loses nothing, so its edge is negative: what it is expected to cost.
Commission counts at its nominal rate, and winnings before they are rounded to the currency.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from operator import mul

from service.games.bets import LOSE, PUSH, Bet, Definition, Match, OnEnding, OnPairs, definition
from service.games.counting import Matches, count_both, count_endings, count_matches
from service.games.drawing import ENDINGS, Ending, Outcome
from service.games.rules import HouseRules
from service.games.shoe import ShoeCards
from service.money import Amount

_RULES_CACHED = 1024

Position = tuple[Bet, bool]
"""A bet, and whether what is staked on it is free."""


@dataclass(frozen=True, slots=True)
class Odds:
    """`combinations` counts ordered six-card sequences. A figure that needs unknown ranks or suits is None.

    `losses` has each bet's chance of losing.
    """

    cards: int
    combinations: Mapping[Outcome, int]
    edges: Mapping[Bet, Fraction | None]
    losses: Mapping[Bet, Fraction]

    def rolling_win_rate(self, bet: Bet) -> Fraction | None:
        """The house's expected win on each unit of rolling chips that is lost. A bet that cannot lose has none."""
        exact = self.edges[bet]
        return exact / self.losses[bet] if exact is not None and self.losses[bet] else None

    def free_stake_cost(self, bet: Bet) -> Fraction | None:
        """What one unit of a free stake is expected to be paid on one hand."""
        exact = self.edges[bet]
        return None if exact is None else self.losses[bet] - exact


def shoe_odds(shoe: ShoeCards, rules: HouseRules, bets: Iterable[Bet] | None = None) -> Odds:
    """The odds of the shoe's next hand: for the bets that the rules offer, unless others are named."""
    endings, matches = count_endings(shoe), count_matches(shoe)
    combinations = dict.fromkeys((Outcome.BANKER, Outcome.PLAYER, Outcome.TIE), 0)
    for ending, ways in endings.items():
        combinations[ending.outcome] += ways
    edges: dict[Bet, Fraction | None] = {}
    losses = {}
    for bet in rules.offered if bets is None else bets:
        defined = definition(bet, rules.variant)
        if isinstance(defined, OnPairs) and defined.match > shoe.known:
            edges[bet] = None
            continue
        by_line = _ways_by_line(defined, endings, matches)
        edges[bet], losses[bet] = _edge(by_line, _gains(bet, rules)), Fraction(by_line[LOSE], by_line.total())
    return Odds(shoe.size, combinations, edges, losses)


def edge(bet: Bet, rules: HouseRules, *, free: bool = False) -> Fraction:
    """The bet's edge on a fresh shoe."""
    return _fresh_edges(rules)[bet, free]


def variance(actions: Mapping[Bet, Amount], rules: HouseRules, free: Mapping[Bet, Amount] | None = None) -> int:
    """The variance of the house's win on one hand from a fresh shoe, in squared smallest units.

    `actions` is the money on each bet and `free` the free stakes, all on bets that the rules offer. Halves round up.
    """
    places, covariances, denominator = _covariances(rules, bool(free))
    staked = [(places[bet, False], action) for bet, action in actions.items()]
    if free:
        staked += [(places[bet, True], action) for bet, action in free.items()]
    exact = 0
    for place, action in staked:
        row = covariances[place]
        exact += action * sum([row[other] * amount for other, amount in staked])
    return (2 * exact + denominator) // (2 * denominator)


@lru_cache(_RULES_CACHED)
def possible_lines(rules: HouseRules) -> dict[Bet, tuple[str, ...]]:
    """A column for each bet that is offered, and a row for each way in which a fresh shoe can decide them all."""
    joint = _joint_lines(rules.decks, tuple(definition(bet, rules.variant) for bet in rules.offered))
    rows = [lines for lines, ways in joint.items() if ways]
    return dict(zip(rules.offered, zip(*rows, strict=True), strict=True))


def _gains(bet: Bet, rules: HouseRules, free: bool = False) -> dict[str, Fraction]:
    """The patron's gain on one unit, by line."""
    kept = 1 - Fraction(rules.commission.rate) if rules.charges_commission(bet) else 1
    wins = {line: Fraction(odds) * kept for line, odds in rules.pays(bet).items()}
    return {LOSE: Fraction(0 if free else -1), PUSH: Fraction(0), **wins}


def _edge(ways: Counter[str], gains: Mapping[str, Fraction]) -> Fraction:
    return Fraction(-sum(gains[line] * count for line, count in ways.items()), ways.total())


@cache
def _lines(bet: OnEnding) -> dict[Ending, str]:
    return {ending: bet.line(ending) for ending in ENDINGS}


def _ways_by_line(bet: Definition, endings: Mapping[Ending, int], matches: Mapping[Matches, int]) -> Counter[str]:
    ways: dict[str, int] = defaultdict(int)
    if isinstance(bet, OnPairs):
        for shared, count in matches.items():
            ways[bet.line(*shared)] += count
    else:
        lines = _lines(bet)
        for ending, count in endings.items():
            ways[lines[ending]] += count
    return Counter(ways)


@lru_cache(_RULES_CACHED)
def _fresh_edges(rules: HouseRules) -> dict[Position, Fraction]:
    odds = shoe_odds(ShoeCards.fresh(rules.decks), rules, Bet)
    paid_for = {(bet, False): exact for bet, exact in odds.edges.items() if exact is not None}
    return paid_for | {(bet, True): -cost for bet in Bet if (cost := odds.free_stake_cost(bet)) is not None}


@cache
def _fresh_hands(decks: int, with_pairs: bool) -> dict[Matches, Counter[Ending]]:
    """Telling pairs apart takes several times as long, so it is left out where no bet reads them."""
    shoe = ShoeCards.fresh(decks)
    return count_both(shoe) if with_pairs else {(Match.NOTHING, Match.NOTHING): count_endings(shoe)}


@lru_cache(_RULES_CACHED)
def _joint_lines(decks: int, bets: tuple[Definition, ...]) -> Counter[tuple[str, ...]]:
    """The ways for a fresh shoe to hit each combination of these bets' lines."""
    joint: Counter[tuple[str, ...]] = Counter()
    with_pairs = any(isinstance(bet, OnPairs) for bet in bets)
    for matches, endings in _fresh_hands(decks, with_pairs).items():
        columns = [
            _lines(bet) if isinstance(bet, OnEnding) else dict.fromkeys(endings, bet.line(*matches)) for bet in bets
        ]
        for ending, ways in endings.items():
            joint[tuple([column[ending] for column in columns])] += ways
    return joint


@lru_cache(_RULES_CACHED)
def _covariances(rules: HouseRules, with_free: bool) -> tuple[dict[Position, int], list[list[int]], int]:
    """Each position's place, and by their places the covariance of each two, as integers over one denominator."""
    bets = rules.offered
    joint = _joint_lines(rules.decks, tuple(definition(bet, rules.variant) for bet in bets))
    gains = {(bet, free): _gains(bet, rules, free) for bet in bets for free in {False, with_free}}
    scale = lcm(*(gain.denominator for lines in gains.values() for gain in lines.values()))
    columns = []
    for (bet, _), by_line in gains.items():
        index, scaled = bets.index(bet), {line: int(gain * scale) for line, gain in by_line.items()}
        columns.append([scaled[lines[index]] for lines in joint])
    weighted = [list(map(mul, column, joint.values())) for column in columns]
    sums, places, hands = list(map(sum, weighted)), range(len(gains)), joint.total()
    covariances = [[hands * sum(map(mul, weighted[a], columns[b])) - sums[a] * sums[b] for b in places] for a in places]
    return dict(zip(gains, places, strict=True)), covariances, (hands * scale) ** 2
