"""Who comes to play, and how they bet.

A quarter has only some thousands of hands, so stakes are alike and ties and side bets are popular. A few large bettors
would leave its hold to chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from service.games.bets import Bet
from service.games.rules import HouseRules, Rules
from service.money import Amount

_USUAL_BETS_IN_CHIPS = (2, 3, 3, 4, 4, 4, 5, 6)
_CHIPS_PRESSED = (-1, 0, 0, 0, 0, 1, 2)
_CHIPS_IN_A_MINIMUM = 2
_PLAYS_A_HAND = 0.92
_ONE_IN_SO_MANY_HAS_CREDIT = 15
_MOST_CROWDS = 10


@dataclass(frozen=True, slots=True)
class Patron:
    """Habits that are the same every night. The usual bet is so many `chips`, each of half the table's minimum."""

    id: str
    chips: int
    favours_banker: float
    takes_long_shots: float
    has_credit: bool = False

    def usual_bet(self, rules: Rules) -> Amount:
        return self.chips * chip(rules)

    def bets(self, rules: HouseRules, random: Random) -> list[tuple[Bet, Amount]]:
        """What they would put on the next hand, the main bet first."""
        if random.random() > _PLAYS_A_HAND:
            return []
        stake = max(least_bet(rules), self.usual_bet(rules) + random.choice(_CHIPS_PRESSED) * chip(rules))
        bets = [(Bet.BANKER if random.random() < self.favours_banker else Bet.PLAYER, stake)]
        if random.random() < self.takes_long_shots:
            bets.append((random.choice((Bet.TIE, Bet.TIE, *rules.side_bets)), chip(rules)))
        return bets


def least_bet(rules: Rules) -> Amount:
    if rules.min_bet is None:
        raise ValueError("A simulated table needs a `min_bet`, which sizes its patrons' bets.")
    return rules.min_bet


def chip(rules: Rules) -> Amount:
    return least_bet(rules) // _CHIPS_IN_A_MINIMUM


def _regular(number: int) -> Patron:
    habits = Random(number)
    chips, has_credit = habits.choice(_USUAL_BETS_IN_CHIPS), number % _ONE_IN_SO_MANY_HAS_CREDIT == 0
    return Patron(f"P{number}", chips, habits.uniform(0.35, 0.7), habits.uniform(0.3, 0.9), has_credit)


REGULARS = tuple(map(_regular, range(1001, 1301)))


def crowds(tables: int, random: Random) -> list[Sequence[Patron]]:
    """Share the regulars among a night's tables, so that on a floor of up to ten nobody sits at two."""
    regulars, shares = random.sample(REGULARS, len(REGULARS)), min(tables, _MOST_CROWDS)
    return [regulars[table % shares :: shares] for table in range(tables)]
