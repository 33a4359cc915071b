from itertools import product

import pytest

from service.games.cards import parse_card
from service.games.drawing import Outcome
from service.games.punto import Deal, SideTotal, Turn, progress, resolve
from service.refusals import Invalid
from tests.games.notation import cards, deal, model_hand

BY_VALUE = [parse_card(rank) for rank in "KA23456789"]
# The rules read the first two cards only through their total, which the test of every pair checks.
MODEL_HANDS = {
    tuple(map(tuple, model_hand((player, banker, 0, 0, fifth, sixth))))
    for player, banker, fifth, sixth in product(range(10), repeat=4)
}


def as_cards(values):
    return tuple(BY_VALUE[value] for value in values)


def accepted(player, banker):
    try:
        return resolve(player, banker, None, None)
    except Invalid as refusal:
        if refusal.code != "drawing_rules":
            raise
        return None


def refusal_of(*hand):
    with pytest.raises(Invalid) as refusal:
        resolve(*hand)
    return refusal.value


def test_every_combination_of_values_follows_the_drawing_table():
    """Walks the whole tree of cards, asking after each who is next."""

    def walk(values):
        dealt = progress(as_cards(values))
        player, banker = model_hand((*values, 0, 0))
        if len(values) < len(player) + len(banker):
            assert dealt.next == ("player" if len(values) == 4 and len(player) == 3 else "banker")
            return sum(walk((*values, value)) for value in range(10))
        lead = sum(player) % 10 - sum(banker) % 10
        assert dealt.next is None
        assert (dealt.player.cards, dealt.banker.cards) == (as_cards(player), as_cards(banker))
        assert dealt.outcome == ("player" if lead > 0 else "banker" if lead < 0 else "tie")
        return 10 ** (6 - len(values))

    assert sum(walk(values) for values in product(range(10), repeat=4)) == 10**6


def test_two_hands_are_accepted_exactly_when_both_drew_as_they_must():
    thirds = [(), *((value,) for value in range(10))]
    for first, second, player_third, banker_third in product(range(10), range(10), thirds, thirds):
        player, banker = (first, 0, *player_third), (second, 0, *banker_third)
        assert bool(accepted(as_cards(player), as_cards(banker))) == ((player, banker) in MODEL_HANDS)


def test_totals_and_counts_are_accepted_exactly_when_some_cards_give_them():
    possible = {(sum(p) % 10, len(p), sum(b) % 10, len(b)) for p, b in MODEL_HANDS}
    for hand in product(range(10), (2, 3), range(10), (2, 3)):
        assert bool(accepted(SideTotal(*hand[:2]), SideTotal(*hand[2:]))) == (hand in possible)


def test_a_king_as_third_card_counts_nothing_so_banker_stands_on_four():
    hand = deal("2 3 K", "2 2")
    assert (hand.outcome, hand.player.total, hand.banker.total, hand.natural) == ("player", 5, 4, False)


@pytest.mark.parametrize(
    ("player", "banker", "pointer", "detail"),
    [
        ("2 3", "K 7", "/player", "Player should have drawn: Player has 5"),
        ("2 4 A", "K 7", "/player", "Player should have stood: Player has 6"),
        ("2 3 A", "K 8", "/player", "Player should have stood: Banker's natural 8"),
        ("K 9", "K 2 5", "/banker", "Banker should have stood: Player's natural 9"),
        ("K 6", "K 5", "/banker", "Banker should have drawn: Banker draws on 5 when Player stands"),
        ("K 2 8", "K 3 4", "/banker", "Banker stands on 3 when Player's third card counts 8"),
        ("K", "K 3", "/player", "two or three cards, not 1"),
        ("K 6", "K K K K", "/banker", "two or three cards, not 4"),
    ],
)
def test_a_wrong_draw_says_who_and_why(player, banker, pointer, detail):
    refusal = refusal_of(cards(player), cards(banker), None, None)
    assert (refusal.code, refusal.pointer) == ("drawing_rules", pointer)
    assert detail in refusal.detail


@pytest.mark.parametrize(
    ("player", "banker", "detail"),
    [
        ((4, 2), (7, 2), "Player should have drawn"),
        ((4, 3), (8, 2), "Player should have stood: Banker's natural 8"),
        ((9, 2), (4, 3), "Banker should have stood: Player's natural 9"),
        ((6, 2), (5, 2), "Banker draws on 5 when Player stands"),
        ((5, 3), (3, 2), "Banker draws on 3 against any card that takes Player to 5"),
        ((10, 2), (3, 2), "0 to 9"),
    ],
)
def test_impossible_totals_say_who_and_why(player, banker, detail):
    assert detail in refusal_of(SideTotal(*player), SideTotal(*banker), None, None).detail


def test_cards_in_dealing_order_are_the_same_hand():
    order = cards("2H 3S KD AC 5H 9C")
    hand = resolve(None, None, order, Outcome.PLAYER)
    assert hand == deal("2H KD 5H", "3S AC 9C")
    assert hand.cards == order


@pytest.mark.parametrize(
    ("order", "pointer", "detail"),
    [
        ("", "/cards", "four to six cards"),
        ("2 7 3 K", "/cards", "Player should have drawn"),
        ("2 2 3 K 4", "/cards", "Banker should have drawn"),
        ("9 2 K 3 4", "/cards/4", "Player's natural 9"),
        ("2 2 3 K 4 5 6", "/cards/6", "ends after 6 cards"),
    ],
)
def test_a_missing_or_extra_card_in_dealing_order_is_refused(order, pointer, detail):
    refusal = refusal_of(None, None, cards(order), None)
    assert (refusal.code, refusal.pointer) == ("drawing_rules", pointer)
    assert detail in refusal.detail


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        ((None, None, None, None), "missing_hand"),
        ((cards("K 9"), None, None, Outcome.PLAYER), "missing_hand"),
        ((cards("K 9"), cards("K 8"), cards("K K 9 8"), None), "ambiguous_hand"),
        ((cards("K 9"), SideTotal(8, 2), None, None), "ambiguous_hand"),
        ((cards("K 9"), cards("K 8"), None, Outcome.BANKER), "outcome_mismatch"),
        ((SideTotal(9, 2), SideTotal(8, 2), None, Outcome.TIE), "outcome_mismatch"),
    ],
)
def test_a_hand_is_given_one_way_and_agrees_with_itself(hand, code):
    assert refusal_of(*hand).code == code


def test_an_outcome_alone_is_a_hand_with_no_cards():
    hand = resolve(None, None, None, Outcome.TIE)
    assert (hand, hand.cards) == (Deal(Outcome.TIE, None, None, None), ())


def test_the_first_four_cards_alternate_and_a_natural_waits_for_all_of_them():
    steps = [progress(cards("9 2 K 3")[:count]) for count in range(5)]
    assert [step.next for step in steps] == [Turn.PLAYER, Turn.BANKER, Turn.PLAYER, Turn.BANKER, None]
    assert [(step.outcome, step.natural) for step in steps] == [(None, False)] * 4 + [("player", True)]
