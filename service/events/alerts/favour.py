"""How unlikely it is that a dealer's slips fell to one patron as they did. Pure.

Patrons speak up when they are paid short, so honest mispays may well all be overpayments. What counts is therefore how
often the patron is overpaid, and not which way the mispays lean.
"""

from dataclasses import dataclass
from math import exp, lgamma, log, log1p

FEWEST = 3
"""Fewer overpayments than this are no pattern, whatever their chance."""

_LONGEST_ODDS = 10**15


@dataclass(frozen=True, slots=True)
class Payouts:
    """A patron's wagers under one dealer, and everyone else's on the same hands."""

    wagers: int
    overpaid: int
    underpaid: int
    others_wagers: int
    others_overpaid: int

    def odds(self, usual_one_in: int) -> int:
        """Slips alone overpay so many of the wagers once in so many times.

        A dealer who is careless with everyone, or in both directions, is judged by that rate and not by the usual one.
        """
        if self.overpaid < FEWEST:
            return 1
        rate = max(1 / usual_one_in, self.underpaid / self.wagers, self.others_overpaid / max(self.others_wagers, 1))
        if self.overpaid <= rate * self.wagers:
            return 1
        return int(1 / max(_at_least(self.overpaid, self.wagers, rate), 1 / _LONGEST_ODDS))


def _at_least(hits: int, tries: int, rate: float) -> float:
    """A binomial tail that starts above the mean, so that its terms only shrink."""
    ways = lgamma(tries + 1) - lgamma(hits + 1) - lgamma(tries - hits + 1)
    term, total = exp(ways + hits * log(rate) + (tries - hits) * log1p(-rate)), 0.0
    while total + term > total:
        total += term
        term *= (tries - hits) / (hits + 1) * rate / (1 - rate)
        hits += 1
    return total
