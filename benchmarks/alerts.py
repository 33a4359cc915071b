"""False alarms and detections of the statistical alerts, by simulation through the service's own tests.

Hands are drawn one by one with the exact chances of eight fresh decks. It needs no database.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import accumulate, cycle
from math import log, log1p
from random import Random
from statistics import median

import click

from benchmarks.results import show
from service.events.alerts.favour import Payouts
from service.events.alerts.luck import Purses, Return
from service.events.alerts.thresholds import Thresholds
from service.games.bets import LOSE, PUSH, Bet, definition
from service.games.counting import count_endings
from service.games.drawing import Ending, Outcome
from service.games.shoe import ShoeCards

WEEK = 100 * 7 * 24 * 60 * 5
"""Patrons' hands at 100 tables that never close, each with 60 hands an hour and five patrons."""

_DEFAULTS = Thresholds()
_UNIT = 10_000
_COMMISSION = 0.05
_DAY_LENGTHS = (30, 60, 120, 240, 480)
_PAIR_LENGTHS = (40, 40, 80, 80, 160, 320, 1000)
_CHEATS = 300

Stakes = tuple[tuple[Bet, int], ...]
Play = Callable[[Random, int], list[Return]]

_WAYS = count_endings(ShoeCards.fresh(8))
_ENDINGS, _CUMULATIVE = list(_WAYS), list(accumulate(_WAYS.values()))
_HANDS = range(len(_ENDINGS))


def _given_back(bet: Bet, units: int, ending: Ending) -> int:
    defined = definition(bet)
    line = defined.line(ending)
    gain = -1 if line == LOSE else 0 if line == PUSH else float(defined.pays[line])
    return round(units * _UNIT * (1 + gain * (1 - _COMMISSION if bet is Bet.BANKER and gain > 0 else 1)))


@cache
def _returns(*stakes: tuple[Bet, int]) -> list[Return]:
    """For each way that a hand can end."""
    back = [sum(_given_back(*stake, ending) for stake in stakes) for ending in _ENDINGS]
    expected = sum(amount * ways for amount, ways in zip(back, _WAYS.values(), strict=True)) / _CUMULATIVE[-1]
    return [Return(amount, expected) for amount in back]


def _dealt(random: Random, hands: int) -> list[int]:
    return random.choices(_HANDS, cum_weights=_CUMULATIVE, k=hands)


def _choosing(*options: Stakes) -> Play:
    def play(random: Random, hands: int) -> list[Return]:
        chosen = random.choices([_returns(*stakes) for stakes in options], k=hands)
        return [returns[hand] for returns, hand in zip(chosen, _dealt(random, hands), strict=True)]

    return play


def _doubling(random: Random, hands: int) -> list[Return]:
    played, units = [], 1
    for hand in _dealt(random, hands):
        played.append(_returns((Bet.PLAYER, units))[hand])
        units = 2 * units if not played[-1].actual and units < 64 else 1
    return played


_SIDES = (Bet.PLAYER, Bet.BANKER)
_LONG_SHOTS = (Bet.TIE, Bet.DRAGON_7, Bet.PANDA_8, Bet.LUCKY_6, Bet.BIG_TIGER)
_FLAT = _choosing(*(((side, 1),) for side in _SIDES))
_HONEST = {
    "flat": _FLAT,
    "varied stakes": _choosing(*(((side, units),) for side in _SIDES for units in (1, 1, 2, 3, 10))),
    "doubling": _doubling,
    "with side bets": _choosing(*(((Bet.BANKER, 4), (bet, 1)) for bet in _LONG_SHOTS)),
    "long shots only": _choosing(*(((bet, 1),) for bet in _LONG_SHOTS), tuple((bet, 1) for bet in _LONG_SHOTS)),
}


def _knowing(share: float, units: int, random: Random, hands: int) -> list[Return]:
    """Stakes `units` on the winner of the hands that are known, and one unit on the others."""
    played = _FLAT(random, hands)
    for index, hand in enumerate(_dealt(random, hands)):
        if random.random() < share:
            side = Bet.PLAYER if _ENDINGS[hand].outcome is Outcome.PLAYER else Bet.BANKER
            played[index] = _returns((side, units))[hand]
    return played


def _false_shuffle(known: int, random: Random, hands: int) -> list[Return]:
    before = random.randrange(hands - known)
    return [*_FLAT(random, before), *_knowing(1, 10, random, known), *_FLAT(random, hands - known - before)]


def _knowing_ties(share: float, random: Random, hands: int) -> list[Return]:
    """Backs the tie on each one that is known, and on one hand in ten besides."""
    played = []
    for hand in _dealt(random, hands):
        known = _ENDINGS[hand].outcome is Outcome.TIE and random.random() < share
        played.append(_returns((Bet.TIE if known or random.random() < 0.1 else Bet.BANKER, 1))[hand])
    return played


