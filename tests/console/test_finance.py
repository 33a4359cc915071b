"""The finance pages."""

import csv
import io

from playwright.sync_api import expect

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager
from tests.console.accessibility import expect_accessible
from tests.console.device import dialog, press, region
from tests.console.filling import cells, expect_shares, tile

MARKUP = "<script>alert(1)</script>"


def play_a_shift(casino):
    """The house wins 300 and loses 95 in hands, and the tray ends 40 short. The box is not counted."""
    casino.record("shifts", "supervisor", at=at("20:00"), name="swing", opener="10000")
    casino.record("movements", at=at("20:30"), type="buy_in", amount="1000")
    won = casino.hand(PLAYER_WINS, wager("banker", "300"), at=at("21:00"))
    casino.hand(BANKER_WINS, wager("banker", "100", commission_method="deduct"), at=at("21:05"))
    casino.record("shifts/1/close", "supervisor", at=at("23:00"), closer="9165")
    return won


def test_a_bad_period_leads_back_and_one_before_the_books_says_when_they_begin(device, casino):
    device.expect_failures(422)
    tab = device.open("finance", "finance?period=2026-Q9")
    expect(tab.get_by_role("alert")).to_contain_text("is not a quarter")
    tab.get_by_role("link", name="Back to Finance").click()
    expect(tab.get_by_role("button", name="Download PDF")).to_be_visible()
    tab.goto("/#/finance?period=2024-Q1")
    expect(region(tab, "Figures")).to_contain_text("These books begin on 1 Jan 2025.")


def test_a_quarters_win_leads_down_to_its_table_shift_and_hand(device, casino):
    won = play_a_shift(casino)
    casino.close_days(NIGHT)
    tab = device.open("finance", "finance?period=2026-Q3")
    expect(tab.get_by_role("button", name="Win 205.00")).to_be_visible()
    expect(tab.get_by_text("Not closed yet, and left out of these figures")).to_be_visible()
    expect(tab.get_by_role("img", name="To date: 205.00")).to_be_visible()
    tile(tab, "Win").click()
    expect_shares(tab, "USD 205.00", "300.00", "(95.00)")
    expect_accessible(tab)
    press(region(tab, "By table"), "BAC-1")
    press(region(tab, "Shifts"), "Shift 1")
    expect(dialog(tab).get_by_role("row", name="Tray over or short")).to_contain_text("(40.00)")
    dialog(tab).get_by_role("link", name="Hands of this shift").click()
    region(tab, "Hands").get_by_text("300.00").click()
    expect(dialog(tab).get_by_role("group", name="Player's cards")).to_contain_text("9♥K♠")
    expect(dialog(tab).get_by_role("row", name="Gaming win")).to_contain_text("300.00")
    expect(dialog(tab).locator(".hashes")).to_contain_text(won["hash"])


def test_a_day_downloads_in_each_format_and_as_the_revision_that_is_shown(device, casino):
    won = play_a_shift(casino)
    casino.close_days(NIGHT)
    casino.void(won)
    casino.close_days(NIGHT)
    tab = device.open("auditor", f"finance?period={NIGHT}")
    expect(region(tab, "Revisions")).to_contain_text("Win (USD): 205.00→ (95.00)")
    tab.get_by_role("link", name="Revision 1").click()
    expect(tab.get_by_role("button", name="Win 205.00")).to_be_visible()

    files = {}
    for name in ("CSV", "Excel", "PDF"):
        with tab.expect_download() as saved:
            press(tab, f"Download {name}")
        files[saved.value.suggested_filename] = saved.value.path().read_bytes()
    (row,) = csv.DictReader(io.StringIO(files[f"lv-{NIGHT}.csv"].decode("utf-8-sig")))
    assert part(row, "table", "win") == ("BAC-1", "205.00")
    assert files[f"lv-{NIGHT}.xlsx"].startswith(b"PK")
    assert files[f"lv-{NIGHT}.pdf"].startswith(b"%PDF")


def test_a_day_says_why_it_is_not_final_until_it_is(device, casino):
    play_a_shift(casino)
    casino.close_days(NIGHT)
    tab = device.open("auditor", f"finance?period={NIGHT}")
    heading, why = tab.get_by_role("heading", level=1), tab.locator(".callout")
    expect(heading).to_contain_text("ClosedNot final")
    expect(why).to_contain_text("leave out shifts that are not counted yet")
    casino.record("shifts/1/count", "finance", cash="1000")
    casino.close_days(NIGHT)
    tab.reload()
    expect(heading).to_contain_text("ClosedFinal")
    expect(why).to_have_count(0)
    tab.get_by_role("link", name="Revision 1").click()
    expect(why).to_contain_text("A later revision has replaced these figures.")


