"""Rounds and their flags, as a supervisor sees them."""

from playwright.sync_api import expect

from tests.casino import PLAYER_WINS, part, wager
from tests.console.device import press, region


def test_the_pit_shows_the_open_round_and_what_changed_after_the_bets(device, casino):
    casino.record("rounds", round="r1", wagers=[wager("player", 100), wager("banker", 40, None, seat=2)])
    casino.hand(PLAYER_WINS, wager("player", 900), round="r1")
    casino.record("rounds", round="r2", wagers=[wager("tie", 10)])
    casino.record("rounds", round="r3", wagers=[wager("tie", 250)])
    tab = device.open("supervisor", "pit")
    expect(region(tab, "BAC-1")).to_contain_text("Exposure: round r32,000.00")

    region(tab, "New exceptions").get_by_text("Past-posted").first.click()
    dialog = tab.get_by_role("dialog")
    expect(dialog.get_by_role("row", name="P1 Player 100.00 900.00")).to_be_visible()
    expect(dialog.get_by_role("row", name="Seat 2 Banker 40.00 0.00")).to_be_visible()
    tab.keyboard.press("Escape")

    region(tab, "New exceptions").get_by_text("Round abandoned").click()
    expect(dialog).to_contain_text("Round r2, entry 4, was still open.")
    press(tab, "Correct")
    tab.get_by_label("Why it is corrected").fill("A slip")
    tab.get_by_label("Stake").fill("25")
    press(tab, "Book the correction")
    expect(region(tab, "BAC-1")).to_contain_text("Exposure: round r3200.00")
    assert part(casino.journal()[-1], "round", "replaces") == ("r3", 5)


def test_a_correction_that_removes_every_wager_does_not_settle_the_rounds_instead(device, casino):
    casino.record("rounds", round="r1", wagers=[wager("player", 100)])
    casino.hand(PLAYER_WINS, wager("player", 900), round="r1")
    tab = device.open("supervisor", "pit")
    region(tab, "New exceptions").get_by_text("Past-posted").click()
    press(tab, "Correct")
    tab.get_by_label("Why it is corrected").fill("No bet was down")
    press(tab, "Remove this wager")
    press(tab, "Book the correction")
    expect(region(tab, "New exceptions")).to_contain_text("Pinched")
    assert part(casino.journal()[-1], "round", "wagers") == ("r1", [])