_PLANTED = {
    "40 hands of a false shuffle": partial(_false_shuffle, 40),
    "30 hands of a false shuffle": partial(_false_shuffle, 30),
    "20 hands of a false shuffle": partial(_false_shuffle, 20),
    "knows 1 hand in 2": partial(_knowing, 1 / 2, 1),
    "knows 1 hand in 3": partial(_knowing, 1 / 3, 1),
    "knows 1 in 5, and stakes tenfold": partial(_knowing, 1 / 5, 10),
    "knows of every tie": partial(_knowing_ties, 1),
    "an edge of 7%": partial(_knowing, 0.09, 1),
}
_CHEATS_DAY = 240


def _rate(alarms: int, weeks: int) -> str:
    return f"{alarms} in {weeks} weeks: {alarms / weeks:.2f} a week"


def luck(weeks: int) -> None:
    random, odds, left = Random(1), _DEFAULTS.luck_odds, weeks * WEEK
    alarms, at_a_tenth = Counter(), 0
    for name, play in cycle(_HONEST.items()):
        if left <= 0:
            break
        hands = random.choice(_DAY_LENGTHS)
        found = Purses().after(play(random, hands)).odds
        alarms[name] += found >= odds
        at_a_tenth += found >= odds // 10
        left -= hands
    show("Luck: false alarms at 100 tables", _rate(alarms.total(), weeks), "under 1 a week", alarms.total() < weeks)
    show("  by way of betting", ", ".join(f"{name} {count}" for name, count in alarms.items()))
    show("  with a tenth of the odds", _rate(at_a_tenth, weeks))
    for name, play in _PLANTED.items():
        caught = sum(Purses().after(play(random, _CHEATS_DAY)).odds >= odds for _ in range(_CHEATS))
        show(f"  {name}", f"{caught / _CHEATS:.0%} found in a day of {_CHEATS_DAY} hands")


def _slips(random: Random, rate: float, wagers: int) -> Iterator[int]:
    """The numbers of the wagers that go wrong."""
    number = 0
    while (number := number + 1 + int(log(1 - random.random()) / log1p(-rate))) <= wagers:
        yield number


def _overpaid_until_alert(random: Random, wagers: int, own_rate: float, others_rate: float) -> int | None:
    """Looks after each overpayment. The patron has from none to six neighbours, and nobody is ever paid short."""
    neighbours = random.randrange(7)
    others = list(_slips(random, others_rate, neighbours * wagers))
    for overpaid, so_far in enumerate(_slips(random, own_rate, wagers), start=1):
        beside = neighbours * so_far
        payouts = Payouts(so_far, overpaid, 0, beside, sum(number <= beside for number in others))
        if payouts.odds(_DEFAULTS.usual_mispay_one_in) >= _DEFAULTS.mispay_odds:
            return overpaid
    return None


def _honest_dealers(weeks: int, carelessness: tuple[int, ...]) -> int:
    random, left, alarms = Random(2), weeks * WEEK, 0
    while left > 0:
        wagers, rate = random.choice(_PAIR_LENGTHS), random.choice(carelessness) / _DEFAULTS.usual_mispay_one_in
        alarms += _overpaid_until_alert(random, wagers, rate, rate) is not None
        left -= wagers
    return alarms


def mispays(weeks: int) -> None:
    for name, carelessness in {
        "Mispays: false alarms at 100 tables": (1,),
        "  if 1 dealer in 20 slips 3 times as often": (3, *[1] * 19),
    }.items():
        alarms = _honest_dealers(weeks, carelessness)
        show(name, _rate(alarms, weeks), "under 1 a week", alarms < weeks)
    show("  if all slip twice as often", _rate(_honest_dealers(weeks, (2,)), weeks))
    random, usual = Random(3), 1 / _DEFAULTS.usual_mispay_one_in
    for one_in, wagers in ((10, 240), (20, 240), (50, 240), (50, 1000), (100, 1000)):
        ends = [_overpaid_until_alert(random, wagers, 1 / one_in, usual) for _ in range(_CHEATS)]
        caught = [end for end in ends if end]
        after = f", after a median of {median(caught):.0f} overpayments" if caught else ""
        show(f"  overpays 1 wager in {one_in}, over {wagers}", f"{len(caught) / _CHEATS:.0%} found{after}")


@click.command(help=__doc__)
@click.option("--weeks", type=click.IntRange(1), default=10, show_default=True, help="Of honest play at 100 tables.")
def main(weeks: int) -> None:
    mispays(weeks)
    luck(weeks)


if __name__ == "__main__":
    main()
