import pytest

from tests.books.ledger import postings, refused
from tests.casino import at, part

FRONT, MARKERS, CASH, BAD = (("front_money", "P1"), ("markers", "P1"), ("cash", "P1"), ("bad_debt", "P1"))


@pytest.fixture
def debtor(cage):
    """P1 has 1,000 in front money and owes 500, after 100 more was written off."""
    cage.allow(1000)
    cage.move("deposit", 1000, "bank")
    cage.move("marker", 600, "chips")
    cage.move("write_off", 100, by="finance 2", reason="Disputed")
    return cage


@pytest.mark.parametrize(
    ("movement", "tender", "debit", "credit"),
    [
        ("deposit", "cash", CASH, FRONT),
        ("deposit", "brought_forward", "brought_forward", FRONT),
        ("withdrawal", "bank", FRONT, "bank"),
        ("marker", "chips", MARKERS, "chips"),
        ("marker_payment", "front_money", FRONT, MARKERS),
        ("rolling_out", "markers", MARKERS, "rolling_chips"),
        ("rolling_in", "front_money", "rolling_chips", FRONT),
        ("discount", "markers", "discounts", MARKERS),
        ("comp", "chips", "comps", "chips"),
        ("write_off", None, BAD, MARKERS),
        ("recovery", "cash", CASH, BAD),
    ],
)
def test_a_movement_is_a_transfer_between_its_account_and_its_tender(debtor, movement, tender, debit, credit):
    by = "finance 2" if movement in ("discount", "comp", "write_off") else "cage"
    assert postings(debtor.move(movement, 50, tender, by=by, reason="Agreed")) == {debit: "50.00", credit: "-50.00"}


@pytest.mark.parametrize(
    ("movement", "tender"),
    [("deposit", "front_money"), ("deposit", None), ("marker", "markers"), ("withdrawal", "brought_forward")],
)
def test_a_pair_that_makes_no_sense_is_refused(debtor, movement, tender):
    with refused("bad_tender", "/tender"):
        debtor.move(movement, 1, tender)


@pytest.mark.parametrize(
    ("movement", "tender", "held"),
    [
        ("withdrawal", "cash", 1000),
        ("rolling_out", "front_money", 1000),
        ("marker_payment", "bank", 500),
        ("recovery", "bank", 100),
    ],
)
def test_no_more_can_be_taken_than_a_balance_holds(debtor, movement, tender, held):
    with refused("exceeds_balance", balance=f"{held}.00"):
        debtor.move(movement, f"{held}.01", tender)
    debtor.move(movement, held, tender)


def test_giving_money_up_takes_finance_and_a_reason(debtor):
    with refused("role_required"):
        debtor.move("discount", 1, "markers", reason="Asked")
    with refused("reason_required", "/reason"):
        debtor.move("discount", 1, "markers", by="finance")


def test_with_no_limit_set_there_is_no_credit(cage):
    with refused("over_credit_limit", available="0.00"):
        cage.move("marker", "0.01", "chips")


def test_credit_is_the_limit_and_front_money_less_the_markers_here_and_at_tables(cage):
    cage.allow(1000)
    cage.move("deposit", 200, "bank")
    cage.move("marker", 300, "chips")
    cage.table.move("marker", 400)
    with refused("over_credit_limit", available="500.00"):
        cage.move("rolling_out", "500.01", "markers")
    assert cage.move("rolling_out", 500, "markers")["markers_at_tables"] == "400.00"


def test_front_money_that_stands_behind_a_marker_cannot_be_withdrawn(cage):
    cage.move("deposit", 1000, "bank")
    cage.move("marker", 900, "chips")
    with refused("over_credit_limit", available="100.00"):
        cage.move("withdrawal", 101, "cash")
    cage.move("marker_payment", 900, "front_money")
    cage.move("withdrawal", 100, "cash")


def test_the_limit_with_the_latest_time_stands_until_it_is_voided(cage):
    latest = cage.allow(100, at=at("12:00"))
    cage.allow(900, at=at("11:00"))
    with refused("over_credit_limit", available="100.00"):
        cage.move("marker", 900, "chips")
    cage.void(latest)
    cage.move("marker", 900, "chips")


