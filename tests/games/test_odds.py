from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product
from math import floor, perm

import pytest

from service.games.bets import Bet
from service.games.cards import DECK
from service.games.counting import count_both
from service.games.odds import edge, shoe_odds, variance
from service.games.punto import resolve
from service.games.settlement import Stake, settle
from service.games.shoe import ShoeCards
from service.refusals import Conflict, Invalid
from tests.games.notation import EVERY_SIDE_BET, cards, model_hand, rules_of

ALL_BETS = rules_of(side_bets=EVERY_SIDE_BET)
PAIR_BETS = {"player_pair", "banker_pair", "either_pair", "perfect_pair"}
SMALL_SHOES = ["KH KH KS KH QD 3C 3C 6D", "2H 2H 2S 2S 4D 5C 7H AS", "9H 8S TD 4C 4D 6S"]


def every_deal(shoe):
    """Each order of six cards, as Player's cards and Banker's, with how often it comes."""
    deals = Counter()
    for order, ways in Counter(permutations(cards(shoe), 6)).items():
        player, banker = model_hand([card.value for card in order])
        drawn = len(player) + 2
        deals[order[0:4:2] + order[4:drawn], order[1:4:2] + order[drawn : drawn + len(banker) - 2]] += ways
    return deals


@pytest.mark.parametrize(
    ("decks", "banker", "player", "tie"),
    [
        (8, 2_292_252_566_437_888, 2_230_518_282_592_256, 475_627_426_473_216),
        (6, 403_095_751_234_560, 392_220_492_728_832, 83_552_962_932_288),
        (1, 6_737_232_640, 6_548_674_432, 1_372_227_328),
    ],
)
def test_combinations_are_those_that_the_wizard_of_odds_publishes(decks, banker, player, tie):
    assert shoe_odds(ShoeCards.fresh(decks), ALL_BETS).combinations == {
        "banker": banker,
        "player": player,
        "tie": tie,
    }


@pytest.mark.parametrize(
    ("bet", "changes", "percentages"),
    [
        ("banker", {}, ("1.0579", "1.0558")),
        ("player", {}, ("1.2351", "1.2374")),
        ("tie", {}, ("14.3596", "14.4382")),
        ("tie", {"tie_pays": 9}, ("4.8440", "4.9313")),
        ("banker", {"variant": "ez"}, ("1.0183", "1.0161")),
        ("banker", {"variant": "no_commission"}, ("1.4581", "1.4548")),
        ("player_pair", {}, ("10.3614", "11.2540")),
        ("banker_pair", {}, ("10.3614", "11.2540")),
        ("either_pair", {}, ("13.7099", "14.5365")),
        ("perfect_pair", {}, ("13.0294", "17.0716")),
        ("dragon_7", {}, ("7.6113", "7.6062")),
        ("panda_8", {}, ("10.1876", "10.2074")),
        ("lucky_6", {}, ("16.6836", "16.7163")),
        ("big_tiger", {}, ("15.2533", "15.3025")),
        ("small_tiger", {}, ("14.3325", "14.3547")),
        ("dragon_bonus_player", {}, ("2.6517", "2.6675")),
        ("dragon_bonus_banker", {}, ("9.3731", "9.3889")),
        ("small", {}, ("5.2829", "5.2687")),
        ("big", {}, ("4.3457", "4.3545")),
    ],
)
def test_edges_with_eight_and_six_decks_are_the_known_ones(bet, changes, percentages):
    edges = [edge(Bet(bet), rules_of(decks=decks, **changes)) for decks in (8, 6)]
    assert [round(100 * exact, 4) for exact in edges] == [Fraction(text) for text in percentages]


def test_the_edge_follows_a_changed_pay_table():
    pair = Fraction(31, 415)
    for pays in (11, 12):
        rules = rules_of(side_bets={"player_pair": {"pays": pays}})
        assert edge(Bet.PLAYER_PAIR, rules) == 1 - pair - pays * pair


@pytest.mark.parametrize("shoe", SMALL_SHOES)
def test_every_edge_is_the_average_of_settling_every_order_of_the_cards(shoe):
    deals, nets = every_deal(shoe), Counter()
    stakes = [Stake("P1", None, bet, 100) for bet in Bet]
    for hands, ways in deals.items():
        for wager in settle(resolve(*hands, None, None), stakes, ALL_BETS).wagers:
            nets[wager.bet] += ways * wager.net
    expected = {bet: Fraction(-nets[bet], 100 * deals.total()) for bet in Bet}
    assert shoe_odds(ShoeCards.holding(cards(shoe)), ALL_BETS).edges == expected


@pytest.mark.parametrize("shoe", SMALL_SHOES)
def test_pairs_and_endings_are_counted_together_as_brute_force_counts_them(shoe):
    expected = Counter()
    for hands, ways in every_deal(shoe).items():
        shared = tuple((hand[0].rank == hand[1].rank) + (hand[0] == hand[1]) for hand in hands)
        totals = (sum(card.value for card in hand) % 10 for hand in hands)
        expected[shared, (*totals, *map(len, hands))] += ways
    counted = count_both(ShoeCards.holding(cards(shoe)))
    found = {(shared, ending): ways for shared in counted for ending, ways in counted[shared].items() if ways}
    assert found == expected


