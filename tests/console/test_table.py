from playwright.sync_api import expect

from tests.casino import BANKER_WINS, PLAYER_WINS, at, part, wager
from tests.console.device import (
    BANKER_7_OVER_6,
    PLAYER_9_OVER_7,
    TIE_AT_7,
    deal,
    dialog,
    hands,
    press,
    region,
    stake,
    stake_field,
    tap_cards,
)


def test_dealer_is_told_who_draws_then_what_to_pay_and_collects_the_tab_once(device, casino):
    tab = device.at_table()
    tab.get_by_label("Dealer").fill("D17")
    stake(tab, 3, "Banker", "1,500", patron="P1001")
    stake(tab, 5, "Player", "19.99")
    tap_cards(tab, "47KQ")
    expect(region(tab, "Cards")).to_contain_text("Player draws")
    expect(tab.get_by_role("button", name="Record hand")).to_be_disabled()
    tap_cards(tab, "2")
    expect(region(tab, "Cards")).to_contain_text("Banker wins, 7 over 6")
    tab.get_by_role("button", name="Record hand").dblclick()

    seats = region(tab, "Wagers").locator("tbody tr")
    expect(seats.nth(2)).to_contain_text("Pay 1,500.00 75.00 on the tab")
    expect(seats.nth(4)).to_contain_text("Take 19.99")
    expect(region(tab, "Last hands")).to_contain_text("(1,405.01)")
    expect(tab.get_by_role("img", name="Bead plate")).to_have_text("B")

    tab.get_by_role("button", name="Collect P1001").dblclick()
    expect(region(tab, "Tabs")).to_contain_text("No commission is owed")
    _, hand, collection = casino.journal()
    assert part(hand, "dealer", "win") == ("D17", "-1405.01")
    assert part(collection, "action", "amount", "balance") == ("collect", "75.00", "0.00")


def test_pushed_stakes_stay_up_and_repeat_brings_back_the_lost_ones(device):
    tab = device.at_table()
    stake(tab, 1, "Banker", "100")
    stake_field(tab, 2, "Tie").click()
    for chip in ("25", "5", "5"):
        tab.get_by_role("button", name=f"Add {chip}", exact=True).click()
    deal(tab, TIE_AT_7)
    expect(region(tab, "Wagers")).to_contain_text("Pay 280.00")
    expect(stake_field(tab, 1, "Banker")).to_have_value("100")
    expect(stake_field(tab, 2, "Tie")).to_have_value("")
    press(tab, "Repeat")
    expect(stake_field(tab, 2, "Tie")).to_have_value("35")


def test_a_hand_can_be_dealt_by_keyboard_alone(device, casino):
    tab = device.at_table()
    tab.keyboard.press("w")
    tab.keyboard.type("40\n9h3d8")
    tab.keyboard.press("Backspace")
    tab.keyboard.type("0s4c\n")
    expect(region(tab, "Wagers")).to_contain_text("Pay 40.00")
    (hand,) = hands(casino)
    assert (hand["player"]["cards"], hand["banker"]["cards"]) == (["9H", "TS"], ["3D", "4C"])


def test_a_stake_that_cannot_be_read_holds_the_hand_and_says_why_beside_it(device, casino):
    tab = device.at_table()
    tap_cards(tab, PLAYER_9_OVER_7)
    for typed, reason in (("12,50", "Type an amount, like 1250.00."), ("1.005", "Use at most 2 decimals.")):
        stake(tab, 1, "Player", typed)
        press(tab, "Record hand")
        expect(stake_field(tab, 1, "Player")).to_have_accessible_description(reason)
    stake(tab, 1, "Player", "12.5")
    press(tab, "Record hand")
    expect(region(tab, "Wagers")).to_contain_text("Pay 12.50")
    assert len(hands(casino)) == 1


