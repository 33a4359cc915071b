"""What is entered at a table between hands, and what a supervisor approves there."""

import pytest
from playwright.sync_api import expect

from tests.casino import BANKER_WINS, PASSWORD, at, part, wager
from tests.console.accessibility import expect_accessible
from tests.console.device import (
    BANKER_7_OVER_6,
    deal,
    dialog,
    entry_line,
    expect_all_sent,
    expect_saved,
    fill_in,
    notice,
    press,
    region,
    stake,
)

_ALL_THAT_IS_STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie])"


@pytest.fixture
def sue(casino):
    """A supervisor, as the fields that she fills in to approve."""
    casino.add_person("sue", "supervisor")
    return {"supervisor": "sue", "password": PASSWORD}


def expect_complaint(tab, text):
    expect(dialog(tab).get_by_role("alert")).to_contain_text(text)


def test_a_form_that_is_wrong_stays_open_and_says_why_and_holds_nothing_up(device, casino):
    tab = device.at_table("supervisor")
    device.expect_failures(422)
    press(tab, "Buy-in")
    fill_in(tab, "Record", amount="500", patron="\u200b")  # Only the server sees that this is no name.
    expect(dialog(tab).get_by_label("Patron")).to_have_attribute("aria-invalid", "true")
    expect(notice(tab)).to_be_empty()

    device.go_offline(tab)
    fill_in(tab, "Record", patron="P1", seat="0")
    expect_complaint(tab, "Seats go from 1 to 99.")
    fill_in(tab, "Record", seat="3")
    expect(entry_line(tab, "Buy-in")).to_contain_text("P1500.00To be sent")
    press(tab, "Marker")
    fill_in(tab, "Record", amount="1000")
    expect_complaint(tab, "Say whose marker it is.")
    fill_in(tab, "Record", patron="P1")
    expect_complaint(tab, "the credit is not known")
    dialog(tab).get_by_label("It is right").check()
    fill_in(tab, "Record")
    expect_saved(tab)
    press(tab, "Chips and cash")
    fill_in(tab, "Record", amount="9000")
    expect_saved(tab)
    press(tab, "New shoe")
    fill_in(tab, "Record", burn="7 hearts")
    expect_complaint(tab, '"7 hearts" is not a card.')
    fill_in(tab, "Record", burn="7h")
    expect(entry_line(tab, "To be sent")).to_have_count(4)

    device.come_back()
    expect(entry_line(tab, "Fill")).to_contain_text("slip 29,000.00Recorded")
    assert [entry.get("type", entry["kind"]) for entry in casino.journal()[1:]] == ["buy_in", "marker", "fill", "shoe"]


def test_a_lock_is_not_listed_and_a_form_closed_too_late_says_that_it_was_entered(device, casino):
    casino.hand(BANKER_WINS, at=at())
    casino.close_days("2026-07-31")
    casino.lock("2026-07")
    tab = device.at_table()
    assert casino.journal()[-1]["kind"] == "lock"
    expect(entry_line(tab, "Recorded")).to_have_count(1)
    held = []
    tab.route("**/batch", lambda route: held.append(route))
    press(tab, "Buy-in")
    fill_in(tab, "Record", amount="500")
    expect(entry_line(tab, "Buy-in")).to_contain_text("To be sent")
    press(dialog(tab), "Cancel")
    tab.unroute_all(behavior="ignoreErrors")
    expect(tab.get_by_text("Buy-in: it was entered before the form was closed.")).to_be_visible()


def test_offline_a_new_shoe_is_stopped_at_once_with_the_tabs_to_collect(device, casino):
    casino.hand(BANKER_WINS, wager("banker", "100"))
    tab = device.at_table()
    device.go_offline(tab)
    stake(tab, 2, "Banker", "8.20")
    deal(tab, BANKER_7_OVER_6)
    press(tab, "New shoe")
    expect_complaint(tab, "Settle the tabs first (P1 5.00, Seat 2 0.41)")
    press(dialog(tab), "Cancel")
    for holder in ("P1", "Seat 2"):
        press(tab, f"Collect {holder}")
        expect(region(tab, "Tabs")).not_to_contain_text(holder)
    press(tab, "New shoe")
    fill_in(tab, "Record")
    expect(tab.get_by_role("heading", level=1)).to_contain_text("Shoe 2, hand 1")
    device.come_back()
    expect_all_sent(tab)
    assert [entry["flags"] for entry in casino.journal()[1:]] == [[]] * 5
    assert casino.tabs() == {}


def test_collecting_too_much_or_what_another_device_has_collected_asks_first(device, casino):
    casino.hand(BANKER_WINS, wager("banker", "900"), wager("banker", "100", "P2"))
    tab = device.at_table()
    press(tab, "Part or waive: P1")
    for amount in ("500", "500", "50"):
        fill_in(tab, "Record", amount=amount)
        expect(dialog(tab).locator("form")).to_have_attribute("aria-busy", "false")
        expect_complaint(tab, "P1 owes only 45.00.")
    dialog(tab).get_by_label("It is right").check()
    fill_in(tab, "Record")
    expect(tab.get_by_role("button", name="Refund P1")).to_be_visible()

    # The page hears nothing of the other collection until it is about to make its own.
    held = []
    tab.route("**/v1/tables/BAC-1", lambda route: held.append(route))
    casino.record("commission", "supervisor", action="collect", patron="P2")
    press(tab, "Collect P2")
    tab.unroute_all(behavior="ignoreErrors")
    expect_complaint(tab, "P2 owes nothing. This tab may have been collected already.")
    assert casino.tabs() == {"P1": "-5.00"}


