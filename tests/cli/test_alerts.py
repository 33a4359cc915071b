import json

from service.events.alerts.watching import look_for_alerts
from tests.casino import PLAYER_WINS, wager


def test_thresholds_are_set_and_an_alert_is_listed_until_it_is_acknowledged(pitbook, casino):
    shown = pitbook("alerts", "thresholds", "lv", "--ahead=USD=100", "--tray-percent=off", "--json").stdout
    assert (json.loads(shown)["ahead"], json.loads(shown)["tray_percent"]) == ({"USD": "100.00"}, None)
    assert "100.00" in pitbook("alerts", "thresholds", "lv").stdout
    assert "USD=50000" in pitbook("alerts", "thresholds", "lv", "--ahead=100", status=2).stderr
    pitbook("alerts", "thresholds", "lv", "--usual-mispay-one-in=off", status=2)

    casino.hand(PLAYER_WINS, wager("player", 101))
    look_for_alerts(casino.database, "lv")
    assert "P1 is ahead by 101.00 USD" in pitbook("alerts", "list").stdout
    assert "alert=1 kind=patron_ahead P1 is ahead by 101.00 USD" in pitbook("events", "--type=alert.raised").stdout
    pitbook("alerts", "acknowledge", "1", "--note", "Seen")
    assert pitbook("alerts", "list").stdout == "There are no open alerts.\n"
    (alert,) = json.loads(pitbook("alerts", "list", "--all", "--json").stdout)["items"]
    assert alert["acknowledged_by"].startswith("command line")
    assert "no alert 2" in pitbook("alerts", "acknowledge", "2", status=2).stderr


def test_the_dealers_report_is_printed(pitbook, casino):
    casino.hand(PLAYER_WINS, wager("banker", 1250), dealer="D17")
    (line,) = (line for line in pitbook("report", "dealers", "lv").stdout.splitlines() if "D17" in line)
    assert line.split()[:6] == ["D17", "USD", "1", "–", "1,250.00", "1,250.00"]
