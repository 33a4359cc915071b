import random

import pytest

from tests.books.ledger import postings, refused
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, TIE, at, part, wager


def test_a_wager_and_its_commission_go_to_the_right_patron_and_no_figure_changes(table):
    table.open_shift(10_000)
    hand = table.hand(BANKER_WINS, wager("player", 40), wager("banker", 500, seat=3))
    before = table.figures(), table.bets()
    given = table.reassign(hand, "P2", wager=1)
    assert postings(given) == {("tab", "P1"): "-25.00", ("tab", "P2"): "25.00"}
    assert part(given, "amends", "seat", "flags") == (hand["seq"], 3, ["wager_reassigned"])
    assert part(given, "at", "shoe", "shift") == part(hand, "at", "shoe", "shift")
    assert table.patrons() == {"P1": "40.00", "P2": "-475.00"}
    assert (table.figures(), table.bets()) == before
    assert table.close_shift(9540)["flags"] == []


def test_commission_that_was_taken_with_the_hand_posts_nothing(table):
    hand = table.hand(BANKER_WINS, wager("banker", 500, commission_method="deduct"))
    assert postings(table.reassign(hand, "P2")) == {}
    assert table.patrons() == {"P2": "-475.00"}


def test_a_seats_wager_is_given_to_a_patron_and_back(table):
    hand = table.hand(BANKER_WINS, wager("banker", 500, None, seat=3))
    table.reassign(hand, "P2")
    assert table.tabs() == {"P2": "25.00"}
    table.reassign(hand, None, by="supervisor 2", seat=3)
    assert (table.tabs(), table.patrons()) == ({3: "25.00"}, {})


def test_a_patron_who_paid_anothers_commission_is_refunded(table):
    hand = table.hand(BANKER_WINS, wager("banker", 500))
    table.settle("collect")
    table.reassign(hand, "P2")
    assert table.settle("refund")["amount"] == "25.00"
    assert table.tabs() == {"P2": "25.00"}


def test_a_void_reverses_the_hand_as_it_stands(table):
    hand = table.hand(BANKER_WINS, wager("banker", 500), wager("banker", 100))
    table.reassign(hand, "P2")
    table.reassign(hand, "P3", by="supervisor 2")
    assert table.tabs() == {"P1": "5.00", "P3": "25.00"}
    assert [each["patron"] for each in table.void(hand)["original"]["wagers"]] == ["P3", "P1"]
    assert (table.balances(), table.patrons()) == ({}, {})


def test_it_takes_a_supervisor_other_than_whoever_last_said_whose_the_wager_is(table):
    hand = table.hand(TIE, wager("tie", 10), wager("tie", 20), by="supervisor")
    with refused("role_required"):
        table.reassign(hand, "P2", by="terminal")
    with refused("second_person_required"):
        table.reassign(hand, "P2")
    table.reassign(hand, "P2", by="supervisor 2")
    with refused("second_person_required"):
        table.reassign(hand, "P3", by="supervisor 2")
    table.reassign(hand, "P3", wager=1, by="supervisor 2")
    table.reassign(hand, "P3")


def test_only_a_wager_of_a_standing_hand_is_reassigned_and_only_to_someone_else(table):
    hand = table.hand(TIE, wager("tie", 10))
    with refused("unknown_entry"):
        table.reassign({"seq": 99}, "P2")
    with refused("not_a_hand"):
        table.reassign(table.move("buy_in", 100), "P2")
    with refused("unknown_wager", "/wager"):
        table.reassign(hand, "P2", wager=1)
    with refused("wager_unowned"):
        table.reassign(hand, None)
    with refused("already_assigned"):
        table.reassign(hand, "P1")
    with refused("not_voidable"):
        table.void(table.reassign(hand, "P2"))
    void = table.void(hand)
    with refused("already_voided", voided_by=void["seq"]):
        table.reassign(hand, "P3", by="supervisor 2")


