"""Adding up one table's day. The workers feed this from SQL, and verification feeds it from the journal."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from service.books.figures import Counted, Play
from service.games.bets import Bet
from service.games.odds import edge
from service.games.rules import HouseRules, Rules
from service.money import Amount, nearest
from service.reports.figures import BetFigures, Figures

RulesOf = Callable[[int], Rules]
"""A table's rules by version."""


@dataclass(frozen=True, slots=True)
class TableDay:
    """`prior_period` is the part of `figures` that belongs to locked days.

    `shifts` are by number, as text since it is a JSON key. `patrons` has the house's win from each.
    """

    figures: Figures
    prior_period: Figures | None
    bets: dict[str, BetFigures]
    shifts: dict[str, Counted]
    patrons: dict[str, Amount]


class Tally:
    def __init__(self) -> None:
        self._play: dict[bool, Play] = defaultdict(Play)
        self._counts: dict[tuple[bool, int], Counted] = defaultdict(Counted)
        self._bets: dict[tuple[bool, int, str], list[int]] = defaultdict(lambda: [0, 0, 0])
        self._patrons: dict[str, Amount] = defaultdict(int)

    def add_play(self, prior_period: bool, play: Play) -> None:
        self._play[prior_period] += play

    def add_counts(self, prior_period: bool, shift: int, counted: Counted) -> None:
        self._counts[prior_period, shift] += counted

    def add_wagers(self, prior_period: bool, version: int, bet: str, count: int, action: Amount, net: Amount) -> None:
        sums = self._bets[prior_period, version, bet]
        sums[0] += count
        sums[1] += action
        sums[2] -= net

    def add_patron(self, patron: str, net: Amount) -> None:
        self._patrons[patron] -= net

    def close(self, rules_of: RulesOf, outstanding: Amount) -> TableDay | None:
        """The day's figures, or None when the table had nothing to report."""
        bets = self._by_bet(rules_of)
        shifts = {
            str(number): Counted.total(counted for (_, shift), counted in self._counts.items() if shift == number)
            for number in sorted({shift for _, shift in self._counts})
        }
        figures = Figures(
            Play.total(self._play.values()),
            Counted.total(shifts.values()),
            sum(bet.theoretical_win for bet in bets.values()),
            outstanding,
        )
        shifts = {number: counted for number, counted in shifts.items() if counted}
        patrons = {patron: win for patron, win in sorted(self._patrons.items()) if win}
        if not (figures or bets or shifts or patrons):
            return None
        return TableDay(figures, self._prior_period(rules_of) or None, bets, shifts, patrons)

    def _prior_period(self, rules_of: RulesOf) -> Figures:
        actions = [(version, bet, sums[1]) for (prior, version, bet), sums in self._bets.items() if prior]
        counted = Counted.total(counted for (prior, _), counted in self._counts.items() if prior)
        return Figures(self._play.get(True, Play()), counted, nearest(expected_win(actions, rules_of)))

    def _by_bet(self, rules_of: RulesOf) -> dict[str, BetFigures]:
        bets: dict[str, BetFigures] = {}
        exact = Fraction()
        for name in Bet:
            groups = [(version, sums) for (_, version, bet), sums in self._bets.items() if bet == name]
            if not groups:
                continue
            # The running total is rounded, not each bet, so the bets add up to the day's one rounding.
            before = nearest(exact)
            exact += expected_win([(version, name, sums[1]) for version, sums in groups], rules_of)
            wagers, handle, win = (sum(column) for column in zip(*(sums for _, sums in groups), strict=True))
            bets[name.value] = BetFigures(wagers, handle, win, nearest(exact) - before)
        return {name: figures for name, figures in bets.items() if figures}


def expected_win(actions: Iterable[tuple[int, str, Amount]], rules_of: RulesOf) -> Fraction:
    """The house's exact expectation on stakes, each given as its rules' version, its bet and its action."""
    return sum(
        (action * edge(Bet(bet), cast(HouseRules, rules_of(version))) for version, bet, action in actions), Fraction()
    )


def play_of(row: Mapping[str, int]) -> Play:
    return Play(*(row[name] for name in Play.__dataclass_fields__))


def counted_of(row: Mapping[str, int]) -> Counted:
    return Counted(*(row[name] for name in Counted.__dataclass_fields__))
