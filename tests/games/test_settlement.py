from decimal import Decimal

import pytest

from service.games.bets import Bet
from service.games.drawing import Outcome
from service.games.punto import SideTotal, resolve
from service.games.rules import CommissionMethod
from service.games.settlement import Stake, settle
from service.refusals import Invalid
from tests.games.notation import EVERY_SIDE_BET, deal, rules_of

BANKER_WINS = deal("K 6", "K 7")
ALL_BETS = rules_of(side_bets=EVERY_SIDE_BET)


def stake(bet, amount=10000, **more):
    return Stake("P1", 1, Bet(bet), amount, **more)


def wager(hand, bet, amount=10000, rules=ALL_BETS, **more):
    return settle(hand, [stake(bet, amount, **more)], rules).wagers[0]


def outcome(name):
    return resolve(None, None, None, Outcome(name))


def totals(player, banker):
    return resolve(SideTotal(*player), SideTotal(*banker), None, None)


@pytest.mark.parametrize(("method", "payout"), [("deduct", 9500), ("pay", 10000), ("tab", 10000)])
def test_the_commission_method_changes_the_payout_and_never_the_net(method, payout):
    won = wager(BANKER_WINS, "banker", rules=rules_of(commission={"method": method}))
    assert (won.winnings, won.commission, won.payout, won.net) == (10000, 500, payout, 9500)
    assert won.commission_method == method


def test_a_patron_may_choose_another_commission_method():
    won = wager(BANKER_WINS, "banker", commission_method=CommissionMethod.TAB, paid=9000)
    assert (won.commission_method, won.payout, won.paid) == ("tab", 10000, 9000)


@pytest.mark.parametrize(
    ("amount", "commission", "net"),
    [
        (1700, {}, 1615),
        (1700, {"step": Decimal("0.25"), "rounding": "up"}, 1600),
        (1700, {"step": Decimal("0.25"), "rounding": "down"}, 1625),
        (820, {}, 779),
        (10, {}, 9),
        (10, {"step": Decimal(1), "rounding": "up"}, 0),
    ],
)
def test_commission_is_rounded_for_each_wager_and_never_exceeds_the_winnings(amount, commission, net):
    assert wager(BANKER_WINS, "banker", amount, rules_of(commission=commission)).net == net


def test_a_loss_pays_out_minus_the_action():
    lost = wager(BANKER_WINS, "player")
    assert (lost.result, lost.winnings, lost.commission, lost.payout, lost.net) == (
        "lose",
        0,
        0,
        -10000,
        -10000,
    )


def test_tie_pushes_main_bets_without_commission_while_side_bets_settle():
    stakes = [stake("player"), stake("banker"), stake("player_pair", 1000), stake("tie", 1000)]
    wagers = settle(deal("4 4", "K 8"), stakes, ALL_BETS).wagers
    assert [(each.result, each.commission, each.payout) for each in wagers] == [
        ("push", 0, 0),
        ("push", 0, 0),
        ("win", 0, 11000),
        ("win", 0, 8000),
    ]


@pytest.mark.parametrize(
    ("bet", "player", "banker", "gain"),
    [
        ("player_pair", "J Q 8", "K 7", -1),
        ("banker_pair", "K 9", "3H 3S", 11),
        ("either_pair", "4 4", "3 3", 5),
        ("perfect_pair", "KH 9S", "3H 3H", 25),
        ("perfect_pair", "4H 4S", "3H 3S", -1),
        ("dragon_7", "K 6", "K 2 5", 40),
        ("dragon_7", "K 7", "K 2 5", -1),
        ("panda_8", "K 4 4", "K 7", 25),
        ("panda_8", "K 8", "K 7", -1),
        ("lucky_6", "K 2 3", "K 6", 12),
        ("lucky_6", "K 2 3", "K 2 4", 20),
        ("big_tiger", "K 2 3", "K 2 4", 50),
        ("small_tiger", "K 2 3", "K 6", 22),
        ("small_tiger", "K 6", "K 6", -1),
        ("dragon_bonus_player", "K 9", "K K", 1),
        ("dragon_bonus_player", "K 8", "K 8", 0),
        ("dragon_bonus_player", "K 7", "K 7", -1),
        ("dragon_bonus_player", "K 4 5", "K K K", 30),
        ("dragon_bonus_banker", "K 2 A", "K 7", 1),
        ("dragon_bonus_banker", "K 2 2", "K 7", -1),
        ("small", "K 6", "K 7", Decimal("1.5")),
        ("big", "K 2 2", "K 7", Decimal("0.54")),
    ],
)
def test_side_bets_pay_their_usual_tables(bet, player, banker, gain):
    assert wager(deal(player, banker), bet, 100).net == 100 * gain


