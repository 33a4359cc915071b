import pytest

from tests.casino import BANKER_WINS, at, part, wager


def charge(casino, commission, **whose):
    return casino.hand(BANKER_WINS, wager("banker", commission * 20, **whose))


def settle(casino, action, amount=None, status=201, **more):
    body = {"patron": "P1", "reason": "Because", "by": "pit boss", **more}
    casino.key("pit boss", ["supervisor"])
    return casino.record("commission", action=action, amount=amount, status=status, **body)


def test_a_tab_is_the_patrons_or_else_the_seats(casino):
    charge(casino, 5, patron="P1", seat=1)
    charge(casino, 7, patron="P1", seat=2)
    charge(casino, 3, patron=None, seat=2)
    assert casino.tabs() == {"P1": "12.00", 2: "3.00"}


def test_two_spellings_of_a_name_share_one_tab(casino):
    charge(casino, 5, patron="Zo\u00eb")
    charge(casino, 5, patron=" Zoe\u0308 ")
    assert casino.tabs() == {"Zoë": "10.00"}


def test_the_amount_defaults_to_the_whole_balance_but_not_beside_at(casino):
    charge(casino, 25)
    assert settle(casino, "collect", at=at(), status=422)["code"] == "amount_required"
    assert part(settle(casino, "collect"), "amount", "balance") == ("25.00", "0.00")
    assert settle(casino, "collect", status=409)["code"] == "nothing_owed"


def test_collecting_too_much_is_flagged_and_refunded_once(casino):
    charge(casino, 25)
    assert settle(casino, "collect", 30)["flags"] == ["overcollected"]
    assert casino.tabs() == {"P1": "-5.00"}
    settle(casino, "refund", 5)
    assert settle(casino, "refund", 5, status=409)["code"] == "exceeds_balance"
    assert casino.tabs() == {}


@pytest.mark.parametrize("action", ["waive", "write_off"])
def test_forgiving_needs_a_supervisor_a_reason_and_a_balance(casino, action):
    charge(casino, 25)
    assert settle(casino, action, by="terminal", status=403)["code"] == "role_required"
    assert settle(casino, action, reason=None, status=422)["code"] == "reason_required"
    assert settle(casino, action, "25.01", status=409)["code"] == "exceeds_balance"
    assert settle(casino, action)["flags"] == ["waiver"]


def test_no_shuffle_while_a_tab_is_open_unless_it_is_carried(casino):
    charge(casino, 25)
    refusal = casino.record("shoes", status=409)
    assert part(refusal, "code", "tabs") == (
        "commission_outstanding",
        [{"patron": "P1", "seat": None, "balance": "25.00"}],
    )
    assert part(casino.record("shoes", carry=True), "shoe", "flags") == (2, ["commission_carried"])


def test_the_ledger_has_each_tabs_running_balance(casino):
    hand = charge(casino, 25)
    charge(casino, 7, patron="P2")
    settle(casino, "collect", 10)
    casino.void(hand)
    lines = casino.every("/v1/commission", patron="P1", limit=2)
    assert [part(line, "action", "amount", "balance") for line in lines] == [
        ("charge", "25.00", "25.00"),
        ("collect", "-10.00", "15.00"),
        ("void", "-25.00", "-10.00"),
    ]


def test_a_void_that_would_refund_forgiven_commission_waits_for_the_waivers_void(casino):
    hand = charge(casino, 25)
    waiver = settle(casino, "waive")
    assert part(casino.void(hand, status=409), "code", "waiver") == ("commission_forgiven", waiver["seq"])
    casino.void(waiver)
    casino.void(hand)
    assert casino.tabs() == {}


def test_commission_paid_on_an_earlier_night_does_not_cover_a_forgiven_hand(casino):
    paid = charge(casino, 100)
    settle(casino, "collect")
    forgiven = charge(casino, 25)
    settle(casino, "waive")
    casino.void(forgiven, status=409)
    casino.void(paid)
    casino.void(forgiven, status=409)
    assert casino.tabs() == {"P1": "-100.00"}


def test_a_later_debt_does_not_cover_a_forgiven_hand(casino):
    forgiven = charge(casino, 25)
    settle(casino, "waive")
    charge(casino, 30)
    casino.void(forgiven, status=409)


def test_a_small_waiver_does_not_block_a_void_that_the_debt_covers(casino):
    first, second = charge(casino, 25), charge(casino, 25)
    settle(casino, "waive", 10)
    casino.void(second)
    assert casino.tabs() == {"P1": "15.00"}
    casino.void(first, status=409)


def test_a_replacement_does_not_take_todays_balance_for_an_earlier_days(casino):
    charge(casino, 25)
    collected = settle(casino, "collect")
    charge(casino, 500)
    replacement = {"action": "collect", "patron": "P1"}
    assert casino.void(collected, replacement=replacement, status=422)["code"] == "amount_required"
