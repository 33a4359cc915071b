"""The console takes its enums and its kinds of entry from the server's OpenAPI document."""

from playwright.sync_api import expect

from tests.casino import BANKER_WINS, part, wager
from tests.console.device import BANKER_7_OVER_6, deal, dialog, expect_all_sent, hands, press, region, stake

MONEY = {"type": ["string", "number"], "pattern": "^[0-9.]+$"}


def serve_changed(tab, address, change):
    """Stands in for a later server, whose answer at this address has more in it."""

    def answer(route):
        document = route.fetch().json()
        change(document)
        route.fulfill(json=document)

    tab.route(address, answer)


def with_new_codes(document):
    schemas = document["components"]["schemas"]
    schemas["Flag"]["enum"].append("odd_chips")
    schemas["MovementType"]["enum"].append("promo_chips")


def open_entry(tab, table, text):
    tab.goto(f"/#/audit?view=journal&table={table}")
    region(tab, "Journal").get_by_text(text, exact=True).click()
    expect(dialog(tab).get_by_role("heading", name="Chain")).to_be_visible()


def actions(tab):
    return dialog(tab).locator(".entry-head").get_by_role("button")


def test_a_new_flag_and_type_of_movement_are_offered_and_still_are_when_the_document_cannot_be_had(new_device):
    tab = new_device.new_tab()
    serve_changed(tab, "**/openapi.json", with_new_codes)
    tab = new_device.open("supervisor", "audit")
    expect(tab.get_by_label("Flag").get_by_role("option", name="Odd chips")).to_have_count(1)

    new_device.expect_failures("net::")
    new_device.context.route("**/openapi.json", lambda route: route.abort())
    tab = new_device.at_table("supervisor")
    press(tab, "Chips and cash")
    expect(dialog(tab).get_by_label("Type").get_by_role("option").last).to_have_text("Promo chips")


def test_a_device_that_never_got_the_document_records_hands_and_buy_ins(device, casino):
    device.expect_failures("net::")
    device.new_tab().route("**/openapi.json", lambda route: route.abort())
    tab = device.at_table()
    stake(tab, 1, "Player", "10")
    deal(tab, BANKER_7_OVER_6)
    press(tab, "Buy-in")
    dialog(tab).get_by_label("Amount").fill("200")
    press(dialog(tab), "Record")
    expect(dialog(tab)).to_have_count(0)
    expect_all_sent(tab)
    tab.unroute_all()
    assert hands(casino)[0]["win"] == "10.00"
    assert part(casino.journal()[-1], "type", "amount") == ("buy_in", "200.00")


def test_an_entry_offers_only_what_the_server_lets_this_role_do(device, casino):
    casino.record("shifts", "supervisor", opener="10000")
    casino.hand(BANKER_WINS, wager("player", "10"))
    casino.record("shifts/1/close", "supervisor", closer="10010")
    casino.record("shifts/1/count", "finance", cash="0")
    offered = {
        "supervisor": {
            "Hand 1": ["Reassign", "Correct", "Void"],
            "Closer": ["Correct", "Void"],
            "Count": [],
            "Opening": [],
        },
        "finance": {"Hand 1": [], "Count": ["Correct"]},
    }
    for role, entries in offered.items():
        casino.key(f"another {role}", [role])
        tab = device.open(f"another {role}")
        for entry, buttons in entries.items():
            open_entry(tab, "BAC-1", entry)
            expect(actions(tab)).to_have_text(buttons)
            tab.keyboard.press("Escape")


def test_a_kind_with_no_form_of_its_own_is_corrected_through_one_drawn_from_its_request(device, casino):
    casino.add_table("CF-1", "chemin_de_fer", "EUR")
    casino.record("bank", table="CF-1", action="open", patron="Ada", seat=1, amount="1000")
    tab = device.open("supervisor")
    open_entry(tab, "CF-1", "Bank: open")
    press(dialog(tab), "Correct")
    dialog(tab).get_by_label("Why it is corrected").fill("Miscounted")
    dialog(tab).get_by_label("Amount").fill("1,200")
    press(dialog(tab), "Book the correction")
    expect(region(tab, "Journal")).to_contain_text("Correction")
    assert part(casino.journal("CF-1")[-1], "action", "patron", "seat", "amount") == ("open", "Ada", 1, "1200.00")


def test_a_kind_that_the_console_has_never_heard_of_has_a_line_a_detail_and_a_form(new_device, casino):
    def with_tips(document):
        fields = {"toke": MONEY, "pool": {"type": "string", "enum": ["day_crew", "night_crew"]}}
        document["components"]["schemas"]["TipRequest"] = {"properties": fields, "required": list(fields)}
        document["x-kinds"]["dealer_tip"] = document["x-kinds"]["hand"] | {"route": "tips", "request": "TipRequest"}

    def as_tip(entry):
        entry.update(kind="dealer_tip", toke="1250.00", pool="night_crew")

    tab = new_device.new_tab()
    serve_changed(tab, "**/openapi.json", with_tips)
    serve_changed(tab, "**/entries?*", lambda page: as_tip(page["items"][0]))
    serve_changed(tab, "**/entries/1", as_tip)
    tab = new_device.open("supervisor")
    open_entry(tab, "BAC-1", "Dealer tip")
    expect(region(tab, "Journal").get_by_role("cell").last).to_have_text("1,250.00")
    expect(dialog(tab).locator(".facts")).to_contain_text("TokeUSD 1,250.00PoolNight crew")
    press(dialog(tab), "Correct")
    expect(dialog(tab).get_by_label("Toke")).to_have_value("1250.00")
    expect(dialog(tab).get_by_label("Pool")).to_have_value("night_crew")
