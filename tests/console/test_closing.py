"""Finance's inputs, ledgers and locks, for a property and for a group."""

from playwright.sync_api import expect

from tests.casino import BANKER_WINS, NIGHT, at, part, wager
from tests.console.accessibility import expect_accessible
from tests.console.device import dialog, press, region
from tests.console.filling import cells, expect_shares, save, tile, turn_to
from tests.console.test_finance import play_a_shift
from tests.reports.test_groups import two_properties
from tests.reports.test_quarters import house_wins


def test_a_month_is_locked_from_the_page_that_lists_what_is_in_its_way(device, casino, network):
    play_a_shift(casino)
    casino.add_table("BAC-2")
    casino.record("shifts", "supervisor", table="BAC-2", at=at("20:00"), opener="500")
    tab = device.open("finance", "finance?period=2026-07")
    tab.get_by_role("link", name="Close this period").click()
    expect(region(tab, "In the way")).to_contain_text("BAC-1 shift 1")
    expect(tab.get_by_role("button", name="Lock…")).to_be_disabled()
    waiting = region(tab, "Counts still to enter")
    expect(waiting.get_by_role("row", name="BAC-2")).to_contain_text("Never closed")
    expect_accessible(tab)

    casino.record("shifts/1/close", "supervisor", table="BAC-2", at=at("23:00"), closer="500")
    casino.record("shifts/1/count", "finance", table="BAC-2", cash="0")
    press(waiting, "Enter count")
    save(tab, "Enter the count", **{"Cash in the drop box": "1000"})
    expect(region(tab, "In the way")).not_to_contain_text("shift 1")
    casino.close_days("2026-07-31")
    tab.reload()
    expect(region(tab, "To look at first").get_by_role("link", name="Its shifts")).to_be_visible()

    press(tab, "Lock…")
    device.expect_failures("net::", 409)
    network.lose_next = "/lock"
    save(tab, "Lock July 2026")
    expect(dialog(tab)).to_contain_text("It is not known yet whether this was saved")
    network.down = False
    press(dialog(tab), "Lock July 2026")
    expect(tab.get_by_role("heading", level=1)).to_have_text("Close July 2026Locked")
    assert [lock["period"] for lock in casino.every("/v1/properties/lv/locks")] == ["2026-07"]


def test_a_tax_and_a_budget_that_are_entered_reach_the_report(device, casino):
    house_wins(casino, 3000, NIGHT)
    casino.close_days("2026-07-31")
    tab = device.open("finance", "finance?view=taxes&period=2026-07")
    press(tab, "Enter a tax")
    press(dialog(tab), "Add a bracket")
    dialog(tab).get_by_label("Rate").last.fill("20")
    expect_accessible(tab)
    save(tab, "Save", Tax="state", From="2026-07", Rate="10", **{"Up to": "1,000"})
    expect(region(tab, "Taxes")).to_contain_text("10% up to 1,000.0020%")
    turn_to(tab, "Budget")
    press(tab, "Enter a month")
    save(tab, "Save", Month="2026-07", Win="2,500")
    expect(region(tab, "Months")).to_contain_text("2,500.00")
    turn_to(tab, "Report")
    expect(region(tab, "Revenue").get_by_role("row", name="Gaming tax")).to_contain_text("500.00")
    against = region(tab, "Against earlier periods and the budget")
    expect(against.get_by_role("row", name="Win 3,000.00").first).to_contain_text("2,500.00500.0020.00%")


def test_each_ledgers_amounts_lead_to_the_entries_that_make_them(device, casino):
    play_a_shift(casino)
    casino.record("movements", at=at("21:30"), type="buy_in", amount="12000", patron="P7")
    casino.hand(BANKER_WINS, wager("banker", "200", "P7"), at=at("21:40"))
    tab = device.open("auditor", f"finance?view=ledgers&from={NIGHT}&to={NIGHT}")
    # The house takes 300, and pays 100 and 200.
    lines = region(tab, "General ledger")
    press(lines.get_by_role("row", name="Drop box"), "13,000.00")
    expect_shares(tab, "USD 13,000.00", "1,000.00", "12,000.00")
    press(lines.get_by_role("row", name="Commission"), "15.00")
    expect_shares(tab, "USD 15.00 in credit", "5.00", "10.00")
    expect_accessible(tab)
    turn_to(tab, "Trial balance", "Ledger")
    cells(region(tab, "Trial balance").get_by_role("row", name="Gaming win"), 5).get_by_role("button").click()
    expect_shares(tab, "USD 300.00", "100.00", "200.00")
    turn_to(tab, "Cash", "Ledger")
    cells(region(tab, "Cash"), 7).get_by_role("button").click()
    expect_shares(tab, "USD 12,000.00", "12,000.00")
    turn_to(tab, "Commission", "Ledger")
    expect(region(tab, "Commission").get_by_role("row", name="P7")).to_contain_text("USD 10.00")
    with tab.expect_download() as saved:
        press(tab, "Download CSV")
    assert "P7" in saved.value.path().read_text("utf-8-sig")


def test_a_group_is_given_its_rate_read_and_locked(device, casino):
    two_properties(casino)
    device.expect_failures(409)
    tab = device.open("finance", "finance?group=corp&period=2026-07")
    tab.get_by_role("link", name="Enter the rates").click()
    press(tab, "Enter a month's rates")
    save(tab, "Save", Month="2026-07", Average="0.1245", Closing="0.125")
    expect(region(tab, "Rates")).to_contain_text("0.1245")
    tab.goto("/#/finance?group=corp&period=2026-07")
    expect(tile(tab, "Win")).to_contain_text("749.01")  # 500 and 2,000.10 x 0.1245.
    expect_accessible(tab)
    region(tab, "By property").get_by_role("button", name="249.01").first.click()
    expect(dialog(tab)).to_contain_text("These months add up to USD 249.01")
    dialog(tab).get_by_role("link", name="249.01").click()
    expect(tile(tab, "Win")).to_contain_text("2,000.10")

    casino.lock("2026-07", property="macau")
    tab.goto("/#/finance?group=corp&view=closing&period=2026-07")
    tab.get_by_role("link", name="Close lv").click()
    press(tab, "Lock…")
    save(tab, "Lock July 2026")
    expect(tab.get_by_role("heading", level=1)).to_contain_text("Locked")
    assert part(casino.every("/v1/properties/lv/locks")[-1], "period", "locked_by") == ("2026-07", "finance")


def test_closing_leads_to_a_shift_that_is_still_open_and_to_one_of_an_earlier_month(device, casino):
    casino.record("shifts", "supervisor", at=at("20:00"), opener="1000")
    casino.record("shifts/1/close", "supervisor", at=at("21:00"), closer="900")
    casino.record("shifts/1/count", "finance", at=at("22:00"), cash="0")
    casino.close_days(NIGHT)
    today = casino.record("shifts", "supervisor", opener="900")["gaming_day"]
    tab = device.open("finance", f"finance?view=closing&period={today[:7]}")
    expect(region(tab, "Counts still to enter")).to_contain_text("Still open")
    tab.goto("/#/finance?view=closing&period=2026-08")
    expect(tab.get_by_role("heading", level=1)).to_contain_text("August")
    tab.get_by_role("link", name="Its shifts").click()
    expect(region(tab, "Shifts")).to_contain_text("(100.00)")
