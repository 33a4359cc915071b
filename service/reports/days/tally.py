"""Adding up one table's day. The workers feed this from SQL, and verification feeds it from the journal."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol, cast

from service.books.figures import Counted, Play
from service.games.bets import Bet
from service.games.odds import edge
from service.games.rules import HouseRules, Rules
from service.games.stakes import nature
from service.money import Amount, nearest
from service.reports.figures import BetFigures, Figures

RulesOf = Callable[[int], Rules]
"""A table's rules by version."""


class Staked(Protocol):
    """A wager, or a sum of those that are alike in all but their `action`."""

    @property
    def rules_version(self) -> int: ...
    @property
    def bet(self) -> str: ...
    @property
    def stake_type(self) -> str | None: ...
    @property
    def action(self) -> Amount: ...


@dataclass(slots=True)
class _Alike:
    prior_period: bool
    rules_version: int
    bet: str
    stake_type: str | None
    wagers: int = 0
    action: Amount = 0
    win: Amount = 0


@dataclass(frozen=True, slots=True)
class TableDay:
    """`prior_period` is the part of `figures` that belongs to locked days.

    `shifts` are by number, as text since it is a JSON key. `patrons` has the house's win from each.
    `moved_to` is the day's pit, if that is not the one in which the table was opened.
    """

    figures: Figures
    prior_period: Figures | None
    bets: dict[str, BetFigures]
    shifts: dict[str, Counted]
    patrons: dict[str, Amount]
    moved_to: str | None = None


class Tally:
    def __init__(self) -> None:
        self._play: dict[bool, Play] = defaultdict(Play)
        self._counts: dict[tuple[bool, int], Counted] = defaultdict(Counted)
        self._bets: dict[tuple[bool, int, str, str | None], _Alike] = {}
        self._patrons: dict[str, Amount] = defaultdict(int)

    def add_play(self, prior_period: bool, play: Play) -> None:
        self._play[prior_period] += play

    def add_counts(self, prior_period: bool, shift: int, counted: Counted) -> None:
        self._counts[prior_period, shift] += counted

    def add_wagers(self, prior_period: bool, staked: Staked, count: int, net: Amount) -> None:
        key = prior_period, staked.rules_version, staked.bet, staked.stake_type
        sums = self._bets.get(key) or self._bets.setdefault(key, _Alike(*key))
        sums.wagers += count
        sums.action += staked.action
        sums.win -= net

    def add_patron(self, patron: str, net: Amount) -> None:
        self._patrons[patron] -= net

    def recorded(self) -> Figures:
        """The figures that are plain sums."""
        return Figures(Play.total(self._play.values()), Counted.total(self._counts.values()))

    def close(self, rules_of: RulesOf, outstanding: Amount, moved_to: str | None = None) -> TableDay | None:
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
        return TableDay(figures, self._prior_period(rules_of) or None, bets, shifts, patrons, moved_to)

    def _prior_period(self, rules_of: RulesOf) -> Figures:
        actions = [sums for sums in self._bets.values() if sums.prior_period]
        counted = Counted.total(counted for (prior, _), counted in self._counts.items() if prior)
        return Figures(self._play.get(True, Play()), counted, nearest(expected_win(actions, rules_of)))

    def _by_bet(self, rules_of: RulesOf) -> dict[str, BetFigures]:
        bets: dict[str, BetFigures] = {}
        exact = Fraction()
        for name in Bet:
            groups = [sums for sums in self._bets.values() if sums.bet == name]
            if not groups:
                continue
            # The running total is rounded, not each bet, so the bets add up to the day's one rounding.
            before = nearest(exact)
            exact += expected_win(groups, rules_of)
            wagers, win = sum(sums.wagers for sums in groups), sum(sums.win for sums in groups)
            bets[name.value] = BetFigures(wagers, handle_of(groups), win, nearest(exact) - before)
        return {name: figures for name, figures in bets.items() if figures}


def handle_of(stakes: Iterable[Staked]) -> Amount:
    return sum(staked.action for staked in stakes if not nature(staked.stake_type).free)


def expected_win(stakes: Iterable[Staked], rules_of: RulesOf) -> Fraction:
    """The house's exact expectation, less what the free stakes are expected to cost."""
    exact = Fraction()
    for staked in stakes:
        rules = cast(HouseRules, rules_of(staked.rules_version))
        exact += staked.action * edge(Bet(staked.bet), rules, free=nature(staked.stake_type).free)
    return exact


def play_of(row: Mapping[str, int]) -> Play:
    return Play(*(row[name] for name in Play.__dataclass_fields__))


def counted_of(row: Mapping[str, int]) -> Counted:
    return Counted(*(row[name] for name in Counted.__dataclass_fields__))
