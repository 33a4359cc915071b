import pytest

from tests.books.ledger import postings, refused
from tests.casino import PLAYER_WINS, TIE, at, wager

P1S_MARKERS = ("markers", "P1")
DEBIT_AND_CREDIT = {
    "buy_in": ("drop_box", "tray"),
    "fill": ("tray", "cage"),
    "credit": ("cage", "tray"),
    "marker": (P1S_MARKERS, "tray"),
    "marker_chips": ("tray", P1S_MARKERS),
    "marker_cash": ("drop_box", P1S_MARKERS),
    "marker_transfer": ("cage", P1S_MARKERS),
    "mispay_recovery": ("tray", "mispays"),
}


@pytest.mark.parametrize("movement", DEBIT_AND_CREDIT)
def test_each_movement_has_its_debit_and_its_credit(table, movement):
    debit, credit = DEBIT_AND_CREDIT[movement]
    assert postings(table.move(movement, {"100": 3, "25": 2})) == {debit: "350.00", credit: "-350.00"}


def test_a_terminal_records_only_buy_ins(table):
    table.move("buy_in", 100, by="terminal")
    for movement in DEBIT_AND_CREDIT.keys() - {"buy_in"}:
        with refused("role_required"):
            table.move(movement, 100, by="terminal")


@pytest.mark.parametrize("movement", ["marker", "marker_chips", "marker_cash", "marker_transfer"])
def test_a_marker_is_some_patrons(table, movement):
    with refused("patron_required"):
        table.move(movement, 100, patron=None)


def test_a_recovery_lowers_what_was_mispaid(table):
    table.hand(TIE, wager("player", 100, paid=100))
    table.move("mispay_recovery", 60)
    assert table.figures()["mispaid"] == "40.00"


@pytest.mark.parametrize("repayment", ["marker_chips", "marker_cash", "marker_transfer"])
def test_repaying_more_than_a_patrons_markers_is_flagged(table, repayment):
    table.move("marker", 1000)
    assert table.move(repayment, 1, patron="P2")["flags"] == ["marker_overpaid"]
    assert table.move("marker_transfer", 600)["flags"] == []
    assert table.move(repayment, 400)["flags"] == []
    assert table.move(repayment, "0.01")["flags"] == ["marker_overpaid"]


def test_voiding_a_marker_that_was_repaid_is_flagged(table):
    first, second = table.move("marker", 1000), table.move("marker", 1000)
    table.move("marker_cash", 1000)
    assert table.void(first)["flags"] == ["void"]
    assert table.void(second)["flags"] == ["marker_overpaid", "void"]


def test_a_voided_repayment_is_owed_again(table):
    table.move("marker", 1000)
    table.void(table.move("marker_cash", 1000))
    assert table.move("marker_chips", 1000)["flags"] == []


@pytest.mark.parametrize("movement", ["marker", "buy_in", "credit"])
def test_taking_more_chips_than_the_tray_holds_is_flagged(table, movement):
    assert table.move(movement, 5_000_000)["flags"] == [], "with no shift the tray is not known"
    table.open_shift(100_000)
    table.move("fill", 20_000)
    table.hand(PLAYER_WINS, wager("player", 500))
    assert table.move(movement, 119_500)["flags"] == []
    assert table.move(movement, "0.01")["flags"] == ["tray_exceeded"]


def test_a_late_marker_is_judged_by_what_its_closed_shifts_tray_should_have_held(table):
    table.open_shift(100_000, at=at("14:00"))
    table.close_shift(40_000, at=at("22:00"))
    assert table.move("marker", 60_000, at=at("15:00"))["flags"] == []
    assert "tray_exceeded" in table.move("marker", 40_001, at=at("15:00"))["flags"]
