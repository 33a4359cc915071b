"""The pit, finance and audit pages."""

import csv
import io

from playwright.sync_api import expect

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager
from tests.console.device import dialog, hands, press, region

MARKUP = "<script>alert(1)</script>"


def play_a_shift(casino):
    """The house wins 300 and loses 95 in hands, and the tray ends 40 short. The box is not counted."""
    casino.record("shifts", "supervisor", at=at("20:00"), name="swing", opener="10000")
    casino.record("movements", at=at("20:30"), type="buy_in", amount="1000")
    won = casino.hand(PLAYER_WINS, wager("banker", "300"), at=at("21:00"))
    casino.hand(BANKER_WINS, wager("banker", "100", commission_method="deduct"), at=at("21:05"))
    casino.record("shifts/1/close", "supervisor", at=at("23:00"), closer="9165")
    return won


def test_pit_follows_play_by_itself_and_its_supervisor_voids_a_hand(device, casino):
    casino.record("shifts", "supervisor", opener="10000")
    tab = device.open("supervisor")
    expect(region(tab, "Latest hands")).to_contain_text("No hand has been dealt")
    casino.hand(BANKER_WINS, wager("banker", "1000", MARKUP))
    card = region(tab, "BAC-1")
    for shown in ("Win(950.00)", "Theoretical10.58", "(960.58)", "Tray should hold9,000.00", f"Tab: {MARKUP}50.00"):
        expect(card).to_contain_text(shown)

    region(tab, "Latest hands").get_by_text("Hand 1").click()
    expect(dialog(tab).get_by_role("cell", name=MARKUP, exact=True)).to_be_visible()
    press(dialog(tab), "Void")
    press(dialog(tab), "Void the entry")
    expect(dialog(tab).get_by_label("Why it is voided")).to_have_accessible_description("This is required.")
    dialog(tab).get_by_label("Why it is voided").fill(MARKUP)
    press(dialog(tab), "Void the entry")
    expect(card).to_contain_text("Tray should hold10,000.00")
    expect(region(tab, "New exceptions")).to_contain_text(MARKUP)
    assert hands(casino)[0]["voided_by"] == 4


def test_a_correction_shows_the_apis_error_beside_its_field_and_then_replaces_the_hand(device, casino):
    casino.hand(BANKER_WINS, wager("player", "10", "P0"), wager("banker", "500", paid="505"), dealer="D17")
    tab = device.open("supervisor")
    device.expect_failures(422)
    region(tab, "New exceptions").get_by_text("Hand 1").click()
    press(dialog(tab), "Correct")
    dialog(tab).get_by_label("Why it is corrected").fill("Wrong seat")
    dialog(tab).get_by_label("Remove this wager").first.click()
    press(dialog(tab), "Add a wager")
    dialog(tab).get_by_label("Stake").last.fill("20")
    seat = dialog(tab).get_by_label("Seat").last
    seat.fill("9999")
    press(dialog(tab), "Book the correction")
    expect(seat).to_have_attribute("aria-invalid", "true")
    seat.fill("4")
    press(dialog(tab), "Book the correction")
    expect(region(tab, "Latest hands")).to_contain_text("Correction")

    original, replacement = hands(casino)
    assert part(replacement, "replaces", "dealer", "at", "player") == (2, "D17", original["at"], original["player"])
    assert [part(each, "patron", "seat", "bet", "amount", "paid") for each in replacement["wagers"]] == [
        ("P1", None, "banker", "500.00", "505.00"),
        (None, 4, "player", "20.00", None),
    ]


def test_a_closer_is_corrected_to_a_time_just_after_the_clocks_changed_and_takes_in_a_hand(device, casino):
    casino.record("shifts", "supervisor", at="2026-03-08T00:00:00-08:00", opener="1000")
    casino.record("shifts/1/close", "supervisor", at="2026-03-08T01:00:00-08:00", closer="1010")
    hand = casino.hand(BANKER_WINS, wager("player", "10"), at="2026-03-08T01:30:00-08:00")
    casino.key("boss", ["supervisor"])
    tab = device.open("boss", "audit?view=journal&table=BAC-1")
    region(tab, "Journal").get_by_text("Closer", exact=True).click()
    press(dialog(tab), "Correct")
    dialog(tab).get_by_label("Why it is corrected").fill("Wrong hour")
    dialog(tab).get_by_label("Time", exact=True).fill("2026-03-08T03:30")
    dialog(tab).get_by_label("Move entries").check()
    press(dialog(tab), "Book the correction")
    expect(region(tab, "Journal")).to_contain_text("Entries moved")
    assert part(casino.journal()[-1], "at", "closer", "moved") == ("2026-03-08T10:30:00Z", "1010.00", [hand["seq"]])
    region(tab, "Journal").get_by_text("Hand 1").click()
    expect(dialog(tab)).to_contain_text(f"This was moved into shift 1 by entry {casino.journal()[-1]['seq']}.")


def begin_correction(tab):
    region(tab, "Latest hands").get_by_text("Hand 1").click()
    press(dialog(tab), "Correct")
    dialog(tab).get_by_label("Why it is corrected").fill("Wrong stake")


