import json
from datetime import date, timedelta

from tests.casino import PLAYER_WINS, wager


def test_today_and_yesterday_are_the_propertys_gaming_days(casino, pitbook):
    today = casino.hand(PLAYER_WINS, wager("banker", 40))["gaming_day"]
    reports = [json.loads(pitbook("report", "daily", "lv", day, "--json").stdout) for day in ("today", "yesterday")]
    assert [report["day"] for report in reports] == [today, str(date.fromisoformat(today) - timedelta(days=1))]
    assert [report["totals"][0]["win"] for report in reports] == ["40.00", "0.00"]