def test_a_debt_that_is_brought_forward_is_taken_whatever_the_limit(cage):
    entry = cage.move("marker", 700, "brought_forward", issued="2025-11-02")
    assert part(entry, "flags", "issued") == (["over_credit_limit"], "2025-11-02")
    with refused("bad_issue_day", "/issued"):
        cage.move("marker", 1, "brought_forward", issued="2026-12-01")


def test_nothing_happens_at_a_cage_before_it_opens(cage):
    with refused("before_opening", "/at"):
        cage.move("deposit", 1, "cash", at=at("05:59", "2026-05-01"))


def test_a_write_off_takes_someone_who_did_not_give_the_credit(cage):
    cage.allow(1000, by="finance")
    cage.move("marker", 500, "brought_forward", by="finance 2")
    cage.allow(0, by="finance 3")
    for lender in ("finance", "finance 2", "finance 3"):
        with refused("second_person_required"):
            cage.move("write_off", 500, by=lender, reason="Gone")
    cage.move("write_off", 500, by="finance 4", reason="Gone")


def test_a_void_takes_finance_and_a_second_person(debtor):
    discount = debtor.move("discount", 10, "markers", by="finance", reason="Prompt")
    with refused("role_required"):
        debtor.void(discount, "cage")
    with refused("second_person_required"):
        debtor.void(discount, "finance")


def test_a_deposit_that_is_partly_spent_can_be_corrected_but_not_taken_back(cage):
    deposit = cage.move("deposit", 1000, "bank")
    cage.move("withdrawal", 600, "cash")
    right = {"type": "deposit", "patron": "P1", "tender": "bank"}
    for replacement in (None, right | {"amount": 599}, right | {"amount": 1000, "patron": "P2"}):
        with refused("exceeds_balance", balance="400.00"):
            cage.void(deposit, replacement=replacement)
    cage.replace(deposit, **right, amount=900)
    assert cage.balances()[FRONT] == "-300.00"


def test_a_tables_transfer_arrives_once_and_cites_it(cage):
    cage.allow(1000)
    cage.table.move("marker", 400)
    sent = cage.table.move("marker_transfer", 400)
    (arrived,) = cage.catch_up()
    assert postings(arrived) == {MARKERS: "400.00", "tables": "-400.00"}
    assert part(arrived["cites"], "table", "seq", "hash") == ("BAC-1", sent["seq"], sent["hash"])
    assert part(arrived, "at", "flags", "actor") == (sent["at"], [], "pitbook")
    assert cage.catch_up() == []


def test_a_write_brings_a_transfer_first(cage):
    cage.table.move("marker", 400)
    cage.table.move("marker_transfer", 400)
    cage.move("marker_payment", 400, "cash")
    assert [entry["kind"] for entry in cage.journal()] == ["cage_opening", "transfer", "cage_movement"]


def test_a_transfer_past_the_limit_is_recorded_and_flagged(cage):
    cage.allow(500)
    cage.table.move("marker", 400)
    cage.table.move("marker_transfer", 400)
    assert cage.catch_up()[0]["flags"] == []
    cage.table.move("marker", 101)
    cage.table.move("marker_transfer", 101)
    assert cage.catch_up()[0]["flags"] == ["over_credit_limit"]


def test_the_void_of_a_transfer_follows_it_and_only_the_table_can_make_one(cage):
    cage.table.move("marker", 400)
    sent = cage.table.move("marker_transfer", 400)
    (arrived,) = cage.catch_up()
    with refused("not_voidable"):
        cage.void(arrived)
    cage.table.void(sent)
    (taken_back,) = cage.catch_up()
    assert part(taken_back, "voids", "flags") == (arrived["seq"], ["void"])
    assert cage.balances() == {}


def test_a_transfer_from_before_the_cage_opened_stays_out(cage):
    cage.table.void(cage.table.move("marker_transfer", 400, at=at("05:00", "2026-05-01")))
    assert cage.catch_up() == []