def test_a_tables_name_and_pit_are_in_its_report_and_a_retired_one_is_not_offered(device, casino):
    for table in ("BAC-2", "BAC-3"):
        casino.add_table(table)
    casino.hand(PLAYER_WINS, wager("banker", "300"), at=at())
    casino.patch("/v1/tables/BAC-1", name=MARKUP, pit="salon", from_=NIGHT)
    casino.patch("/v1/tables/BAC-2", retired=True)
    tab = device.open("finance", f"finance?period={NIGHT}")
    expect(region(tab, "By pit").get_by_role("row", name="salon")).to_contain_text("300.00")
    expect(region(tab, "By table")).to_contain_text(f"BAC-1 · {MARKUP}")
    expect(device.open("terminal", "table").locator(".picker strong")).to_have_text(["BAC-1", "BAC-3"])


def test_an_old_revision_and_what_lies_behind_it_stay_as_they_were_after_a_late_hand(device, casino):
    play_a_shift(casino)
    casino.close_days(NIGHT)
    casino.hand(PLAYER_WINS, wager("banker", "700"), at=at("22:00"))
    casino.hand(PLAYER_WINS, wager("banker", "11"), at=at("23:30"))
    casino.close_days(NIGHT)
    tab = device.open("auditor", f"finance?period={NIGHT}&revision=1")
    expect(cells(region(tab, "Shifts"), 4)).to_have_text(["205.00"])
    press(region(tab, "Shifts"), "205.00")
    expect_shares(tab, "USD 205.00", "300.00", "(95.00)")
    tab.get_by_role("link", name="Revision 2").click()
    expect(cells(region(tab, "Shifts"), 4)).to_have_text(["905.00", "11.00"])
    press(region(tab, "Shifts").get_by_role("row", name="Outside any shift"), "11.00")
    expect_shares(tab, "USD 11.00", "11.00")


def test_a_count_reaches_the_tiles_once_the_day_is_revised(device, casino):
    play_a_shift(casino)
    casino.close_days(NIGHT)
    tab = device.open("finance", f"finance?period={NIGHT}")
    press(region(tab, "Counts still to enter"), "Enter count")
    dialog(tab).get_by_label("Cash in the drop box").fill("1,000")
    press(dialog(tab), "Enter the count")
    expect(tab.get_by_text("new figures are on their way")).to_be_visible()
    casino.close_days(NIGHT)
    expect(tile(tab, "Counted win")).to_contain_text("165.00")


def test_win_from_a_locked_month_leads_to_its_hand(device, casino):
    casino.close_days("2026-07-31")
    casino.lock("2026-07")
    late = casino.hand(PLAYER_WINS, wager("banker", "40"), at=at())
    tab = device.open("auditor", f"finance?period={late['booked_day']}")
    cells(region(tab, "Of which from locked periods"), 3).get_by_role("button").click()
    expect_shares(tab, "USD 40.00", "40.00")


def test_a_table_that_patrons_bank_shows_its_cagnotte_and_no_win(device, casino):
    casino.add_table("CF-1", "chemin_de_fer", "EUR")
    casino.record("bank", table="CF-1", action="open", patron="Ada", seat=1, amount="1000", at=at("20:00"))
    casino.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "banco": True}, table="CF-1", at=at())
    tab = device.open("auditor", f"finance?period={NIGHT}&table=CF-1")
    expect(tile(tab, "Cagnotte")).to_contain_text("50.00")
    expect(tile(tab, "Win")).to_have_count(0)


def test_an_unknown_property_or_group_opens_no_other_books(device, casino):
    tab = device.open("finance", "finance?property=reno&view=closing")
    expect(tab.get_by_role("alert")).to_contain_text("There is no property “reno”")
    tab.goto("/#/finance?group=corp")
    expect(tab.get_by_role("alert")).to_contain_text("There is no group “corp”")
    expect(tab.get_by_role("button", name="Lock")).to_have_count(0)


def test_the_keyboard_stays_on_the_control_that_opened_another_period_or_view(device, casino):
    tab = device.open("finance", "finance?view=closing&period=2026-07")
    tab.get_by_role("button", name="Next month").focus()
    for month in ("August", "September"):
        tab.keyboard.press("Enter")
        expect(tab.get_by_role("heading", level=1)).to_contain_text(month)
    for control, heading in (
        (tab.get_by_role("link", name="Quarter"), "Q3"),
        (tab.get_by_role("link", name="Ledgers"), "Ledgers"),
        (tab.get_by_label("From"), "Ledgers"),
    ):
        control.press("Enter")
        expect(tab.get_by_role("heading", level=1)).to_contain_text(heading)
        expect(control).to_be_focused()
