from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.events.alerts.favour import Payouts
from service.events.alerts.luck import Purses, Return

RETURNS = st.lists(st.builds(Return, st.sampled_from([0, 100, 200, 4100]), st.sampled_from([50.0, 99.0, 700.0])))


@given(RETURNS, st.integers(0, 20))
def test_luck_is_the_same_however_the_hands_fall_between_looks(hands, cut):
    assert Purses().after(hands[:cut]).after(hands[cut:]) == Purses().after(hands)


@pytest.mark.parametrize("pays", [1, 8, 40])
@pytest.mark.parametrize("claimed", [2, 20, 500])
def test_over_every_possible_ten_hands_long_odds_come_no_more_often_than_they_claim(pays, claimed):
    wins, chance = Fraction(1, pays + 1), 0
    for won in product((False, True), repeat=10):
        luck = Purses().after([Return(100 * (pays + 1) * each, 100.0) for each in won])
        if luck.odds >= claimed and luck.best.start == 0:
            chance += prod(wins if each else 1 - wins for each in won)
    assert chance <= Fraction(1, claimed)


def test_a_run_is_found_between_losses():
    lost, won = Return(0, 100.0), Return(200, 100.0)
    luck = Purses().after([lost] * 50 + [won] * 10 + [lost] * 50)
    assert (luck.best.start, luck.best.end, luck.odds) == (50, 60, int(1.9**10 / 6))


@pytest.mark.parametrize(("wagers", "overpaid"), [(3, 3), (40, 3), (240, 6), (5000, 25)])
def test_the_odds_of_overpayments_are_the_binomial_tail(wagers, overpaid):
    rate = Fraction(1, 500)
    fewer = sum(comb(wagers, hits) * rate**hits * (1 - rate) ** (wagers - hits) for hits in range(overpaid))
    assert Payouts(wagers, overpaid, 0, 0, 0).odds(500) == pytest.approx(float(1 / (1 - fewer)), rel=1e-6, abs=1)


@pytest.mark.parametrize("payouts", [Payouts(2, 2, 0, 0, 0), Payouts(50, 9, 9, 0, 0), Payouts(50, 9, 0, 100, 18)])
def test_two_slips_or_a_dealer_who_is_careless_all_round_are_no_pattern(payouts):
    assert payouts.odds(500) == 1