def test_a_reassigned_wager_stays_with_its_new_patron_when_the_hand_is_corrected(device, casino):
    casino.hand(BANKER_WINS, wager("player", "10", "P0"), wager("banker", "500"))
    tab = device.open("supervisor")
    region(tab, "Latest hands").get_by_text("Hand 1").click()
    press(dialog(tab), "Reassign")
    dialog(tab).get_by_role("combobox").select_option(label="P1 · Banker · 500.00")
    dialog(tab).get_by_label("The right patron").fill("P2")
    dialog(tab).get_by_label("Why it is reassigned").fill("Wrong card")
    press(dialog(tab), "Reassign the wager")
    expect(region(tab, "BAC-1")).to_contain_text("Tab: P225.00")
    region(tab, "New exceptions").get_by_text("Reassignment").click()
    expect(dialog(tab)).to_contain_text("This reassigns P1's wager in entry 2.")
    tab.keyboard.press("Escape")

    begin_correction(tab)
    press(dialog(tab), "Book the correction")
    expect(region(tab, "Latest hands")).to_contain_text("Correction")
    assert [each["patron"] for each in hands(casino)[-1]["wagers"]] == ["P0", "P2"]
    assert casino.tabs() == {"P2": "25.00"}


def test_a_correction_keeps_the_totals_of_a_hand_whose_cards_were_not_seen(device, casino):
    casino.hand({"player": {"total": 0, "count": 3}, "banker": {"total": 7, "count": 2}}, wager("player", "10"))
    tab = device.open("supervisor")
    begin_correction(tab)
    dialog(tab).get_by_label("Stake").fill("20")
    press(dialog(tab), "Book the correction")
    expect(region(tab, "Latest hands")).to_contain_text("Correction")
    original, replacement = hands(casino)
    assert part(replacement, "player", "banker", "win") == (original["player"], original["banker"], "20.00")


def test_a_banco_is_corrected_as_one_and_its_hand_shows_no_house_win(device, casino):
    casino.add_table("CF-1", "chemin_de_fer", "EUR")
    casino.record("bank", table="CF-1", action="open", patron="Ada", seat=1, amount="1000")
    casino.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "banco": True}, table="CF-1")
    tab = device.open("supervisor")
    expect(region(tab, "Latest hands").get_by_role("cell").last).to_have_text("–")
    begin_correction(tab)
    dialog(tab).get_by_label("Patron").fill("P3")
    press(dialog(tab), "Book the correction")
    expect(region(tab, "Latest hands")).to_contain_text("Correction")
    replacement = casino.journal("CF-1")[-1]
    assert [part(each, "patron", "banco", "net") for each in replacement["wagers"]] == [("P3", True, "-1000.00")]
    assert replacement["bank"]["amount"] == "1950.00"


def test_a_long_form_keeps_its_button_in_sight_and_brings_a_refusal_into_sight(device, casino):
    casino.hand(BANKER_WINS, *(wager("player", "10", f"P{number}") for number in range(14)), by="supervisor")
    tab = device.open("supervisor")
    device.expect_failures(403)
    begin_correction(tab)
    expect(dialog(tab).get_by_role("button", name="Book the correction")).to_be_in_viewport(ratio=1)
    dialog(tab).get_by_label("Stake").last.fill("20")
    press(dialog(tab), "Book the correction")
    expect(dialog(tab).get_by_text("someone else must void it")).to_be_in_viewport()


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
    region(tab, "By table").get_by_text("205.00").click()
    region(tab, "Shifts").get_by_text("205.00").click()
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


def test_a_month_locks_once_its_count_is_entered(device, casino):
    play_a_shift(casino)
    tab = device.open("finance", "finance?period=2026-07")
    device.expect_failures(409)
    press(tab, "Lock…")
    press(dialog(tab), "Lock July 2026")
    expect(dialog(tab).get_by_role("alert")).to_contain_text("BAC-1 shift 1")
    press(dialog(tab), "Cancel")

    press(region(tab, "Counts still to enter"), "Enter count")
    dialog(tab).get_by_label("Cash in the drop box").fill("1000")
    press(dialog(tab), "Enter the count")
    expect(tab.get_by_text("Shift 1 of BAC-1 is counted")).to_be_visible()
    casino.close_days("2026-07-31")
    press(tab, "Lock…")
    press(dialog(tab), "Lock July 2026")
    expect(tab.get_by_role("heading", level=1)).to_have_text("July 2026Locked")
    expect(tab.get_by_role("button", name="Counted win 165.00")).to_be_visible()
    expect(region(tab, "Counts still to enter")).to_have_count(0)


def test_audit_searches_pages_and_follows_a_void(device, casino):
    voided = casino.hand(PLAYER_WINS, wager("player", "70", "张伟"), at=at("19:00"))
    casino.void(voided)
    events = [{"key": f"k{n}", "type": "hands", "body": {"at": at(), "outcome": "tie"}} for n in range(50)]
    casino.record("batch", events=events)
    tab = device.open("auditor")
    expect(region(tab, "Verification")).to_contain_text("Not yet run")
    press(tab, "Show more")
    expect(region(tab, "Hands")).to_contain_text("51 entries")

    device.expect_failures(422)
    tab.get_by_label("A stake of at least").fill("lots")
    press(tab, "Search")
    expect(tab.get_by_label("A stake of at least")).to_have_attribute("aria-invalid", "true")
    tab.get_by_label("A stake of at least").fill("")
    tab.get_by_label("Patron").fill("张伟")
    press(tab, "Search")
    expect(region(tab, "Hands")).to_contain_text("1 entry,")
    region(tab, "Hands").get_by_text("Voided").click()
    expect(dialog(tab)).to_contain_text("Voided by entry 3 (supervisor): A mistake")
    press(dialog(tab), "entry 3")
    expect(dialog(tab)).to_contain_text("This reverses entry 2")
    tab.keyboard.press("Escape")

    tab.get_by_role("link", name="Journal").click()
    press(region(tab, "Journal"), "Show more")
    expect(region(tab, "Journal")).to_contain_text("53 entries")
    expect(tab.get_by_role("button", name="Show more")).to_have_count(0)
