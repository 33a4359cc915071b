import pytest

from service.games.banked.state import Bank
from service.games.punto import SideTotal
from service.games.rules import Game
from service.refusals import Conflict, Invalid, Refusal
from tests.games.banked.croupier import BANCO, Croupier, actions, nets, stake

HANDS = {"wins": "K 7", "ties": "K 6", "loses": "K 5"}


def cards_where(right, left):
    return {"right": HANDS[right], "left": HANDS[left], "banker": "K 6"}


BOTH_WIN, BOTH_TIE, BOTH_LOSE = (cards_where(result, result) for result in HANDS)


@pytest.fixture
def table():
    """Bea banks 1,000.00."""
    croupier = Croupier(Game.BACCARAT_BANQUE, min_bank=500)
    croupier.act("open", "Bea", 100_000)
    return croupier


def test_the_bank_is_auctioned_to_the_highest_bid_and_between_equals_the_first():
    bids = Bank("Ann", None, 500), Bank("Bea", None, 900), Bank("Cy", None, 900)
    with pytest.raises(Invalid, match="highest bid is from patron Bea"):
        Croupier(Game.BACCARAT_BANQUE).act("open", "Ann", bids=bids)
    opened = Croupier(Game.BACCARAT_BANQUE).act("open", bids=bids)
    assert (opened.bank, opened.bids) == (bids[1], bids)


def test_each_tableau_settles_by_itself_and_the_bank_outlasts_a_loss(table):
    hand = table.play(stake(1, 30_000, "right"), stake(6, 10_000, "left"), **cards_where("wins", "loses"))
    assert (nets(hand), hand.right_outcome, hand.left_outcome) == ([30_000, -10_000], "player", "banker")
    assert (hand.bank, hand.cagnotte) == (Bank("Bea", None, 80_000), 0)


def test_the_bank_ends_with_the_shoe_and_is_not_on_offer_for_the_next(table):
    table.play(**BOTH_TIE)
    table.shuffle()
    assert table.state.bank is None
    with pytest.raises(Conflict, match="No bank is on offer"):
        table.act("take", "Cy")


def test_the_auction_may_come_before_the_shuffle(table):
    table.shuffle()
    assert table.state.bank == Bank("Bea", None, 100_000)


def test_a_banker_must_play_a_hand_before_retiring(table):
    table.act("retire")
    assert table.flags == ("out_of_turn",)
    table.act("take", "Cy")
    table.play(**BOTH_TIE)
    table.act("retire", "Cy")
    assert table.flags == ()


def test_a_successor_takes_over_at_the_same_amount_from_the_same_shoe(table):
    table.play(stake(1, 10_000, "right"), **BOTH_WIN)
    table.act("retire")
    retired = table.state
    assert table.act("take", "Cy").bank == Bank("Cy", None, 90_000)
    table.state = retired
    table.shuffle()
    with pytest.raises(Conflict, match="No bank is on offer"):
        table.act("take", "Cy")


@pytest.mark.parametrize(("refill", "flags"), [(50_000, ()), (49_999, ("under_min",))])
def test_a_broken_bank_may_be_refilled_to_at_least_the_minimum(table, refill, flags):
    assert table.play(stake(1, BANCO, "right"), **BOTH_WIN).bank is None
    with pytest.raises(Conflict, match="`raise` the broken bank"):
        table.play(**BOTH_TIE)
    assert (table.act("raise", amount=refill).bank, table.flags) == (Bank("Bea", None, refill), flags)


def test_each_tableau_draws_as_in_chemin_de_fer(table):
    table.play(right="K 5 A", left="K 5", banker="K 2")
    assert table.flags == ()
    table.play(right="K 5 A", left="K 4", banker="K 2")
    assert table.flags == ("false_draw",)


@pytest.mark.parametrize(
    ("right", "left", "banker", "pointer"),
    [("K 6", "K 2 5", "K 8", "/left"), ("K 8 A", "K 6", "K 6", "/right"), ("K 8", "K 9", "K 2 7", "/banker")],
)
def test_a_natural_ends_the_hand_for_its_side_and_the_bankers_for_both(table, right, left, banker, pointer):
    with pytest.raises(Invalid, match="natural") as refusal:
        table.play(right=right, left=left, banker=banker)
    assert refusal.value.pointer == pointer


@pytest.mark.parametrize("banker", ["K 2 7", SideTotal(9, 3)])
def test_a_tableaus_natural_stands_against_the_bankers_first_two_cards(table, banker):
    hand = table.play(stake(1, 100, "right"), stake(6, 100, "left"), right="K 8", left="K 3 5", banker=banker)
    assert nets(hand) == [100, -100]


def test_standing_punters_have_only_what_the_seated_leave_uncovered(table):
    stakes = stake("Ann", 20_000, "left"), stake("Cy", 20_000, "left"), stake(2, 70_000, "right")
    assert nets(table.play(*stakes, **BOTH_LOSE)) == [-20_000, -10_000, -70_000]


def test_a_standing_punters_banco_does_not_displace_the_seated(table):
    assert actions(table.play(stake("Ann", BANCO, "left"), stake(2, 70_000, "right"), **BOTH_TIE)) == [
        30_000,
        70_000,
    ]


@pytest.mark.parametrize(
    ("right", "left", "net"),
    [("wins", "ties", 51), ("ties", "loses", -50), ("wins", "loses", 1), ("wins", "wins", 101)],
)
def test_a_cheval_is_half_on_each_tableau_with_the_odd_unit_on_the_right(table, right, left, net):
    hand = table.play(stake(7, 101, "cheval"), **cards_where(right, left))
    assert (nets(hand), actions(hand)) == ([net], [101])


