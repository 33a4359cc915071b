import pytest

from service.games.banked.hands import BankStake, Holder
from service.games.banked.state import Bank
from service.games.drawing import Outcome
from service.games.punto import SideTotal
from service.games.rules import Game
from service.refusals import Conflict, Invalid, Refusal
from tests.games.banked.croupier import BANCO, Croupier, actions, nets, stake

BANKER_WINS = {"player": "K 6", "banker": "K 7"}
PUNTERS_WIN = {"player": "K 7", "banker": "K 6"}
TIE = {"player": "K 7", "banker": "K 7"}


@pytest.fixture
def table():
    """Seat 3 banks 1,000.00."""
    croupier = Croupier(Game.CHEMIN_DE_FER, min_bank=100, min_bet=1, max_bet=900)
    croupier.act("open", 3, 100_000)
    return croupier


def test_a_hand_needs_an_open_bank():
    with pytest.raises(Conflict, match="`open`") as refusal:
        Croupier(Game.CHEMIN_DE_FER).play(stake(2, 100), **TIE)
    assert refusal.value.code == "no_bank"


def test_the_bank_is_covered_from_the_seat_after_the_bankers_and_then_by_those_standing(table):
    stakes = stake("Ann", 20_000), stake(1, 30_000), stake("Bo", 20_000), stake(9, 20_000), stake(4, 20_000)
    assert actions(table.play(*stakes, **TIE)) == [20_000, 30_000, 10_000, 20_000, 20_000]


def test_stakes_beyond_the_bank_have_no_action(table):
    hand = table.play(stake(2, 5_000), stake(5, 60_000), stake(4, 60_000), **PUNTERS_WIN)
    assert nets(hand) == [0, 40_000, 60_000]
    assert [wager.result for wager in hand.wagers] == ["push", "win", "win"]


def test_the_banker_may_raise_the_bank_to_meet_the_stakes(table):
    assert table.act("raise", 3, 20_000).bank == Bank("P3", 3, 120_000)
    assert actions(table.play(stake(5, 60_000), stake(4, 60_000), **TIE)) == [60_000, 60_000]


def test_banco_plays_alone_against_the_whole_bank_whatever_the_limits(table):
    hand = table.play(stake(4, 5_000), stake(7, BANCO), **PUNTERS_WIN)
    assert (nets(hand), hand.wagers[1].amount, table.flags) == ([0, 100_000], 100_000, ())


def test_banco_goes_by_seat_order(table):
    assert actions(table.play(stake("Ann", BANCO), stake(1, BANCO), stake(8, BANCO), **TIE)) == [
        0,
        0,
        100_000,
    ]


def test_a_punter_who_lost_a_banco_has_first_claim_even_after_a_tie(table):
    table.play(stake(1, BANCO), **BANKER_WINS)
    for _ in range(2):
        assert actions(table.play(stake(4, BANCO), stake(1, BANCO), **TIE)) == [0, 195_000]


def test_the_claim_to_banco_outlasts_the_banker(table):
    table.play(stake(2, BANCO), **BANKER_WINS)
    table.act("pass")
    table.act("take", 4)
    assert actions(table.play(stake(5, BANCO), stake(2, BANCO), **TIE)) == [0, 195_000]


def test_the_claim_to_banco_is_for_the_next_hand_only(table):
    table.play(stake(1, BANCO), **BANKER_WINS)
    table.play(stake(1, 1_000), **BANKER_WINS)
    assert actions(table.play(stake(1, BANCO), stake(4, BANCO), **TIE)) == [0, 195_950]


def test_the_largest_stake_holds_the_cards_and_between_equals_the_first_in_order(table):
    hand = table.play(stake(1, 500), stake(8, 500), stake(4, 100), **TIE)
    assert hand.holders == (Holder("P8", 8, None),)
    assert table.play(stake(4, 500), stake(1, 300), stake(1, 300), **TIE).holders[0].seat == 1


@pytest.mark.parametrize("total", range(8))
@pytest.mark.parametrize("draws", [True, False])
def test_the_punter_draws_to_four_chooses_on_five_and_anything_else_is_a_false_draw(table, total, draws):
    hand = table.play(stake(4, 100), player=f"K {total}" + " K" * draws, banker="K 3")
    assert ("false_draw" in table.flags) == (total in ((6, 7) if draws else (0, 1, 2, 3, 4)))
    assert nets(hand) == [100 if total > 3 else -100 if total < 3 else 0]


@pytest.mark.parametrize("banker", ["K K", "K 7 A"])
def test_the_banker_draws_or_stands_freely(table, banker):
    table.play(player="K 6", banker=banker)
    assert table.flags == ()


def test_standing_against_a_natural_is_no_false_draw(table):
    assert table.play(player="K 2", banker="K 8").natural
    assert table.flags == ()


@pytest.mark.parametrize(
    ("player", "banker", "pointer"),
    [
        ("K 8 A", "K 2", "/player"),
        ("K 2 5", "K 9", "/player"),
        ("K 8", "K 2 7", "/banker"),
        ("K 6", "K 8 A", "/banker"),
    ],
)
def test_a_draw_after_a_natural_is_refused(table, player, banker, pointer):
    with pytest.raises(Invalid, match="natural") as refusal:
        table.play(player=player, banker=banker)
    assert (refusal.value.code, refusal.value.pointer) == ("drawing_rules", pointer)


