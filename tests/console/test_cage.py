"""The work of a cashier and of finance at a cage."""

import pytest
from playwright.sync_api import expect

from service.floor.cages import catch_up
from tests.casino import CAGE, CAGE_ID, PLAYER_WINS, at, part, wager
from tests.console.accessibility import expect_accessible
from tests.console.device import dialog, press, region
from tests.console.filling import cells, fill, tile


@pytest.fixture(autouse=True)
def cage(casino):
    casino.add_cage()


def test_a_marker_past_the_limit_opens_at_the_casinos_time_and_leads_to_its_table(device, casino):
    for movement in ("marker", "marker_transfer"):
        casino.record("movements", "supervisor", type=movement, patron="M1", amount=900, at=at("21:00"))
    catch_up(casino.database, CAGE_ID)
    tab = device.open("auditor", "audit?view=exceptions&flag=over_credit_limit")
    row = region(tab, "Exceptions").get_by_role("row").last
    expect(row).to_contain_text(f"21:00{CAGE_ID}Marker from a tableM1")
    expect(row).to_contain_text("900.00")
    row.click()
    press(dialog(tab), "entry 3")
    expect(dialog(tab)).to_contain_text("Marker sent to the cage")
    tab.goto("/#/cage?view=markers&day=2026-08-10")
    cells(region(tab, "Markers by age"), 3).get_by_role("button").first.click()
    expect(dialog(tab).locator("tbody tr")).to_contain_text(["Marker from a tableM1900.00900.00"])


def move(tab, **typed):
    press(tab, "Record a movement")
    fill(dialog(tab), **typed)
    press(dialog(tab), "Record it")


def expect_behind(tab, title, *lines):
    """A tile leads to entries, each with what it adds and the total so far."""
    tile(tab, title).press("Enter")
    expect(dialog(tab).locator("td.numeric")).to_have_text([amount for line in lines for amount in line])
    tab.keyboard.press("Escape")


def test_a_cashier_takes_a_trip_from_the_first_deposit_to_its_settlement_and_a_late_hand(device, casino):
    device.expect_failures(409)
    tab = device.open("cage")
    tab.get_by_label("Patron's id").fill("V 1")
    tab.keyboard.press("Enter")
    tab.get_by_role("link", name="V 1").click()
    move(tab, Type="Deposit", Amount="800,000")
    expect(dialog(tab).get_by_label("Tender")).to_have_accessible_description("This is required.")
    expect_accessible(tab)
    fill(dialog(tab), Time="2026-07-04T19:00", Tender="Bank")
    press(dialog(tab), "Record it")
    expect(tile(tab, "Front money")).to_contain_text("USD 800,000.00")
    assert casino.journal(CAGE_ID)[-1]["at"] == "2026-07-05T02:00:00Z"
    move(tab, Type="Withdrawal", Tender="Cash", Amount="800,001")
    expect(dialog(tab).get_by_role("alert")).to_contain_text("800000.00")
    press(dialog(tab), "Cancel")

    press(tab, "Start a trip")
    press(dialog(tab), "Add a tier")
    terms = {"Commission": "1.25", "Tax withheld from it": "5%", "From a house win of": "500,000", "Rebate": "2"}
    fill(dialog(tab), **{"Trip's id": "T1", "Starts": "2026-07-04T20:00"}, **terms)
    expect_accessible(tab)
    press(dialog(tab), "Start the trip")
    expect(tab.get_by_role("heading", name="Trip T1")).to_be_visible()

    casino.move_at_cage("rolling_out", 800_000, "front_money", "V 1", at=at("20:30"))
    casino.hand(PLAYER_WINS, wager("banker", 600_000, "V 1", stake_type="rolling"), at=at("21:00"))
    press(tab, "Settle the trip")
    expect(dialog(tab)).to_contain_text("pays USD 21,500.00")  # 10,000 less 500, and a rebate of 12,000.
    casino.move_at_cage("rolling_in", 200_000, "front_money", "V 1", at=at("22:00"))
    fill(dialog(tab), Tender="Front money")
    press(dialog(tab), "Settle it")
    expect(dialog(tab)).to_contain_text("It had quoted USD 21,500.00.USD 19,125.00 is paid to V 1")
    press(dialog(tab), "Done")
    expect(cells(region(tab, "Working"), 3)).to_have_text(["7,500.00", "375.00", "12,000.00", "19,125.00"])
    expect(tab.get_by_role("button", name="Settle")).to_be_hidden()
    expect_behind(tab, "Turnover", ("800,000.00", "800,000.00"), ("(200,000.00)", "600,000.00"))

    casino.hand(PLAYER_WINS, wager("player", 150_000, "V 1"), at=at("21:30"))  # The rebate's tier is now missed.
    tab.reload()
    press(tab, "Settle the difference")
    expect(dialog(tab)).to_contain_text("takes back USD 12,000.00")
    fill(dialog(tab), Tender="Front money")
    press(dialog(tab), "Settle it")
    press(dialog(tab), "Done")
    expect(cells(region(tab, "Payments"), 4)).to_have_text(["19,125.00", "(12,000.00)"])
    expect_behind(tab, "House win", ("600,000.00", "600,000.00"), ("(150,000.00)", "450,000.00"))
    expect_accessible(tab)

    tab.get_by_role("link", name="V 1").click()
    held = ["207,125.00", "207,125.00", "219,125.00", "200,000.00", "0.00", "800,000.00", "0.00"]
    expect(cells(region(tab, "Statement"), 7)).to_have_text(held)
    expect_accessible(tab)
    with tab.expect_download() as saved:
        press(region(tab, "Statement"), "Download CSV")
    assert "207125.00" in saved.value.path().read_text()
    tab.get_by_role("link", name="USD cage").click()
    tab.get_by_label("Patron's id").fill("v1")
    tab.keyboard.press("Enter")
    expect(cells(region(tab, "Patrons"), 2)).to_have_text(["207,125.00"])
    expect_accessible(tab)


