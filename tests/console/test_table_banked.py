"""Chemin de fer and banque, played on the table's page."""

from playwright.sync_api import expect

from tests.casino import part
from tests.console.accessibility import expect_accessible
from tests.console.device import (
    deal,
    expect_all_sent,
    expect_saved,
    fill_in,
    press,
    region,
    stake,
    stake_field,
    tap_cards,
)


def expect_a_hand_needs_no_scrolling(tab):
    """On a small tablet, held either way, with room left for the offline bar."""
    for width, height in ((768, 1024), (1024, 768)):
        tab.set_viewport_size({"width": width, "height": height})
        tab.evaluate("scrollTo(0, 0)")
        box = tab.get_by_role("button", name="Record hand").bounding_box()
        assert box["y"] + box["height"] <= height - 48


def test_a_bank_of_chemin_de_fer_is_opened_played_passed_taken_and_lost(device, casino):
    casino.add_table("CF-1", "chemin_de_fer", "EUR")
    tab = device.at_table(table="CF-1")
    bank, cards = region(tab, "Bank"), region(tab, "Cards")
    expect(cards).to_contain_text("Nobody holds the bank")
    press(bank, "Open")
    fill_in(tab, "Open a bank", seat="1", patron="Ada", amount="1000")
    expect(tab.get_by_label("Seat 1 patron")).to_have_value("Ada")

    stake(tab, 1, "Stake", "400")
    tap_cards(tab, "KK57")
    press(cards, "To Player")
    tap_cards(tab, "A")
    press(cards, "Record hand")
    expect(stake_field(tab, 1, "Stake")).to_have_accessible_description("The banker cannot stake against the bank.")
    stake(tab, 1, "Stake", "")
    stake(tab, 2, "Stake", "400", patron="Bo")
    press(cards, "Record hand")
    expect(bank).to_contain_text("1,380.00 Ada · Seat 1 · 1 handDrop 20.00 in the cagnotte")
    expect(bank).to_contain_text("Cagnotte this shoe 20.00")
    expect_accessible(tab)
    expect_a_hand_needs_no_scrolling(tab)

    device.go_offline(tab)
    press(bank, "Pass")
    fill_in(tab, "Pass the bank")
    press(bank, "Take")
    fill_in(tab, "Take the bank", seat="2")
    expect(bank).to_contain_text("1,380.00 Bo · Seat 2")
    stake_field(tab, 3, "Stake").click()
    press(tab, "Banco")
    deal(tab, "KK97")
    expect(bank).to_contain_text("None open Bo lost")
    device.come_back()
    expect(region(tab, "Wagers")).to_contain_text("Pay 1,380.00 Banco")
    moves = [entry.get("action", entry["kind"]) for entry in casino.journal("CF-1")[1:]]
    assert moves == ["open", "hand", "pass", "take", "hand"]


def test_a_hand_of_banque_settles_both_tableaux_a_cheval_and_a_standing_punter(device, casino):
    casino.add_table("BQ-1", "baccarat_banque", "EUR")
    tab = device.at_table(table="BQ-1")
    bank = region(tab, "Bank")
    press(bank, "Open")
    fill_in(tab, "Open a bank", patron="Ada", amount="5000")
    expect_saved(tab)
    stake(tab, 1, "Right", "300")
    stake(tab, 2, "À cheval", "200")
    stake(tab, 6, "Left", "100")
    press(tab, "+ Standing")
    tab.get_by_label("Standing 1 patron").fill("Cy")
    tab.get_by_label("Standing 1 Right").fill("50")
    deal(tab, "KKK27344")  # Right draws to 6, Left stands on 7, and Banker draws to 7.
    expect(region(tab, "Wagers").locator(".due b")).to_have_text(
        ["Take 300.00", "Take 100.00", "Push 100.00", "Take 50.00"]
    )
    expect(stake_field(tab, 6, "Left")).to_have_value("100")
    expect(bank).to_contain_text("5,441.00 Ada · 1 handDrop 9.00 in the cagnotte")
    expect_a_hand_needs_no_scrolling(tab)

    press(bank, "Retire")
    fill_in(tab, "Retire the bank")
    expect(bank).to_contain_text("Ada retired · 5,441.00")
    expect_all_sent(tab)
    assert part(casino.journal("BQ-1")[-1], "action", "amount") == ("retire", "5441.00")