def test_supervisor_runs_a_shift_with_a_buy_in_and_a_new_shoe(device, casino):
    tab = device.at_table("supervisor")
    press(tab, "Open shift")
    dialog(tab).get_by_label("Chips in the tray").fill("100,000")
    press(dialog(tab), "Open the shift")
    expect(tab.get_by_role("button", name="Close shift")).to_be_visible()
    press(tab, "Chips and cash")
    dialog(tab).get_by_label("Amount").fill("5000")
    press(dialog(tab), "Record")
    expect(tab.get_by_role("dialog")).to_have_count(0)
    stake(tab, 1, "Banker", "100")
    deal(tab, BANKER_7_OVER_6)
    expect(region(tab, "Tabs")).to_contain_text("Seat 1")

    press(tab, "New shoe")
    press(dialog(tab), "Record")
    expect(dialog(tab)).to_contain_text("1 tab is still open")
    dialog(tab).get_by_label("Carry open tabs").check()
    press(dialog(tab), "Record")
    expect(tab.get_by_text("Shoe 2, hand 1")).to_be_visible()
    press(tab, "Close shift")
    dialog(tab).get_by_label("Chips in the tray").fill("94900")
    press(dialog(tab), "Close the shift")
    expect(tab.get_by_role("button", name="Open shift")).to_be_visible()

    assert [entry["kind"] for entry in casino.journal()[1:]] == ["opener", "movement", "hand", "shoe", "closer"]
    assert casino.get("/v1/tables/BAC-1/shifts/1")["tray"]["over_short"] == "0.00"


def test_a_late_opener_takes_in_a_buy_in_once_the_supervisor_says_so(device, casino):
    buy_in = casino.record("movements", at=at("08:00"), type="buy_in", amount="50000")
    tab = device.at_table("supervisor")
    device.expect_failures(409)
    press(tab, "Open shift")
    dialog(tab).get_by_label("Chips in the tray").fill("100,000")
    time = dialog(tab).get_by_label("Time", exact=True)
    time.fill("2026-07-04T07:55")
    press(dialog(tab), "Open the shift")
    expect(time).to_have_attribute("aria-invalid", "true")
    expect(dialog(tab)).to_contain_text("This would move entry 2 into shift 1.")
    dialog(tab).get_by_label("Move entries").check()
    dialog(tab).get_by_label("Reason").fill("Entered late")
    press(dialog(tab), "Open the shift")
    expect(tab.get_by_role("button", name="Close shift")).to_be_visible()
    opener = casino.journal()[-1]
    assert part(opener, "at", "moved", "reason") == ("2026-07-04T14:55:00Z", [buy_in["seq"]], "Entered late")


def test_player_banked_table_shows_its_bank_and_hands(device, casino):
    casino.add_table("CF-1", "chemin_de_fer", "EUR")
    casino.record("bank", table="CF-1", action="open", patron="Ada", seat=1, amount="1000")
    casino.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "amount": "400"}, table="CF-1")
    tab = device.open("terminal")
    tab.get_by_role("link", name="CF-1").click()
    expect(tab.locator(".tile").first).to_contain_text("1,380.00")
    expect(tab.locator(".tile").nth(1)).to_contain_text("Ada")
    expect(region(tab, "Last hands")).to_contain_text("20.00")


def test_a_table_set_up_after_signing_in_opens_and_its_yen_have_no_decimals(device, casino):
    tab = device.open("terminal")
    casino.add_table("JP-1", currency="JPY")
    casino.hand(PLAYER_WINS, wager("banker", "1234567"), table="JP-1")
    tab.goto("/#/table?id=JP-1")
    expect(region(tab, "Last hands").get_by_text("1,234,567", exact=True)).to_be_visible()
    stake(tab, 1, "Player", "100.5")
    press(tab, "Add 25")
    expect(stake_field(tab, 1, "Player")).to_have_accessible_description("Use no decimals.")


def test_last_hands_from_an_earlier_day_have_their_date(device, casino):
    casino.hand(PLAYER_WINS, at="2026-07-04T21:00:00-07:00")
    expect(region(device.at_table(), "Last hands")).to_contain_text("4 Jul 2026, 21:00")
