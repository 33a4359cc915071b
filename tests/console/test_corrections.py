"""Voiding, correcting and reassigning an entry, from the pit and the audit page."""

from playwright.sync_api import expect

from tests.casino import BANKER_WINS, part, wager
from tests.console.device import dialog, hands, press, region

MARKUP = "<script>alert(1)</script>"


def test_pit_follows_play_by_itself_and_its_supervisor_voids_a_hand(device, casino):
    casino.record("shifts", "supervisor", opener="10000")
    tab = device.open("supervisor")
    expect(region(tab, "Latest hands")).to_contain_text("No hand has been dealt")
    casino.hand(BANKER_WINS, wager("banker", "1000", MARKUP))
    card = region(tab, "BAC-1")
    for shown in ("WinUSD (950.00)", "Theoretical10.58", "(960.58)", "Tray should hold9,000.00", f"Tab: {MARKUP}50.00"):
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
    expect(region(tab, "Latest hands").locator("th.numeric")).to_have_text(["Cagnotte, EUR"])
    begin_correction(tab)
    dialog(tab).get_by_label("Patron").fill("P3")
    press(dialog(tab), "Book the correction")
    expect(region(tab, "Latest hands")).to_contain_text("Correction")
    replacement = casino.journal("CF-1")[-1]
    assert [part(each, "patron", "banco", "net") for each in replacement["wagers"]] == [("P3", True, "-1000.00")]
    assert replacement["bank"]["amount"] == "1950.00"


def test_a_long_form_keeps_its_button_in_sight_and_brings_a_refusal_into_sight(device, casino):
    casino.hand(BANKER_WINS, *(wager("player", "10", f"P{number}") for number in range(14)))
    tab = device.open("supervisor")
    device.expect_failures(409)
    begin_correction(tab)
    casino.void(hands(casino)[0])
    expect(dialog(tab).get_by_role("button", name="Book the correction")).to_be_in_viewport(ratio=1)
    dialog(tab).get_by_label("Stake").last.fill("20")
    press(dialog(tab), "Book the correction")
    expect(dialog(tab).get_by_text("Entry 2 was voided by entry 3.")).to_be_in_viewport()
