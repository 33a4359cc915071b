import pytest

from tests.books.ledger import postings, refused
from tests.casino import BANKER_WINS, NIGHT, at, part, wager


def charge(table, commission, **whose):
    return table.hand(BANKER_WINS, wager("banker", commission * 20, **whose))


def test_a_tab_is_the_patrons_or_else_the_seats(table):
    charge(table, 5, patron="P1", seat=1)
    charge(table, 7, patron="P1", seat=2)
    charge(table, 3, patron=None, seat=2)
    assert table.tabs() == {"P1": "12.00", 2: "3.00"}
    table.settle("collect", patron=None, seat=2)
    assert table.tabs() == {"P1": "12.00"}
    with refused("tab_unnamed"):
        table.settle("collect", patron=None)


def test_the_amount_defaults_to_the_whole_balance_but_not_beside_at(table):
    charge(table, 25)
    with refused("amount_required"):
        table.settle("collect", at=at())
    assert part(table.settle("collect"), "amount", "balance") == ("25.00", "0.00")
    with refused("nothing_owed"):
        table.settle("collect")


def test_collecting_too_much_is_flagged_and_refunded_once(table):
    charge(table, 25)
    collected = table.settle("collect", 30)
    assert (collected["flags"], postings(collected)) == (["overcollected"], {"tray": "30.00", ("tab", "P1"): "-30.00"})
    assert table.tabs() == {"P1": "-5.00"}
    assert postings(table.settle("refund", 5)) == {"tray": "-5.00", ("tab", "P1"): "5.00"}
    with refused("exceeds_balance"):
        table.settle("refund", 5)
    assert (table.tabs(), table.figures()["commission_collected"]) == ({}, "25.00")


@pytest.mark.parametrize("action", ["waive", "write_off"])
def test_forgiving_needs_a_supervisor_a_reason_and_a_balance(table, action):
    charge(table, 25)
    with refused("role_required"):
        table.settle(action, by="terminal")
    with refused("reason_required"):
        table.settle(action, reason=None)
    with refused("exceeds_balance"):
        table.settle(action, "25.01")
    forgiven = table.settle(action)
    assert forgiven["flags"] == ["waiver"]
    assert postings(forgiven) == {"commission_forgiven": "25.00", ("tab", "P1"): "-25.00"}
    assert part(table.figures(), "commission_charged", "commission_forgiven", "win") == ("25.00", "25.00", "-500.00")


def test_no_shuffle_while_a_tab_is_open_unless_it_is_carried(table):
    charge(table, 25)
    with refused("commission_outstanding", tabs=[{"patron": "P1", "seat": None, "balance": "25.00"}]):
        table.shuffle()
    assert part(table.shuffle(carry=True), "shoe", "flags") == (2, ["commission_carried"])


def test_a_shuffle_is_judged_by_the_tabs_as_they_stand_now_and_a_negative_one_is_open(table):
    table.settle("collect", 5)
    with refused("commission_outstanding"):
        table.shuffle(at=at("20:00"))


def test_the_outstanding_commission_is_the_tabs_at_the_days_end(table):
    charge(table, 25)
    table.wait_until(at(day="2026-07-06"))
    table.settle("collect", 10)
    days = ("2026-07-03", NIGHT, "2026-07-05", "2026-07-06")
    assert [table.figures(day)["commission_outstanding"] for day in days] == ["0.00", "25.00", "25.00", "15.00"]


def test_a_void_that_would_refund_forgiven_commission_waits_for_the_waivers_void(table):
    hand = charge(table, 25)
    waiver = table.settle("waive")
    with refused("commission_forgiven", waiver=waiver["seq"]):
        table.void(hand)
    table.void(waiver)
    table.void(hand)
    assert table.tabs() == {}


def test_commission_paid_on_an_earlier_night_does_not_cover_a_forgiven_hand(table):
    paid = charge(table, 100)
    table.settle("collect")
    forgiven = charge(table, 25)
    table.settle("waive")
    with refused("commission_forgiven"):
        table.void(forgiven)
    table.void(paid)
    with refused("commission_forgiven"):
        table.void(forgiven)
    assert table.tabs() == {"P1": "-100.00"}


def test_a_later_debt_does_not_cover_a_forgiven_hand(table):
    forgiven = charge(table, 25)
    table.settle("waive")
    charge(table, 30)
    with refused("commission_forgiven"):
        table.void(forgiven)


def test_a_small_waiver_does_not_block_a_void_that_the_debt_covers(table):
    first, second = charge(table, 25), charge(table, 25)
    table.settle("waive", 10)
    table.void(second)
    assert table.tabs() == {"P1": "15.00"}
    with refused("commission_forgiven"):
        table.void(first)


def test_a_replacement_does_not_take_todays_balance_for_an_earlier_days(table):
    charge(table, 25)
    collected = table.settle("collect")
    charge(table, 500)
    with refused("amount_required"):
        table.replace(collected, action="collect", patron="P1")


def test_commission_that_was_never_paid_is_not_refunded_whatever_is_voided(table):
    hand = charge(table, 5)
    collection = table.settle("collect")
    table.void(hand)
    refund = table.settle("refund")
    table.void(collection)
    waiver = table.settle("waive")
    table.void(refund)
    assert table.tabs() == {"P1": "-5.00"}
    with refused("commission_forgiven", waiver=waiver["seq"]):
        table.settle("refund")
    table.void(waiver)
    assert table.balances() == {}


def test_a_waiver_does_not_stop_the_refund_of_what_was_paid(table):
    charge(table, 25)
    table.settle("waive")
    table.settle("collect", 10)
    assert table.settle("refund")["amount"] == "10.00"
