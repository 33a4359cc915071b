"""What format 1 left open under an id with an invisible character can still be settled."""

from contextlib import contextmanager
from unittest.mock import patch

from tests.casino import BANKER_WINS

OLD = "M1\u200f"


@contextmanager
def as_format_1_took_ids():
    with patch("service.books.clerk.with_clean_ids", lambda request, book: request):
        yield


def test_a_marker_is_repaid_under_the_spelling_that_owes_it_and_new_credit_goes_to_the_plain_id(table):
    with as_format_1_took_ids():
        table.move("marker", 500, patron=OLD)
    assert table.move("marker", 70, patron=OLD)["patron"] == "M1"
    repaid = [table.move("marker_cash", amount, patron=OLD) for amount in (500, 70)]
    assert [entry["patron"] for entry in repaid] == [OLD, "M1"]
    assert not any("marker_overpaid" in entry["flags"] for entry in repaid)


def test_a_banker_keeps_the_bank_under_either_spelling(new_table):
    table = new_table("chemin_de_fer", "EUR")
    with as_format_1_took_ids():
        table.bank("open", patron=OLD, seat=1, amount=1000)
    table.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "amount": 100})
    for spelling in ("M1", OLD):
        table.bank("raise", patron=spelling, amount=10)
    assert table.held_bank()["patron"] == OLD
