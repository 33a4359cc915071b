"""Exposure against a brute force that deals every hand and pays every wager by itself."""

import random
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import ceil, floor

import pytest

from service.games.bets import Bet
from service.games.exposure import assess
from service.games.settlement import Stake
from service.games.stakes import StakeType
from tests.games.notation import EVERY_SIDE_BET, model_hand, rules_of

UNLIKE, PAIR, PERFECT = range(3)


@cache
def every_hand(decks):
    """Each hand's total, number of cards and likeness of its first two, over all the values that can be dealt."""

    def likenesses(first, second):
        if first != second:
            return [UNLIKE]
        return [PAIR] + [UNLIKE] * (first == 0) + [PERFECT] * (decks > 1)

    hands = set()
    for (a, b), (c, d) in product(combinations_with_replacement(range(10), 2), repeat=2):
        for thirds in product(range(10), repeat=2):
            player, banker = model_hand([a, c, b, d, *thirds])
            if (a and (player + banker).count(a) > 4 * decks) or (c and (player + banker).count(c) > 4 * decks):
                continue
            for like in product(likenesses(a, b), likenesses(c, d)):
                hands.add((sum(player) % 10, sum(banker) % 10, len(player), len(banker), *like))
    return hands


@cache
def odds_of(hand, variant):
    """What each bet pays to 1: 0 for a push, and -1 for a loss."""
    player, banker, player_cards, banker_cards, player_like, banker_like = hand
    natural = player_cards == banker_cards == 2 and max(player, banker) >= 8
    six, dragon = banker == 6 > player, banker == 7 > player and banker_cards == 3

    def even(lead):
        return (lead > 0) - (lead < 0)

    def bonus(lead):
        return even(lead) if natural else {9: 30, 8: 10, 7: 6, 6: 4, 5: 2, 4: 1}.get(lead, -1)

    wins = {
        "tie": (player == banker) * 8,
        "player_pair": (player_like >= PAIR) * 11,
        "banker_pair": (banker_like >= PAIR) * 11,
        "either_pair": (max(player_like, banker_like) >= PAIR) * 5,
        "perfect_pair": (PERFECT in (player_like, banker_like)) * 25,
        "dragon_7": dragon * 40,
        "panda_8": (player == 8 > banker and player_cards == 3) * 25,
        "lucky_6": six * (12 if banker_cards == 2 else 20),
        "big_tiger": (six and banker_cards == 3) * 50,
        "small_tiger": (six and banker_cards == 2) * 22,
        "small": (player_cards + banker_cards == 4) * Fraction(3, 2),
        "big": (player_cards + banker_cards > 4) * Fraction(54, 100),
    }
    special = {"ez": (dragon, 0), "no_commission": (six, Fraction(1, 2))}.get(variant, (False, None))
    return {bet: odds or -1 for bet, odds in wins.items()} | {
        "player": even(player - banker),
        "banker": special[1] if special[0] else even(banker - player),
        "dragon_bonus_player": bonus(player - banker),
        "dragon_bonus_banker": bonus(banker - player),
    }


def worst_loss(stakes, decks, variant, cap):
    """Commission is 5%, rounded up to 25 cents. `cap` limits each stake on Player and Banker."""

    @cache
    def gain(stake, odds):
        playing = min(stake.amount, cap) if cap and stake.bet in ("player", "banker") else stake.amount
        if odds < 0:
            return 0 if stake.stake_type in ("promo", "coupon") else -playing
        won = floor(playing * odds)
        charged = stake.bet == "banker" and variant == "standard"
        return won - charged * min(won, 25 * ceil(Fraction(won, 20 * 25)))

    paid = {tuple(odds_of(hand, variant)[stake.bet] for stake in stakes) for hand in every_hand(decks)}
    return max(0, *(sum(map(gain, stakes, odds)) for odds in paid))


@pytest.mark.parametrize("decks", [1, 8])
@pytest.mark.parametrize("variant", ["standard", "ez", "no_commission"])
def test_exposure_is_the_worst_of_all_the_hands_that_can_be_dealt(decks, variant):
    chance, commission = random.Random(f"{decks} {variant}"), {"step": Decimal("0.25"), "rounding": "up"}
    types = list(StakeType)
    for cap in (None, 300) * 30:
        limits = {"max_bet": cap, "over_limit": "cap"}
        rules = rules_of(decks=decks, variant=variant, side_bets=EVERY_SIDE_BET, commission=commission, **limits)
        stakes = [
            Stake(
                "P1",
                None,
                bet,
                chance.randint(1, 10 ** chance.randint(2, 5)),
                stake_type=chance.choice(types),
            )
            for bet in chance.choices([*Bet, *[Bet.BANKER, Bet.PLAYER] * 3], k=chance.randint(1, 10))
        ]
        assert assess(stakes, rules).exposure == worst_loss(stakes, decks, variant, cap and cap * 100), stakes


def exposure(decks=8, **amounts):
    stakes = [Stake("P1", None, Bet(bet), amount) for bet, amount in amounts.items()]
    return assess(stakes, rules_of(decks=decks, side_bets=EVERY_SIDE_BET)).exposure


def test_bets_that_cannot_win_together_are_not_added_up():
    assert exposure(dragon_7=100, panda_8=100) == 4000 - 100
    assert exposure(small_tiger=100, banker_pair=100, player_pair=100, tie=100) == 2200 + 1100 + 1100 - 100


def test_a_house_that_cannot_lose_has_no_exposure():
    assert exposure() == exposure(banker=100, player=100) == exposure(decks=1, perfect_pair=100) == 0