def test_banco_goes_to_the_first_caller_in_rotation_and_leaves_nothing_for_the_others(table):
    stakes = stake(3, BANCO, "right"), stake(2, BANCO, "cheval"), stake(1, 500, "right")
    assert nets(table.play(*stakes, **cards_where("loses", "ties"))) == [0, -50_000, 0]


def test_two_callers_on_opposite_sides_go_halves(table):
    table.act("raise", amount=1)
    stakes = stake(7, BANCO, "left"), stake(6, BANCO, "left"), stake(4, BANCO, "right")
    assert nets(table.play(*stakes, **cards_where("wins", "loses"))) == [0, -50_000, 50_001]


def lose_three_bancos(table):
    for cards in (BOTH_LOSE, BOTH_LOSE, BOTH_TIE, BOTH_LOSE):
        table.play(stake(1, BANCO, "right"), **cards)
        assert table.flags == ()


def test_after_three_lost_bancos_the_call_goes_to_someone_else(table):
    lose_three_bancos(table)
    hand = table.play(stake(1, BANCO, "right"), stake(2, BANCO, "right"), **BOTH_TIE)
    assert (actions(hand), table.flags) == ([0, hand.bank.amount], ())


def test_a_fourth_banco_that_was_dealt_stands_and_is_flagged(table):
    lose_three_bancos(table)
    hand = table.play(stake(1, BANCO, "right"), **BOTH_LOSE)
    assert (nets(hand), table.flags) == ([-hand.bank_before.amount], ("out_of_turn",))


def test_a_hand_without_calling_ends_the_run_of_bancos(table):
    lose_three_bancos(table)
    table.play(**BOTH_TIE)
    table.play(stake(1, BANCO, "right"), **BOTH_LOSE)
    assert table.flags == ()


def test_a_short_bank_collects_the_losers_and_pays_winners_in_rotation_as_far_as_it_reaches(table):
    winners = [stake(seat, 50_000, "right") for seat in (3, 2, 6, 1)]
    hand = table.play(*winners, stake(7, 20_000, "left"), **cards_where("wins", "loses"))
    assert nets(hand) == [0, 20_000, 50_000, 50_000, -20_000]
    assert actions(hand) == [0, 20_000, 50_000, 50_000, 20_000]
    assert (hand.bank, table.state.vacancy) == (None, "broken")


def test_a_short_bank_collects_losing_stakes_in_full(table):
    assert nets(table.play(stake(1, 150_000, "right"), **BOTH_LOSE)) == [-150_000]


def test_a_banker_who_accepts_takes_every_stake_until_giving_up_the_bank(table):
    table.act("accept")
    hand = table.play(stake(1, 150_000, "right"), stake("Ann", 10_000, "left"), **BOTH_WIN)
    assert (nets(hand), hand.top_up, hand.bank.amount) == ([150_000, 10_000], 60_000, 0)
    table.act("raise", amount=1_000)
    assert actions(table.play(stake(1, BANCO, "right"), stake("Ann", 5_000, "left"), **BOTH_TIE)) == [
        1_000,
        5_000,
    ]
    table.act("retire")
    table.act("take", "Cy")
    assert nets(table.play(stake(1, 5_000, "right"), **BOTH_WIN)) == [1_000]


def test_the_holder_keeps_the_cards_until_that_side_loses(table):
    played = [table.play(**cards_where("loses", left)) for left in ("wins", "ties", "loses", "wins", "wins", "wins")]
    holders = [tuple(holder.seat for holder in hand.holders) for hand in played]
    assert holders == [(1, 6), (2, 6), (3, 6), (4, 7), (5, 7), (1, 7)]


def test_a_limited_bank_pays_two_per_cent_of_its_net_win(table):
    hand = table.play(stake(1, 50_000, "right"), stake(6, 19_700, "left"), **cards_where("loses", "wins"))
    assert (hand.cagnotte, hand.bank.amount) == (610, 129_690)


@pytest.mark.parametrize(
    ("right", "left", "cagnotte"),
    [("loses", "loses", 20_000), ("loses", "wins", 5_000), ("wins", "loses", 0), ("loses", "ties", 12_500)],
)
def test_an_unlimited_bank_pays_one_and_a_quarter_per_cent_of_its_net_win(table, right, left, cagnotte):
    table.act("accept")
    hand = table.play(stake(1, 1_000_000, "right"), stake(6, 600_000, "left"), **cards_where(right, left))
    assert hand.cagnotte == cagnotte


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda table: table.act("pass"), "unknown_action"),
        (lambda table: table.act("retire", "Cy"), "not_the_banker"),
        (lambda table: table.act("accept", amount=100), "unexpected_amount"),
        (lambda table: (table.act("retire"), table.act("take")), "missing_banker"),
        (lambda table: table.play(stake(11, 100, "left"), **BOTH_TIE), "unknown_seat"),
        (lambda table: table.play(stake(1, 100), **BOTH_TIE), "missing_bet"),
        (lambda table: table.play(stake("Bea", 100, "left"), **BOTH_TIE), "own_bank"),
        (lambda table: table.play(player="K 7", **BOTH_TIE), "unexpected_hand"),
        (lambda table: table.play(right="K 7", banker="K 7"), "missing_hand"),
    ],
)
def test_what_cannot_be_settled_is_refused(table, attempt, code):
    with pytest.raises(Refusal) as refusal:
        attempt(table)
    assert refusal.value.code == code