def test_a_supervisor_approves_a_waiver_and_a_void_by_name_and_leaves_nothing_on_the_tablet(device, casino, sue):
    casino.add_person("dan", "terminal")
    casino.hand(BANKER_WINS, wager("banker", "900"))
    tab = device.at_table()
    stake(tab, 1, "Player", "70")
    deal(tab, BANKER_7_OVER_6)
    expect(region(tab, "Wagers")).to_contain_text("Take 70.00")
    tokens = set()
    tab.on("request", lambda request: tokens.add(request.headers.get("authorization", "").removeprefix("Bearer ")))

    device.expect_failures(401, 403)
    press(tab, "Part or waive")
    dialog(tab).get_by_label("Action").select_option("waive")
    fill_in(tab, "Record", reason="A regular", supervisor="sue", password="not her password")
    expect(dialog(tab).get_by_label("Password")).to_have_attribute("aria-invalid", "true")
    fill_in(tab, "Record", supervisor="dan", password=PASSWORD)
    expect_complaint(tab, "This needs a supervisor.")
    expect_accessible(tab)
    fill_in(tab, "Record", **sue)
    expect(region(tab, "Tabs")).to_contain_text("No commission is owed")

    press(tab, "Void Hand 2")
    device.go_offline(tab)
    fill_in(tab, "Void the entry", reason="Wrong table", **sue)
    expect_complaint(tab, "This needs the network. Nothing is saved.")
    device.come_back()
    expect(notice(tab)).to_be_empty()
    fill_in(tab, "Void the entry")
    expect(entry_line(tab, "Hand 2")).to_contain_text("Voided")
    expect(region(tab, "Wagers").locator(".due")).to_have_count(0)
    expect(tab.get_by_role("img", name="Bead plate")).to_have_text("B")

    deal(tab, BANKER_7_OVER_6)
    expect_all_sent(tab)
    actors = [part(entry, "kind", "actor") for entry in casino.journal()[3:]]
    assert actors == [("commission", "sue"), ("void", "sue"), ("hand", "terminal")]
    stored, theirs = tab.evaluate(_ALL_THAT_IS_STORED), tokens - {"", casino.key("terminal")}
    assert len(theirs) == 3
    assert not [secret for secret in (PASSWORD, *theirs) if secret in stored]


def test_a_marker_shows_the_patrons_credit_and_asks_before_going_past_it(device, casino, sue):
    casino.add_cage()
    casino.at_cage("limits", "finance", patron="P1", limit="5000")
    casino.record("movements", "supervisor", type="marker", patron="P1", amount="1500")
    tab = device.at_table()
    tab.get_by_role("button", name="Marker").first.click()
    fill_in(tab, "Show credit", patron="P1", **sue)
    expect(dialog(tab)).to_contain_text("P1 has 3,500.00 USD of credit available.")
    fill_in(tab, "Record", amount="4000")
    expect_complaint(tab, "P1 has only 3,500.00 of credit available.")
    fill_in(tab, "Record", amount="3500")
    expect(entry_line(tab, "slip 2")).to_contain_text("3,500.00Recorded")
    assert part(casino.journal()[-1], "actor", "type", "amount") == ("sue", "marker", "3500.00")


def test_a_tray_that_is_not_what_it_should_be_is_counted_again(device, casino, sue):
    casino.record("shifts", "supervisor", opener="38000", at=at())
    tab = device.at_table()
    press(tab, "Close shift")
    fill_in(tab, "Close the shift", chips="3,800", **sue)
    expect_complaint(tab, "3,800.00 is 34,200.00 short of the 38,000.00 that the tray should hold. Count it again")
    expect(dialog(tab).get_by_label("Chips in the tray")).to_have_value("")
    fill_in(tab, "Close the shift", chips="38,000")
    expect_saved(tab)

    press(tab, "Open shift")
    fill_in(tab, "Open the shift", chips="38,025", **sue)
    expect_complaint(tab, "25.00 over")
    fill_in(tab, "Open the shift", chips="38,025")
    expect(tab.get_by_role("button", name="Close shift")).to_be_visible()
    closer, opener = casino.journal()[2:]
    assert (closer["closer"], opener["opener"], opener["actor"]) == ("38000.00", "38025.00", "sue")


def test_a_late_opener_takes_in_a_buy_in_once_the_supervisor_says_so(device, casino):
    buy_in = casino.record("movements", at=at("08:00"), type="buy_in", amount="50000")
    tab = device.at_table("supervisor")
    device.expect_failures(409)
    press(tab, "Open shift")
    fill_in(tab, "Open the shift", chips="100,000", time="2026-07-04T07:55")
    expect_complaint(tab, "This would move entry 2 into shift 1.")
    dialog(tab).get_by_label("Move entries").check()
    fill_in(tab, "Open the shift", reason="Entered late")
    expect(tab.get_by_role("button", name="Close shift")).to_be_visible()
    opener = casino.journal()[-1]
    assert part(opener, "at", "moved", "reason") == ("2026-07-04T14:55:00Z", [buy_in["seq"]], "Entered late")
