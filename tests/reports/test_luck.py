from collections import Counter
from datetime import date
from random import Random

import pytest

from service.books.figures import Play
from service.money import Currency
from service.reports.days.revision import DayTotals
from service.reports.figures import Figures
from service.reports.periods.luck import Luck, days_sheet, largest_sheets
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager

USD = Currency("USD", 2)
EIGHT_DECKS = {"banker": 0.458597422632763, "player": 0.446246609343597, "tie": 0.095155968023640}
HOUSE_WINS = {"banker": (-0.95, 1, 0), "player": (1, -1, 0), "tie": (1, 1, -8)}
"""On a stake of 1, when each of the three outcomes comes up."""


def outcomes(stakes):
    return [sum(stake * HOUSE_WINS[bet][index] for bet, stake in stakes.items()) for index in range(3)]


def deviation(*hands):
    def moment(stakes, power):
        return sum(chance * win**power for chance, win in zip(EIGHT_DECKS.values(), outcomes(stakes), strict=True))

    return sum(moment(stakes, 2) - moment(stakes, 1) ** 2 for stakes in hands) ** 0.5


def test_about_95_of_100_periods_end_within_the_stated_range(casino):
    """The books give each layout's mean and variance. The outcomes are drawn here, from the published odds."""
    layouts = [{"banker": 5000}, {"player": 3000, "banker": 2000}, {"banker": 400, "tie": 300}, {"player": 1000}]
    for table, stakes in enumerate(layouts):
        casino.add_table(f"T{table}")
        casino.hand(PLAYER_WINS, *(wager(*bet) for bet in stakes.items()), at=at(), table=f"T{table}")
    casino.close_days(NIGHT)
    (one_of_each,) = casino.report()["luck"]
    theoretical, spread = (USD.read(one_of_each[name]) for name in ("theoretical_win", "standard_deviation"))
    random, rounds, periods = Random(3), 100, 3000
    verdicts = Counter()
    for _ in range(periods):
        win = sum(sum(random.choices(outcomes(stakes), EIGHT_DECKS.values(), k=rounds)) for stakes in layouts)
        verdicts[Luck(0, round(100 * win), rounds * theoretical, rounds * spread**2).verdict] += 1
    assert verdicts["within"] / periods == pytest.approx(0.95, abs=0.012)
    assert verdicts["above"] / periods == pytest.approx(0.025, abs=0.01)


def test_player_and_banker_bets_offset_each_other_on_one_hand_but_not_on_two(casino):
    casino.hand(BANKER_WINS, wager("banker", "1000"), wager("player", "1000", "P2"), at=at())
    casino.hand(BANKER_WINS, wager("banker", "1000"), at=at(day="2026-07-05"))
    casino.hand(BANKER_WINS, wager("player", "1000"), at=at(day="2026-07-05"))
    together, apart = (casino.report(day)["luck"][0]["standard_deviation"] for day in (NIGHT, "2026-07-05"))
    assert together == f"{deviation({'banker': 1000, 'player': 1000}):.2f}" == "24.91"
    assert apart == f"{deviation({'banker': 1000}, {'player': 1000}):.2f}"


@pytest.mark.parametrize(("win", "verdict"), [(-1461, "below"), (-1460, "within"), (2460, "within"), (2461, "above")])
def test_the_range_reaches_196_hundredths_of_a_deviation_either_side(win, verdict):
    luck = Luck(handle=0, win=win, theoretical_win=500, variance=1000**2)
    assert (luck.range_low, luck.range_high, luck.verdict) == (-1460, 2460, verdict)


def test_a_period_that_only_voids_a_locked_hand_has_no_spread():
    assert Luck.of(Figures(Play(variance=-400))).standard_deviation == 0


def test_the_daily_band_widens_with_the_root_of_the_summed_variance():
    days = [
        DayTotals(date(2026, 7, day), 1, {USD: Figures(Play(gross_win=win, variance=spread**2), theoretical_win=100)})
        for day, win, spread in [(1, 700, 3000), (2, -900, 4000)]
    ]
    names = ("cumulative_win", "cumulative_theoretical_win", "range_low", "range_high")
    assert [part(row, *names) for row in days_sheet(days, [USD]).documents()] == [
        ("7.00", "1.00", "-57.80", "59.80"),
        ("-2.00", "2.00", "-96.00", "100.00"),
    ]


def test_the_five_largest_wins_and_losses_are_ranked_apart():
    wins = {f"P{win}": 100 * win for win in (3, 9, -2, 1, 7, 0, -8, 5, 4)}
    patrons, _ = largest_sheets([], {USD: wins})
    assert [part(row, "result", "rank", "patron") for row in patrons.rows] == [
        *(("won", rank, f"P{win}") for rank, win in enumerate((9, 7, 5, 4, 3), start=1)),
        ("lost", 1, "P-8"),
        ("lost", 2, "P-2"),
    ]