def test_a_lost_answer_is_followed_up_until_the_form_knows_and_books_once(device, casino, network):
    device.expect_failures("net::")
    tab = device.open("cage", "cage?patron=P1")
    network.lose_next = "/movements"
    move(tab, Type="Deposit", Tender="Cash", Amount="1,000")
    expect(dialog(tab)).to_contain_text("It is not known yet whether this was saved")
    expect(dialog(tab).get_by_label("Amount")).to_be_disabled()
    network.down = False
    press(dialog(tab), "Record it")
    expect(tab.locator("#toast")).to_have_text("Saved as entry 2: deposit, USD 1,000.00.")
    assert [entry.get("amount") for entry in casino.journal(CAGE_ID)] == [None, "1000.00"]


def test_finance_gives_credit_and_puts_a_cashiers_entries_right(device, casino):
    casino.move_at_cage("marker", 100, "brought_forward", at=at("12:00"), issued="2026-05-20")
    casino.at_cage("trips", id="T1", patrons=["P1"], at=at("13:00"), terms={"rebate": [{"from": 5, "rate": "0.1"}]})
    casino.at_cage("trips/T1/settle", tender="cash", at=at("14:00"))
    casino.key("controller", ["finance"], ["BAC-1", CAGE_ID])
    tab = device.open("controller", "cage?patron=P1")
    press(tab, "Set the credit limit")
    fill(dialog(tab), **{"Credit limit": "250,000", "Reason": "Unbroken" * 120})
    press(dialog(tab), "Set the limit")
    expect(tile(tab, "Available")).to_contain_text("USD 249,900.00")
    tile(tab, "Credit limit").click()
    expect(dialog(tab)).to_contain_text("Unbroken")
    assert dialog(tab).evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
    tab.keyboard.press("Escape")
    press(tab, "Record a movement")
    expect(dialog(tab).get_by_label("Type").get_by_role("option", name="Withdrawal")).to_have_count(0)
    press(dialog(tab), "Cancel")

    def correct(seq, **typed):
        tab.goto("/#/cage?view=journal")
        cells(region(tab, "Journal"), 2).get_by_text(str(seq), exact=True).click()
        press(dialog(tab), "Correct")
        fill(dialog(tab), **{"Why it is corrected": "A slip"}, **typed)
        press(dialog(tab), "Book the correction")
        expect(region(tab, "Journal")).to_contain_text(f"Void of entry {seq}")
        return next(entry for entry in casino.journal(CAGE_ID) if entry.get("replaces") == seq)

    assert part(correct(2, Amount="90"), "type", "amount", "issued") == ("marker", "90.00", "2026-05-20")
    assert correct(3, Rebate="12.5")["terms"]["rebate"] == [{"from": "5.00", "rate": "0.125"}]
    assert correct(4, Tender="Bank", Time="2026-07-04T15:00")["tender"] == "bank"
    assert casino.get(f"{CAGE}/trips/T1")["settled_at"] == "2026-07-04T22:00:00Z"
    expect_accessible(tab)

    tab.goto("/#/cage?view=markers&day=2026-07-01")
    day = tab.get_by_label("At the end of")
    day.focus()
    tab.keyboard.type("0725")
    tab.keyboard.press("Enter")
    aged = region(tab, "Markers by age").get_by_role("row").last
    expect(aged.get_by_role("cell")).to_have_text(["P1", "0.00", "0.00", "90.00", "0.00", "90.00"])
    expect(day).to_have_value("2026-07-25")
    expect(day).to_be_focused()
    expect_accessible(tab)