def test_winnings_at_fractional_odds_round_down():
    assert wager(deal("K 2 2", "K 7"), "big", 199).winnings == 107


@pytest.mark.parametrize(
    ("variant", "player", "banker", "result", "net"),
    [
        ("ez", "K 6", "K 2 5", "push", 0),
        ("ez", "K 6", "K 7", "win", 101),
        ("no_commission", "K 2 3", "K 6", "win", 50),
        ("no_commission", "K 6", "K 7", "win", 101),
    ],
)
def test_variants_change_what_banker_pays_and_charge_no_commission(variant, player, banker, result, net):
    settled = wager(deal(player, banker), "banker", 101, rules_of(variant=variant))
    assert (settled.result, settled.commission, settled.net) == (result, 0, net)


def test_the_house_can_replace_a_pay_table():
    rules = rules_of(tie_pays=Decimal(9), side_bets={"player_pair": {"pays": Decimal(12)}})
    assert [wager(deal("4 4", "K 8"), bet, 1, rules).net for bet in ("tie", "player_pair")] == [9, 12]


@pytest.mark.parametrize(("over_limit", "action"), [("honour", 15000), ("cap", 10000)])
def test_a_bet_over_the_maximum_is_flagged_and_honoured_or_capped(over_limit, action):
    rules = rules_of(max_bet=Decimal(100), over_limit=over_limit)
    settled = settle(BANKER_WINS, [stake("player", 15000)], rules)
    assert (settled.over_max, settled.under_min) == (True, False)
    assert [(each.amount, each.action, each.net) for each in settled.wagers] == [(15000, action, -action)]


@pytest.mark.parametrize(("bet", "least", "most"), [("banker", 2500, 9000), ("tie", 500, 700), ("big", 100, 200)])
def test_each_bet_has_its_own_limits_which_are_inclusive(bet, least, most):
    side_bets = {"big": {"min": 1, "max": 2}}
    rules = rules_of(min_bet=25, max_bet=90, tie_min=5, tie_max=7, side_bets=side_bets)
    settled = [settle(BANKER_WINS, [stake(bet, amount)], rules) for amount in (least - 1, least, most, most + 1)]
    assert [each.under_min for each in settled] == [True, False, False, False]
    assert [each.over_max for each in settled] == [False, False, False, True]


def test_a_bet_that_is_not_offered_is_refused_with_those_that_are():
    with pytest.raises(Invalid, match="player, banker, tie, big") as refusal:
        settle(BANKER_WINS, [stake("tie"), stake("small")], rules_of(side_bets={"big": {}}))
    assert (refusal.value.code, refusal.value.pointer) == ("bet_not_offered", "/wagers/1/bet")


@pytest.mark.parametrize(
    ("hand", "bet", "result"),
    [
        (outcome("banker"), "banker", "win"),
        (outcome("player"), "dragon_7", "lose"),
        (totals((6, 2), (7, 3)), "dragon_7", "win"),
        (totals((7, 2), (9, 2)), "either_pair", "lose"),
        (deal("0 9", "0 8"), "perfect_pair", "lose"),
        (deal("4 4", "0 0"), "either_pair", "win"),
        (deal("4H 4H", "3 3"), "perfect_pair", "win"),
    ],
)
def test_a_bet_settles_on_whatever_decides_it(hand, bet, result):
    assert wager(hand, bet).result == result


@pytest.mark.parametrize(
    ("hand", "bet", "variant"),
    [
        (outcome("banker"), "banker", "ez"),
        (outcome("banker"), "banker", "no_commission"),
        (outcome("banker"), "dragon_7", "standard"),
        (outcome("tie"), "player_pair", "standard"),
        (totals((8, 2), (9, 2)), "player_pair", "standard"),
        (deal("K 9", "0 K"), "banker_pair", "standard"),
        (deal("4H 4", "KH 9S"), "perfect_pair", "standard"),
    ],
)
def test_a_bet_that_needs_more_than_was_given_is_refused(hand, bet, variant):
    with pytest.raises(Invalid) as refusal:
        wager(hand, bet, rules=rules_of(variant=variant, side_bets=EVERY_SIDE_BET))
    assert (refusal.value.code, refusal.value.pointer) == ("needs_cards", "/wagers/0/bet")
