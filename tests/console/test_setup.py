"""An administrator's work, from empty books to a first hand."""

import pytest
from playwright.sync_api import expect

from tests.casino import PASSWORD, part
from tests.console.accessibility import expect_accessible
from tests.console.device import BANKER_7_OVER_6, deal, dialog, expect_all_sent, press, region, stake
from tests.console.filling import cells, fill, save, turn_to


def side_bet(tab, name):
    return dialog(tab).get_by_role("group", name=name, exact=True)


class TestOnEmptyBooks:
    @pytest.fixture
    def casino(self, api):
        return api

    def test_an_administrator_sets_up_all_that_a_first_hand_needs(self, device, casino):
        tab = device.open("admin")
        expect(region(tab, "From here to a first hand")).to_be_visible()
        press(tab, "Add a property")
        device.expect_failures(422)
        save(tab, "Add the property", Id="mo", Name="Cotai", **{"Time zone": "Macau time"})
        expect(dialog(tab).get_by_label("Time zone")).to_have_attribute("aria-invalid", "true")
        save(tab, "Add the property", **{"Time zone": "Asia/Macau", "The fiscal year starts in": "April"})
        press(region(tab, "Cotai"), "Open a cage")
        save(tab, "Open the cage", Currency="HKD")
        expect(region(tab, "Cotai")).to_contain_text("HKD, since")
        expect_accessible(tab)

        turn_to(tab, "Tables")
        press(tab, "Add a table")
        save(tab, "Next", Currency="HKD")
        expect(dialog(tab)).to_contain_text("Banker: house edge 1.06%")
        side_bet(tab, "Player pair").get_by_role("checkbox").check()
        fill(side_bet(tab, "Player pair"), Pays="13", Maximum="2,000")
        # A pair comes 31 times in 415, so at 13 to 1 the house loses (14 x 31 - 415) / 415 of each stake.
        expect(side_bet(tab, "Player pair")).to_contain_text("(4.58%) It favours the patron.")
        expect_accessible(tab)
        fill(side_bet(tab, "Player pair"), Pays="11")
        save(tab, "Add the table", Id="M-1", Pit="Main", **{"Maximum bet": "50,000", "Commission rate": "4"})
        expect(cells(region(tab, "Tables at Cotai"), 4)).to_have_text(["Up to 50,000 HKD"])

        turn_to(tab, "People")
        press(tab, "Add a person")
        dialog(tab).get_by_label("Terminal").check()
        dialog(tab).get_by_label("M-1").check()
        save(tab, "Add the person", Name="d1", **{"First password": PASSWORD})
        expect(region(tab, "People")).to_contain_text("d1 TerminalM-1")
        press(tab, "Sign out")
        press(tab, "Use a name and password instead")
        tab.get_by_label("Name").fill("d1")
        tab.get_by_label("Password").fill(PASSWORD)
        tab.keyboard.press("Enter")
        stake(tab, 1, "Banker", "1000")
        deal(tab, BANKER_7_OVER_6)
        expect(region(tab, "Wagers")).to_contain_text("Pay 960.00")
        expect_all_sent(tab)

        table = casino.get("/v1/tables/M-1")
        assert part(table, "pit", "currency") == ("Main", "HKD")
        assert table["rules"]["side_bets"] == {"player_pair": {"min": None, "max": "2000.00", "pays": {"win": "11"}}}
        assert casino.get("/v1/properties/mo")["fiscal_year_starts"] == 4


@pytest.mark.parametrize("game", ["punto_banco", "baccarat_banque"])
def test_a_change_of_rules_changes_only_what_was_typed(device, casino, game):
    offered = {"side_bets": {"lucky_6": {"pays": {"three_cards": 23}}, "big": {}}} if game == "punto_banco" else {}
    before = casino.add_table("T-2", game, min_bet="25", max_bet="5000", **offered)["rules"]
    tab = device.open("admin", "setup?view=tables")
    press(tab, "Rules T-2")
    if offered:
        side_bet(tab, "Big").get_by_role("checkbox").uncheck()
        del before["side_bets"]["big"]
    save(tab, "Change the rules", **{"Minimum bet": "", "Maximum bet": "9,000"})
    expect(region(tab, "Tables at lv")).to_contain_text("Up to 9,000 USD")
    assert casino.get("/v1/tables/T-2")["rules"] == before | {"min_bet": None, "max_bet": "9000.00"}


def test_a_table_is_moved_and_a_propertys_settings_and_a_group_are_saved(device, casino):
    tab = device.open("admin")
    press(tab, "Settings")
    save(tab, "Save", Name="The Strip", Tray="1010", **{"Cash threshold": "3,000"})
    expect(region(tab, "The Strip")).to_contain_text("3,000")
    assert casino.get("/v1/properties/lv")["account_codes"] == {"tray": "1010"}
    turn_to(tab, "Tables")
    press(tab, "Edit BAC-1")
    save(tab, "Save", Name="Jade", Pit="High limit")
    expect(region(tab, "Tables at The Strip")).to_contain_text("BAC-1JadeHigh limit")
    turn_to(tab, "Groups")
    press(tab, "Add a group")
    dialog(tab).get_by_label("The Strip").check()
    save(tab, "Add the group", Id="corp", **{"Reports in": "EUR"})
    expect(region(tab, "Groups")).to_contain_text("EURThe Strip")


def test_a_key_is_shown_once_and_revoked_and_a_person_is_disabled(device, casino):
    casino.add_person("sue", "supervisor", tables=["BAC-1", "BAC-9"])
    tab = device.open("admin", "setup?view=keys")
    press(tab, "Make a key")
    dialog(tab).get_by_label("Auditor").check()
    save(tab, "Make the key", Name="nightly")
    headers = {"Authorization": f"Bearer {tab.get_by_role('textbox', name='Key of nightly').input_value()}"}
    assert casino.app.test_client().get("/v1/me", headers=headers).json["roles"] == ["auditor"]
    press(dialog(tab), "Done")
    press(tab, "Revoke nightly")
    save(tab, "Revoke the key")
    expect(region(tab, "Keys")).to_contain_text("Revoked")
    expect_accessible(tab)
    assert casino.app.test_client().get("/v1/me", headers=headers).status_code == 401

    turn_to(tab, "People")
    press(tab, "Edit sue")
    dialog(tab).get_by_label("Disabled").check()
    save(tab, "Save")
    expect(region(tab, "People")).to_contain_text("sue Disabled")
    assert part(casino.get("/v1/people/sue", by="admin"), "disabled", "tables") == (True, ["BAC-1", "BAC-9"])


def test_a_webhook_is_added_given_a_new_secret_and_removed(device, casino, monkeypatch):
    monkeypatch.setenv("PITBOOK_WEBHOOK_HOSTS", "127.0.0.1")
    tab = device.open("admin", "setup?view=webhooks")
    press(tab, "Add a webhook")
    dialog(tab).get_by_label("day.closed").check()
    save(tab, "Add the webhook", Address="https://127.0.0.1/hook")
    secret = tab.get_by_role("textbox", name="The webhook's secret")
    first = secret.input_value()
    press(dialog(tab), "Done")
    press(tab, "New secret")
    save(tab, "Make a new secret")
    assert first != secret.input_value()
    press(dialog(tab), "Done")
    tab.get_by_role("link", name="https://127.0.0.1/hook").click()
    expect(region(tab, "Deliveries")).to_contain_text("Nothing has been sent")
    press(tab, "Remove")
    save(tab, "Remove the webhook")
    expect(region(tab, "Webhook")).to_contain_text("Removed")
    assert casino.every("/v1/webhooks", by="admin")[0]["removed_by"] == "admin"
