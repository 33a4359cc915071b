"""Tabs over HTTP and from storage. Their rules are in tests/books/test_tabs.py."""

import pytest

from tests.casino import BANKER_WINS, at, part, wager


def charge(casino, commission, **whose):
    return casino.hand(BANKER_WINS, wager("banker", commission * 20, **whose))


def settle(casino, action, amount=None, status=201, **more):
    body = {"patron": "P1", "reason": "Because", "by": "pit boss", **more}
    casino.key("pit boss", ["supervisor"])
    return casino.record("commission", action=action, amount=amount, status=status, **body)


def test_two_spellings_of_a_name_share_one_tab(casino):
    charge(casino, 5, patron="Zo\u00eb")
    charge(casino, 5, patron=" Zoe\u0308 ")
    assert casino.tabs() == {"Zoë": "10.00"}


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


def test_each_refusal_of_a_tab_has_its_status(casino):
    charge(casino, 25)
    assert settle(casino, "collect", at=at(), status=422)["code"] == "amount_required"
    assert settle(casino, "waive", by="terminal", status=403)["code"] == "role_required"
    assert settle(casino, "waive", reason=None, status=422)["code"] == "reason_required"
    assert settle(casino, "waive", "25.01", status=409)["code"] == "exceeds_balance"
    assert part(casino.record("shoes", status=409), "code", "tabs") == (
        "commission_outstanding",
        [{"patron": "P1", "seat": None, "balance": "25.00"}],
    )
    assert part(settle(casino, "collect"), "amount", "balance") == ("25.00", "0.00")
    assert settle(casino, "collect", status=409)["code"] == "nothing_owed"


@pytest.mark.parametrize("whose", [{"patron": "P1", "seat": 2}, {"patron": None, "seat": 2}], ids=["patron", "seat"])
def test_a_void_is_judged_by_its_own_tabs_stored_history(casino, whose):
    holder = whose["patron"] or whose["seat"]
    charge(casino, 500, patron="P2", seat=2)
    paid = charge(casino, 100, **whose)
    settle(casino, "collect", **whose)
    first, second = charge(casino, 25, **whose), charge(casino, 25, **whose)
    waiver = settle(casino, "waive", 10, **whose)
    casino.void(second)
    assert casino.tabs() == {"P2": "500.00", holder: "15.00"}
    assert part(casino.void(first, status=409), "code", "waiver") == ("commission_forgiven", waiver["seq"])
    casino.void(paid)
    casino.void(first, status=409)
    casino.void(waiver)
    casino.void(first)
    assert casino.tabs() == {"P2": "500.00", holder: "-100.00"}


def test_very_many_tabs_are_kept_listed_and_settled_like_a_few(casino):
    """More than come with a table's state, and more than a refusal names."""
    patrons = [f"P{number:03}" for number in range(130)]
    for first in range(0, 130, 26):
        casino.hand(BANKER_WINS, *(wager("banker", 100, patron) for patron in patrons[first : first + 26]))
    last = casino.hand(BANKER_WINS, wager("banker", 200, "P129"), wager("banker", 60, None, seat=4))
    owed = dict.fromkeys(patrons, "5.00") | {"P129": "15.00", 4: "3.00"}
    assert list(casino.tabs().items()) == list(owed.items())
    assert len(casino.get("/v1/tables/BAC-1")["tabs"]) == 131

    refusal = casino.record("shoes", status=409)
    assert ([tab["patron"] for tab in refusal["tabs"]], refusal["more_tabs"]) == (patrons[:100], True)
    casino.void(last)
    assert casino.tabs() == dict.fromkeys(patrons, "5.00")

    def collections(names):
        bodies = [{"action": "collect", "patron": name, "amount": "5", "at": at()} for name in names]
        return [{"key": body["patron"], "type": "commission", "body": body} for body in bodies]

    shuffle = {"key": "shuffle", "type": "shoes", "body": {"at": at()}}
    refusal = casino.record("batch", status=409, events=[*collections(patrons[:-1]), shuffle])
    assert (refusal["tabs"], refusal["more_tabs"]) == ([{"patron": "P129", "seat": None, "balance": "5.00"}], False)
    *_, shoe = casino.record("batch", events=[*collections(patrons), shuffle])["items"]
    assert "commission_carried" not in shoe["flags"]
    assert casino.tabs() == {}
