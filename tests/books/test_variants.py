import pytest

from tests.casino import BANKER_WINS, wager

THREE_CARD_7 = {"player": ["K", "6"], "banker": ["K", "2", "5"]}
TWO_CARD_6 = {"player": ["K", "2", "3"], "banker": ["K", "6"]}


@pytest.mark.parametrize(
    ("variant", "nets", "edge"),
    [("ez", ["1000.00", "0.00", "1000.00"], 0.010183), ("no_commission", ["1000.00", "1000.00", "500.00"], 0.014581)],
)
def test_a_variant_takes_its_edge_from_bankers_pays_and_not_from_commission(new_table, variant, nets, edge):
    table = new_table(variant=variant)
    hands = [table.hand(cards, wager("banker", "1000")) for cards in (BANKER_WINS, THREE_CARD_7, TWO_CARD_6)]
    assert [hand["wagers"][0]["net"] for hand in hands] == nets
    assert float(table.bets()["banker"]["theoretical_win"]) == pytest.approx(3000 * edge, abs=0.01)
    assert table.figures()["commission_charged"] == "0.00"