def test_on_a_tie_nothing_moves(table):
    hand = table.play(stake(4, 5_000), **TIE)
    assert (nets(hand), hand.cagnotte, hand.bank) == ([0], 0, Bank("P3", 3, 100_000))


def test_winnings_less_the_cagnotte_join_the_bank(table):
    hand = table.play(stake(4, 30_000), stake(5, 3_300), **BANKER_WINS)
    assert (hand.cagnotte, hand.bank_change, hand.withdrawn) == (1_670, 31_630, 0)
    assert hand.bank == Bank("P3", 3, 131_630)


def test_a_losing_banker_takes_what_is_left_and_the_next_seat_starts_at_any_amount(table):
    hand = table.play(stake(1, 10_000), stake(5, 20_000), **PUNTERS_WIN)
    assert (hand.bank, hand.withdrawn, hand.cagnotte, table.state.next_seat) == (None, 70_000, 0, 5)
    assert (table.act("open", 5, 12_300).bank, table.flags) == (Bank("P5", 5, 12_300), ())
    assert table.state.next_seat == 1


@pytest.mark.parametrize(("opener", "flags"), [(4, ()), (5, ()), (1, ("out_of_turn",)), (3, ("out_of_turn",))])
def test_opening_ahead_of_an_occupied_seat_is_out_of_turn(table, opener, flags):
    table.play(stake(1, 100), stake(5, 100), **PUNTERS_WIN)
    table.act("open", opener, 50_000)
    assert table.flags == flags


def test_a_seat_that_the_bank_passed_by_counts_as_empty(table):
    table.play(stake(1, 100), stake(5, 100), **PUNTERS_WIN)
    table.act("open", 1, 50_000)
    assert table.state.seats == (1, 3)


def test_a_passed_bank_is_taken_at_the_same_amount(table):
    table.play(stake(4, 10_000), **BANKER_WINS)
    passed = table.act("pass", 3)
    assert (passed.amount, passed.bank) == (109_500, None)
    with pytest.raises(Conflict, match="whole bank"):
        table.act("take", 6, 100_000)
    assert (table.act("take", 6).bank, table.flags) == (Bank("P6", 6, 109_500), ())


def test_when_nobody_takes_a_passed_bank_the_next_seat_starts_at_any_amount(table):
    table.act("pass")
    assert table.state.next_seat == 4
    assert (table.act("open", 4, 20_000).bank.amount, table.flags) == (20_000, ())


@pytest.mark.parametrize("action", ["open", "take"])
def test_a_banker_who_passed_is_last_in_the_order(table, action):
    table.act("pass")
    table.act(action, 3, 100_000)
    assert table.flags == ("out_of_turn",)


def test_a_lost_bank_is_not_on_offer(table):
    table.play(stake(4, 100), **PUNTERS_WIN)
    with pytest.raises(Conflict, match="No bank is on offer"):
        table.act("take", 4)


def test_the_bank_outlasts_the_shoe(table):
    table.play(stake(4, 100), **TIE)
    table.shuffle()
    assert table.state.bank == Bank("P3", 3, 100_000)


def test_amounts_outside_the_limits_stand_and_are_flagged(table):
    assert nets(table.play(stake(4, 99), stake(5, 90_001), **PUNTERS_WIN)) == [99, 90_001]
    assert set(table.flags) == {"under_min", "over_max"}
    table.act("open", 4, 9_999)
    assert table.flags == ("under_min",)


@pytest.mark.parametrize("hand", [{"outcome": Outcome.BANKER}, {"player": SideTotal(6, 3), "banker": SideTotal(7, 2)}])
def test_a_hand_without_cards_settles_and_is_flagged(table, hand):
    assert (nets(table.play(stake(4, 100), **hand)), table.flags) == ([-100], ("no_cards",))


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda table: table.act("open", 4, 100), "bank_open"),
        (lambda table: table.act("take", 4), "bank_open"),
        (lambda table: table.act("raise", 4, 100), "not_the_banker"),
        (lambda table: table.act("raise", 3, -100), "missing_amount"),
        (lambda table: table.act("accept"), "unknown_action"),
        (lambda table: table.act("open", bids=(Bank("P1", 1, 100),)), "unexpected_bids"),
        (lambda table: (table.act("pass"), table.act("open", "Ann", 100)), "missing_seat"),
        (lambda table: table.play(stake(3, 100), **TIE), "own_bank"),
        (lambda table: table.play(stake(4, 100, "left"), **TIE), "unexpected_bet"),
        (lambda table: table.play(BankStake("P4", 4, 100, banco=True), **TIE), "invalid_stake"),
        (lambda table: table.play(BankStake("P4", 4), **TIE), "invalid_stake"),
        (lambda table: table.play(BankStake(None, None, 100), **TIE), "missing_punter"),
        (
            lambda table: (table.act("raise", 3, 10**13), table.play(stake(4, BANCO), **TIE)),
            "banco_unavailable",
        ),
        (lambda table: table.play(outcome=Outcome.PLAYER, **TIE), "outcome_mismatch"),
        (lambda table: table.play(right="K 7", **TIE), "unexpected_hand"),
        (lambda table: table.play(player="K 7"), "missing_hand"),
    ],
)
def test_what_cannot_be_settled_is_refused(table, attempt, code):
    with pytest.raises(Refusal) as refusal:
        attempt(table)
    assert refusal.value.code == code
