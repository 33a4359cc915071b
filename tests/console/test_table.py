"""Dealing hands where the house banks."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.casino import PLAYER_WINS, at, part, wager
from tests.console.accessibility import expect_accessible
from tests.console.device import (
    BANKER_7_OVER_6,
    PLAYER_9_OVER_7,
    TIE_AT_7,
    deal,
    entry_line,
    expect_saved,
    fill_in,
    hands,
    press,
    region,
    stake,
    stake_field,
    tap_cards,
)

_HOLD_THE_OUTBOX = """() => new Promise((resolve) => {
    window.holding = true;
    indexedDB.open("pitbook.outbox").onsuccess = ({ target: { result: database } }) => {
        const store = database.transaction("entries", "readwrite").objectStore("entries");
        const hold = () => window.holding ? (store.count().onsuccess = hold) : database.close();
        resolve(void hold());
    };
})"""


@contextmanager
def hanging(network):
    """No batch is answered until this ends."""
    over = threading.Event()
    network.instead = lambda events: over.wait() and None
    try:
        yield
    finally:
        over.set()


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
    expect(region(tab, "Last entries")).to_contain_text("(1,405.01)")
    expect(tab.get_by_role("img", name="Bead plate")).to_have_text("B")
    expect_accessible(tab)

    tab.get_by_role("button", name="Collect P1001").dblclick()
    expect(entry_line(tab, "Tab collected")).to_contain_text("Recorded")
    _, hand, collection = casino.journal()
    assert part(hand, "dealer", "win") == ("D17", "-1405.01")
    assert part(collection, "action", "amount", "balance") == ("collect", "75.00", "0.00")


def test_pushed_stakes_stay_up_and_payouts_say_that_they_wait_while_the_server_hangs(device, casino, network):
    casino.add_table("CAP-1", max_bet="500", over_limit="cap")
    tab = device.at_table(table="CAP-1")
    stake(tab, 1, "Banker", "800", patron="Ada")
    expect(region(tab, "Wagers")).to_contain_text("Seat 1: Banker is over the maximum of 500.")
    stake_field(tab, 2, "Tie").click()
    for chip in ("25", "5", "5"):
        tab.get_by_role("button", name=f"Add {chip}", exact=True).click()
    device.expect_failures("net::")
    with hanging(network):
        deal(tab, TIE_AT_7)
        for _ in ("as dealt", "after a reload"):
            expect(region(tab, "Wagers").locator(".due b")).to_have_text(["Waiting…"] * 2)
            expect(stake_field(tab, 1, "Banker")).to_have_value("800")
            expect(stake_field(tab, 2, "Tie")).to_have_value("")
            tab.reload()
        stake(tab, 3, "Player", "60")
        tap_cards(tab, "47")
    expect(region(tab, "Wagers").locator(".due b")).to_have_text(["Push 800.00", "Pay 280.00"])

    tab.close()
    tab = device.at_table(table="CAP-1")
    expect(region(tab, "Wagers").locator(".due b")).to_have_text(["Push 800.00", "Pay 280.00"])
    expect(tab.get_by_label("Seat 1 patron")).to_have_value("Ada")
    deal(tab, "KQ2")
    expect(region(tab, "Wagers").locator(".due")).to_have_text(
        ["Pay 475.00 25.00 deducted · 300.00 did not play", "Take 60.00 Player"]
    )
    press(tab, "Repeat")
    expect(stake_field(tab, 3, "Player")).to_have_value("60")
    assert len(casino.journal("CAP-1")) == 3


def test_on_a_slow_network_hands_are_dealt_by_keyboard_without_waiting(device, casino):
    tab = device.at_table()
    slow = {"offline": False, "latency": 1500, "downloadThroughput": -1, "uploadThroughput": -1}
    browser = device.context.new_cdp_session(tab)
    browser.send("Network.enable")
    browser.send("Network.emulateNetworkConditions", slow)
    tab.keyboard.press("w")
    tab.keyboard.type(f"40\n{TIE_AT_7}\n")
    expect(region(tab, "Cards")).to_contain_text("Card to Player")
    tab.keyboard.type("9h3d8")
    tab.keyboard.press("Backspace")
    tab.keyboard.type("0s4c\n")
    expect(region(tab, "Wagers")).to_contain_text("Pay 40.00")
    browser.detach()
    tie, win = hands(casino)
    assert (tie["outcome"], win["player"]["cards"], win["banker"]["cards"]) == ("tie", ["9H", "TS"], ["3D", "4C"])


def test_what_is_typed_while_an_entry_is_being_stored_comes_after_it(device, casino):
    tab = device.at_table()
    stake(tab, 1, "Player", "40")
    tab.evaluate(_HOLD_THE_OUTBOX)
    tab.keyboard.type(f"\nn{PLAYER_9_OVER_7}\n\nr{BANKER_7_OVER_6}\n")
    tab.evaluate("window.holding = false")
    expect(region(tab, "Wagers")).to_contain_text("Take 40.00")

    tab.evaluate(_HOLD_THE_OUTBOX)
    tab.keyboard.type(f"{TIE_AT_7}\nw150")
    tab.evaluate("window.holding = false")
    expect(entry_line(tab, "Hand 3")).to_contain_text("Recorded")
    expect(stake_field(tab, 1, "Player")).to_have_value("150")
    dealt = [(hand["outcome"], len(hand["wagers"]), "round" in hand) for hand in hands(casino)]
    assert dealt == [("player", 1, True), ("banker", 1, False), ("tie", 0, False)]


def test_a_perfect_pair_has_its_suits_asked_for_first(device, casino):
    casino.add_table("PP-1", side_bets={"perfect_pair": {}})
    tab = device.at_table(table="PP-1")
    stake(tab, 1, "Perfect pair", "10")
    tap_cards(tab, "9394")
    tab.keyboard.press("Enter")
    for sign, card in zip("♥♠♥♣", ("Player's 9", "Banker's 3", "Player's 9", "Banker's 4"), strict=True):
        expect(region(tab, "Cards")).to_contain_text(f"Which suit is {card}?")
        expect(tab.get_by_role("button", name="Record hand")).to_be_disabled()
        press(tab, sign)
    press(tab, "Record hand")
    expect(region(tab, "Wagers")).to_contain_text("Pay 250.00")


def test_no_more_bets_locks_the_stakes_and_a_change_after_it_is_flagged(device, casino):
    tab = device.at_table()
    stake(tab, 1, "Banker", "1000")
    stake(tab, 2, "Player", "400")
    press(tab, "No more bets")
    expect(region(tab, "Wagers")).to_contain_text("the house can lose 550.00")
    tap_cards(tab, "4")
    press(tab, "Misdeal")
    fill_in(tab, "Record", reason="A card fell")
    expect_saved(tab)

    press(tab, "No more bets")
    expect(stake_field(tab, 2, "Player")).not_to_be_editable()
    tab.reload()
    press(tab, "Change bets")
    stake(tab, 2, "Player", "900")
    deal(tab, PLAYER_9_OVER_7)
    expect(region(tab, "Wagers")).to_contain_text("Hand 1 is flagged: Past-posted.")
    first, misdeal, second, hand = casino.journal()[1:]
    assert part(misdeal, "round", "cards") == (first["round"], ["4"])
    assert (second["flags"], hand["round"], hand["win"]) == ([], second["round"], "100.00")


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


def test_a_table_set_up_after_signing_in_opens_and_its_yen_have_no_decimals(device, casino):
    tab = device.open("terminal")
    casino.add_table("JP-1", currency="JPY")
    casino.hand(PLAYER_WINS, wager("banker", "1234567"), table="JP-1", at=at())
    tab.goto("/#/table?id=JP-1")
    expect(region(tab, "Last entries").get_by_text("1,234,567", exact=True)).to_be_visible()
    expect(entry_line(tab, "Hand 1")).to_contain_text("4 Jul 2026, 21:00")
    stake(tab, 1, "Player", "100.5")
    press(tab, "Add 25")
    expect(stake_field(tab, 1, "Player")).to_have_accessible_description("Use no decimals.")
