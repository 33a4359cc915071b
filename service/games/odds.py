"""Exact edges and variances. An edge is the house's expected win on one unit of action.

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


@dataclass(frozen=True, slots=True)
class Odds:
    """`combinations` counts ordered six-card sequences. An edge that needs unknown ranks or suits is None."""

    cards: int
    combinations: Mapping[Outcome, int]
    edges: Mapping[Bet, Fraction | None]


def shoe_odds(shoe: ShoeCards, rules: HouseRules, bets: Iterable[Bet] | None = None) -> Odds:
    """The odds of the shoe's next hand: for the bets that the rules offer, unless others are named."""
    endings, matches = count_endings(shoe), count_matches(shoe)
    combinations = dict.fromkeys((Outcome.BANKER, Outcome.PLAYER, Outcome.TIE), 0)
    for ending, ways in endings.items():
        combinations[ending.outcome] += ways
    edges: dict[Bet, Fraction | None] = {}
    for bet in rules.offered if bets is None else bets:
        defined = definition(bet, rules.variant)
        unknown = isinstance(defined, OnPairs) and defined.match > shoe.known
        edges[bet] = None if unknown else _edge(_ways_by_line(defined, endings, matches), _gains(bet, rules))
    return Odds(shoe.size, combinations, edges)


def edge(bet: Bet, rules: HouseRules) -> Fraction:
    """The bet's edge on a fresh shoe."""
    return _fresh_edges(rules)[bet]


def variance(actions: Mapping[Bet, Amount], rules: HouseRules) -> int:
    """The variance of the house's win on one hand from a fresh shoe, in squared smallest units.

    `actions` is the total on each bet, all of which the rules offer. Halves round up.
    """
    covariances, denominator = _covariances(rules)
    exact = 0
    for bet, action in actions.items():
        row = covariances[bet]
        exact += action * sum([row[other] * amount for other, amount in actions.items()])
    return (2 * exact + denominator) // (2 * denominator)


def _gains(bet: Bet, rules: HouseRules) -> dict[str, Fraction]:
    """The patron's gain on one unit, by line."""
    kept = 1 - Fraction(rules.commission.rate) if rules.charges_commission(bet) else 1
    wins = {line: Fraction(odds) * kept for line, odds in rules.pays(bet).items()}
    return {LOSE: Fraction(-1), PUSH: Fraction(0), **wins}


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
def _fresh_edges(rules: HouseRules) -> dict[Bet, Fraction]:
    odds = shoe_odds(ShoeCards.fresh(rules.decks), rules, Bet)
    return {bet: exact for bet, exact in odds.edges.items() if exact is not None}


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
def _covariances(rules: HouseRules) -> tuple[dict[Bet, dict[Bet, int]], int]:
    """The covariance of each two offered bets, as integers over one denominator."""
    bets = rules.offered
    joint = _joint_lines(rules.decks, tuple(definition(bet, rules.variant) for bet in bets))
    gains = {bet: _gains(bet, rules) for bet in bets}
    scale = lcm(*(gain.denominator for lines in gains.values() for gain in lines.values()))
    columns = {}
    for index, bet in enumerate(bets):
        scaled = {line: int(gain * scale) for line, gain in gains[bet].items()}
        columns[bet] = [scaled[lines[index]] for lines in joint]
    weighted = {bet: list(map(mul, columns[bet], joint.values())) for bet in bets}
    sums = {bet: sum(weighted[bet]) for bet in bets}
    hands = joint.total()
    covariances = {
        a: {b: hands * sum(map(mul, weighted[a], columns[b])) - sums[a] * sums[b] for b in bets} for a in bets
    }
    return covariances, (hands * scale) ** 2
