from decimal import ROUND_HALF_UP, Decimal, localcontext

from hypothesis import given
from hypothesis import strategies as st

from service.reports.periods.bridge import Bridge
from service.reports.periods.results import PeriodResults


def play(handle, win, theoretical_win):
    return PeriodResults({"handle": handle, "win": win, "theoretical_win": theoretical_win})


def steps(earlier, now):
    bridge = Bridge.between(earlier, now)
    return bridge.volume, bridge.mix, bridge.luck


def test_half_as_much_again_at_a_lower_edge_with_worse_cards():
    assert steps(play(100_000, 5_000, 1_200), play(150_000, 1_000, 1_650)) == (600, -150, -4_450)


def test_half_a_unit_of_volume_is_rounded_away_from_zero():
    assert steps(play(100, 1, 1), play(150, 2, 2)) == (1, 0, 0)
    assert steps(play(100, 1, 1), play(50, 0, 0)) == (-1, 0, 0)


def test_after_a_period_with_no_play_all_the_theoretical_win_is_volume():
    assert steps(play(0, 0, 0), play(1_000, 50, 12)) == (12, 0, 38)


def test_there_is_no_bridge_from_a_win_alone():
    assert Bridge.between(PeriodResults({"win": 5}), play(1_000, 50, 12)) is None


AMOUNTS = st.integers(-(10**15), 10**15)


@given(st.tuples(AMOUNTS.filter(bool), AMOUNTS, AMOUNTS), st.tuples(AMOUNTS, AMOUNTS, AMOUNTS))
def test_the_three_steps_add_up_to_the_change(earlier, now):
    volume, mix, luck = steps(play(*earlier), play(*now))
    assert volume + mix + luck == now[1] - earlier[1]
    with localcontext(prec=80):
        assert volume == (Decimal((now[0] - earlier[0]) * earlier[2]) / earlier[0]).quantize(1, ROUND_HALF_UP)
