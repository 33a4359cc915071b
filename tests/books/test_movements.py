import pytest

from tests.books.ledger import postings, refused
from tests.casino import TIE, wager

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