def test_commission_that_was_forgiven_is_not_moved_and_so_refunded(table):
    hand = table.hand(BANKER_WINS, wager("banker", 500))
    waiver = table.settle("waive")
    with refused("commission_forgiven", waiver=waiver["seq"]):
        table.reassign(hand, "P2")
    table.void(waiver)
    table.reassign(hand, "P2")
    waiver = table.settle("waive", patron="P2")
    with refused("commission_forgiven", waiver=waiver["seq"]):
        table.void(hand)
    with refused("commission_forgiven", waiver=waiver["seq"]):
        table.reassign(hand, "P3", by="supervisor 2")


@pytest.mark.parametrize("voided", [False, True])
def test_a_waiver_is_not_taken_to_forgive_commission_that_has_left_the_tab(table, voided):
    own = table.hand(BANKER_WINS, wager("banker", 500))
    other = table.hand(BANKER_WINS, wager("banker", 500, "P2" if voided else "P1"))
    table.reassign(other, "P1" if voided else "P2")
    if voided:
        table.void(other)
    waiver = table.settle("waive")
    with refused("commission_forgiven", waiver=waiver["seq"]):
        table.void(own)


def test_a_locked_day_stays_and_the_change_is_booked_today(table):
    hand = table.hand(BANKER_WINS, wager("banker", 500))
    table.wait_until(at(day="2026-08-10"))
    table.lock("2026-07")
    given = table.reassign(hand, "P2")
    assert part(given, "gaming_day", "booked_day") == (NIGHT, "2026-08-10")
    assert "prior_period" in given["flags"]
    assert (table.patrons(), table.patrons("2026-08-10")) == ({"P1": "-475.00"}, {"P1": "475.00", "P2": "-475.00"})
    assert part(table.figures("2026-08-10"), "hands", "wagers", "handle", "win") == (0, 0, "0.00", "0.00")


def test_a_reassignment_changes_shift_with_its_hand(table):
    hand = table.hand(BANKER_WINS, wager("banker", 500), at=at("08:00"))
    given = table.reassign(hand, "P2")
    opener = table.open_shift(1000, at=at("07:55"), move_entries=True, reason="Late")
    assert opener["moved"] == [hand["seq"], given["seq"]]
    assert table.reassign(hand, "P3", by="supervisor 2")["shift"] == 1


def test_a_punters_stake_is_reassigned_although_later_hands_rest_on_it_but_not_to_the_banker(new_table):
    table = new_table("chemin_de_fer")
    table.bank("open", patron="Ada", seat=1, amount=1000)
    hand, later = (table.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "amount": 100}) for _ in range(2))
    with refused("own_bank"):
        table.reassign(hand, "Ada")
    with refused("own_bank"):
        table.reassign(hand, None, seat=1)
    with refused("unknown_wager"):
        table.reassign(hand, "P3", wager=1)
    bank = table.held_bank()
    assert postings(table.reassign(hand, "P3")) == {}
    assert table.held_bank() == bank
    table.void(later)
    assert table.void(hand)["original"]["wagers"][0]["patron"] == "P3"


@pytest.mark.parametrize("seed", range(10))
def test_any_reassignments_leave_the_books_as_if_the_names_had_been_right_at_first(new_table, seed):
    chance = random.Random(seed)
    right, wrong = (new_table(commission={"method": "tab"}) for _ in range(2))
    for _ in range(8):
        cards = chance.choice((BANKER_WINS, BANKER_WINS, PLAYER_WINS, TIE))
        stakes = [
            wager(
                chance.choice(("banker", "player")),
                chance.randrange(1, 900),
                stake_type=chance.choice(("cash", "rolling")),
            )
            for _ in range(3)
        ]
        names = [chance.sample(("P1", "P2", "P3"), chance.randint(1, 3)) for _ in stakes]
        hands = {
            table: table.hand(
                cards, *(stake | {"patron": told[turn]} for stake, told in zip(stakes, names, strict=True))
            )
            for table, turn in ((right, -1), (wrong, 0))
        }
        for turn in (1, 2):
            for index, told in enumerate(names):
                if turn < len(told):
                    wrong.reassign(hands[wrong], told[turn], wager=index, by=f"supervisor {turn}")
        if chance.random() < 0.3:
            for table, hand in hands.items():
                table.void(hand)
    for figures in ("balances", "patrons", "figures", "bets"):
        assert getattr(wrong, figures)() == getattr(right, figures)()
