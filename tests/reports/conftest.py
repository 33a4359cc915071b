import pytest

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, wager
from tests.reports.test_forms import AWKWARD


@pytest.fixture
def played(casino):
    casino.add_table("YEN", currency="JPY")
    casino.record("shifts", "supervisor", at=at("14:00"), name="swing", opener="100000")
    for index, patron in enumerate(AWKWARD):
        casino.record("movements", at=at(), type="buy_in", amount="10500", patron=patron)
        casino.hand(PLAYER_WINS if index % 2 else BANKER_WINS, wager("banker", 1975.6 + index, patron), at=at())
    casino.hand(PLAYER_WINS, wager("player", "70000"), at=at(), table="YEN")
    casino.record("shifts/1/close", "supervisor", at=at("22:00"), closer="16000")
    casino.record("shifts/1/count", "finance", at=at("23:00"), cash="84000")
    casino.close_days(NIGHT)
    return casino
