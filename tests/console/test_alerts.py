from playwright.sync_api import expect

from service.events.alerts.watching import look_for_alerts
from tests.casino import PLAYER_WINS, part, wager
from tests.console.device import dialog, press, region


def test_an_alert_leads_to_its_entries_and_leaves_the_pit_once_acknowledged(device, casino):
    hand = casino.hand(PLAYER_WINS, wager("player", 60000, "<b>P1</b>"))
    look_for_alerts(casino.database, "lv")
    tab = device.open("supervisor")
    alerts = region(tab, "Alerts")
    expect(alerts).to_contain_text("<b>P1</b> is ahead by 60,000.00 USD")
    press(alerts, f"BAC-1 entry {hand['seq']}")
    expect(dialog(tab)).to_contain_text("Hand 1")
    press(dialog(tab), "Close")
    press(alerts, "Acknowledge")
    dialog(tab).get_by_label("What was found or done").fill("Host told")
    press(dialog(tab), "Acknowledge")
    expect(alerts).to_have_count(0)
    assert part(casino.get("/v1/alerts/1"), "acknowledged_by", "note") == ("supervisor", "Host told")
