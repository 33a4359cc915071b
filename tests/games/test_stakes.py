"""Rolling and free stakes: what they are paid, and what they are expected to win or cost."""

from decimal import Decimal
from fractions import Fraction
from math import floor

import pytest

from service.games.bets import Bet
from service.games.drawing import Outcome
from service.games.odds import edge, shoe_odds, variance
from service.games.punto import resolve
from service.games.settlement import Stake, settle
from service.games.shoe import ShoeCards
from service.games.stakes import StakeType
from tests.games.notation import EVERY_SIDE_BET, cards, rules_of

BANKER, PLAYER, TIE = 2_292_252_566_437_888, 2_230_518_282_592_256, 475_627_426_473_216
WAYS = BANKER + PLAYER + TIE


def settled(outcome, *stakes, **rules):
    staked = [Stake("P1", None, Bet(bet), amount, stake_type=StakeType(chips)) for bet, amount, chips in stakes]
    return settle(resolve(None, None, None, Outcome(outcome)), staked, rules_of(**rules)).wagers


@pytest.mark.parametrize(("chips", "lost"), [("cash", -1000), ("rolling", -1000), ("promo", 0), ("coupon", 0)])
def test_every_stake_wins_and_pushes_alike_and_a_free_one_loses_no_money(chips, lost):
    wagers = [settled(outcome, ("banker", 1000, chips))[0] for outcome in ("banker", "tie", "player")]
    assert [(w.result, w.commission, w.payout, w.net) for w in wagers] == [
        ("win", 50, 950, 950),
        ("push", 0, 0, 0),
        ("lose", 0, lost, lost),
    ]


@pytest.mark.parametrize(("outcome", "net"), [("player", 1000), ("banker", 850)])
def test_a_match_play_that_is_hedged_on_banker_gains_whoever_wins(outcome, net):
    wagers = settled(outcome, ("player", 2000, "coupon"), ("player", 2000, "cash"), ("banker", 3000, "cash"))
    assert sum(wager.net for wager in wagers) == net


def test_a_free_stake_is_capped_like_any_other():
    (wager,) = settled("tie", ("tie", 5000, "promo"), tie_max=Decimal(10), over_limit="cap")
    assert (wager.action, wager.net) == (1000, 8000)


def test_the_rolling_win_rates_with_eight_decks_are_the_known_ones():
    odds = shoe_odds(ShoeCards.fresh(8), rules_of())
    banker, player = odds.rolling_win_rate(Bet.BANKER), odds.rolling_win_rate(Bet.PLAYER)
    assert (banker, player) == (1 - Fraction(95, 100) * BANKER / PLAYER, 1 - Fraction(PLAYER, BANKER))
    assert (f"{float(banker):.4%}", f"{float(player):.4%}") == ("2.3707%", "2.6932%")


def test_a_bet_that_cannot_lose_has_no_rolling_win_rate():
    assert shoe_odds(ShoeCards.holding(cards("K K K K K K")), rules_of()).rolling_win_rate(Bet.TIE) is None


def test_a_free_stake_costs_its_chance_of_winning_times_its_pay():
    rules = rules_of(side_bets=EVERY_SIDE_BET)
    assert edge(Bet.BANKER, rules, free=True) == -Fraction(95, 100) * BANKER / WAYS
    assert edge(Bet.PLAYER_PAIR, rules, free=True) == -11 * Fraction(31, 415)


def test_variance_takes_in_how_free_and_cash_stakes_move_together():
    # 2,000 in chips and 2,000 free on Player, 3,000 in chips on Banker, and 100 free on the tie.
    gains = {PLAYER: 4000 - 3000, BANKER: 2850 - 2000, TIE: 800}
    mean, square = (Fraction(sum(ways * gain**power for ways, gain in gains.items()), WAYS) for power in (1, 2))
    found = variance({Bet.PLAYER: 2000, Bet.BANKER: 3000}, rules_of(), {Bet.PLAYER: 2000, Bet.TIE: 100})
    assert found == floor(square - mean**2 + Fraction(1, 2))