def one_deck_hands():
    """Every hand of one deck as (Player's values, Banker's, Player's pair, Banker's), with its ways."""
    worth = [*range(1, 10), 0, 0, 0, 0]
    openings = Counter()
    for (a, b), (c, d) in product(combinations_with_replacement(range(13), 2), repeat=2):
        ways = (1 + (a != b)) * (1 + (c != d))
        for copies in Counter((a, b, c, d)).values():
            ways *= perm(4, copies)
        openings[(worth[a], worth[c], worth[b], worth[d]), a == b, c == d] += ways
    for (four, *pairs), ways in openings.items():
        left = [(16 if value == 0 else 4) - four.count(value) for value in range(10)]
        for fifth, sixth in product(range(10), repeat=2):
            yield (
                *model_hand((*four, fifth, sixth)),
                *pairs,
                ways * left[fifth] * (left[sixth] - (fifth == sixth)),
            )


def test_variance_is_that_of_brute_force_over_one_deck_with_bets_that_depend_on_each_other():
    nets = Counter()
    for player, banker, player_pair, banker_pair, ways in one_deck_hands():
        lead = sum(banker) % 10 - sum(player) % 10
        net = (
            (9500 - 4000 if lead > 0 else 4000 - 10000 if lead < 0 else 0)
            + (8 * 700 if lead == 0 else -700)
            + (11 * 900 if player_pair else -900)
            + (5 * 1100 if player_pair or banker_pair else -1100)
            + (40 * 300 if lead > 0 and (sum(banker) % 10, len(banker)) == (7, 3) else -300)
            + (750 if len(player) + len(banker) == 4 else -500)
        )
        nets[net] += ways
    assert nets.total() == perm(52, 6)
    mean = Fraction(sum(net * ways for net, ways in nets.items()), nets.total())
    exact = sum((net - mean) ** 2 * ways for net, ways in nets.items()) / nets.total()
    actions = {
        Bet.BANKER: 10000,
        Bet.PLAYER: 4000,
        Bet.TIE: 700,
        Bet.PLAYER_PAIR: 900,
        Bet.EITHER_PAIR: 1100,
        Bet.DRAGON_7: 300,
        Bet.SMALL: 500,
    }
    assert variance(actions, rules_of(decks=1, side_bets=EVERY_SIDE_BET)) == floor(exact + Fraction(1, 2))


def test_opposite_bets_without_commission_leave_no_variance():
    rules = rules_of(commission={"rate": Decimal(0)})
    assert variance({Bet.PLAYER: 10**13, Bet.BANKER: 10**13}, rules) == variance({}, rules) == 0


def test_a_tie_is_certain_when_only_tens_remain():
    odds = shoe_odds(ShoeCards.holding(cards("0 " * 8)), rules_of())
    assert odds.combinations == {"banker": 0, "player": 0, "tie": perm(8, 6)}
    assert odds.edges == {"player": 0, "banker": 0, "tie": -8}


def test_a_part_dealt_shoe_holds_the_cards_not_yet_seen():
    part_dealt = shoe_odds(ShoeCards.after(2, DECK + DECK[:30]), ALL_BETS)
    assert part_dealt == shoe_odds(ShoeCards.holding(DECK[30:]), ALL_BETS)
    assert part_dealt.cards == 22


@pytest.mark.parametrize(("seen", "unknown"), [("KH 5", {"perfect_pair"}), ("0 5D", PAIR_BETS)])
def test_an_edge_that_needs_unreported_ranks_or_suits_is_unknown_and_the_rest_stay_exact(seen, unknown):
    exact = shoe_odds(ShoeCards.after(8, cards("KH 5D")), ALL_BETS).edges
    edges = shoe_odds(ShoeCards.after(8, cards(seen)), ALL_BETS).edges
    assert edges == {bet: None if bet in unknown else exact[bet] for bet in Bet}


@pytest.mark.parametrize("seen", ["KH KH", "KH K K K K", "0 " * 16 + "K"])
def test_a_shoe_that_gave_more_of_a_card_than_it_held_has_no_odds(seen):
    with pytest.raises(Conflict, match="impossible_card"):
        ShoeCards.after(1, cards(seen))


def test_odds_need_enough_cards_for_a_hand():
    with pytest.raises(Invalid, match="at least"):
        ShoeCards.holding(DECK[:5])
    with pytest.raises(Conflict, match="Only 5 cards"):
        ShoeCards.after(1, DECK[5:])
    with pytest.raises(Invalid, match="1 to 1000 decks"):
        ShoeCards.fresh(0)


@pytest.mark.parametrize("side_bets", [{}, EVERY_SIDE_BET])
def test_the_variance_of_a_tie_bet_follows_from_the_published_count_whatever_else_is_offered(side_bets):
    tie = Fraction(475_627_426_473_216, perm(416, 6))
    assert variance({Bet.TIE: 10**6}, rules_of(side_bets=side_bets)) == round((9 * 10**6) ** 2 * tie * (1 - tie))
