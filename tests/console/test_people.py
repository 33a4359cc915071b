"""Signing in by name, the first administrator's link, and the players' board."""

from playwright.sync_api import expect

from service.access.welcome import new_welcome_token
from tests.casino import BANKER_WINS, PASSWORD, PLAYER_WINS, TIE, wager
from tests.console.accessibility import expect_accessible
from tests.console.device import BANKER_7_OVER_6, deal, dialog, expect_all_sent, hands, press, region

_TOKEN = "JSON.parse(sessionStorage.getItem('pitbook.session')).secret"


def sign_in(tab, name, password=PASSWORD):
    tab.get_by_label("Name").fill(name)
    tab.get_by_label("Password").fill(password)
    tab.keyboard.press("Enter")


def signed_in(device, name, page=""):
    tab = device.new_tab()
    tab.goto(f"/#/{page}")
    sign_in(tab, name)
    expect(tab.locator(".who")).to_contain_text(name)
    return tab


def status_with(casino, token):
    return casino.send("GET", "/v1/me", None, headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_dealer_signs_in_deals_in_their_own_name_and_is_warned_of_signing_out_with_entries_unsent(device, casino):
    casino.add_person("d17", "terminal")
    tab = device.new_tab()
    tab.goto("/")
    device.expect_failures(401)
    sign_in(tab, "d17", "not the password")
    expect(tab.get_by_role("alert")).to_contain_text("The name or the password is wrong")
    expect_accessible(tab)
    sign_in(tab, "D17")
    expect(tab.get_by_role("heading", name="BAC-1")).to_be_visible()

    device.go_offline(tab)
    deal(tab, BANKER_7_OVER_6)
    press(tab, "Sign out")
    expect(dialog(tab)).to_contain_text("1 entry not yet sent")
    press(dialog(tab), "Cancel")
    device.come_back()
    expect_all_sent(tab)
    assert [hand["actor"] for hand in hands(casino)] == ["d17"]

    token = tab.evaluate(_TOKEN)
    assert status_with(casino, token) == 200
    with tab.expect_response("**/sessions/current"):
        press(tab, "Sign out")
    expect(tab.get_by_label("Name")).to_be_focused()
    assert status_with(casino, token) == 401


def test_a_person_changes_their_password_and_is_told_when_they_are_disabled(device, casino):
    casino.add_person("a1", "auditor")
    tab = signed_in(device, "a1")
    press(tab, "Password")
    tab.get_by_label("Present password").fill(PASSWORD)
    tab.get_by_label("New password").fill(" spaces count too ")
    tab.get_by_label("The same again").fill("spaces count too")
    press(dialog(tab), "Change password")
    expect(dialog(tab)).to_contain_text("The two passwords differ")
    tab.get_by_label("The same again").fill(" spaces count too ")
    press(dialog(tab), "Change password")
    expect(tab.get_by_text("Your password is changed")).to_be_visible()
    sign_in(tab, "a1", " spaces count too ")
    expect(tab.get_by_role("heading", name="Audit", exact=True)).to_be_visible()

    device.expect_failures(401)
    casino.patch("/v1/people/a1", disabled=True)
    tab.reload()
    expect(tab.get_by_text("This session has ended")).to_be_visible()


def test_a_page_that_refreshes_itself_signs_out_when_idle_and_a_table_does_not(new_device, casino):
    casino.add_person("s1", "supervisor")
    new_device.context.clock.install()
    tab = signed_in(new_device, "s1", "table?id=BAC-1")
    expect(tab.get_by_role("heading", name="BAC-1")).to_be_visible()
    tab.clock.fast_forward("31:00")
    tab.get_by_role("link", name="Pit", exact=True).click()
    expect(tab.get_by_role("heading", name="Pit", exact=True)).to_be_visible()
    tab.clock.fast_forward("29:00")
    expect(tab.locator(".who")).to_be_visible()
    new_device.expect_failures(401, "net::")
    tab.clock.fast_forward("02:00")
    expect(tab.get_by_text("signed out after 30 idle minutes")).to_be_visible()


def test_the_welcome_link_makes_the_first_administrator_and_leaves_the_address(device, casino):
    assert casino.send("DELETE", "/v1/keys/admin", "admin").status_code == 200
    token = new_welcome_token(casino.database)
    tab = device.new_tab()
    tab.goto(f"/#welcome={token}")
    device.expect_failures(422)
    for password, shown in [("too short", "12 to 256 characters"), (PASSWORD, "admin-1admin")]:
        tab.get_by_label("Name").fill("admin-1")
        tab.get_by_label("New password").fill(password)
        tab.get_by_label("The same again").fill(password)
        assert token not in tab.url
        expect_accessible(tab)
        press(tab, "Create and sign in")
        expect(tab.locator(".complaint, .who")).to_contain_text(shown)


def test_the_board_follows_the_shoe_and_says_when_it_cannot(device, casino):
    side_bets = {"player_pair": {"max": "500"}}
    casino.add_table("BAC-2", min_bet="25", max_bet="10000", commission={"rate": "0.04"}, side_bets=side_bets)
    for cards in (BANKER_WINS, BANKER_WINS, TIE):
        casino.hand(cards, wager("banker", "765", "Hidden"), table="BAC-2")
    tab = device.open("display")
    tab.get_by_role("link", name="BAC-2").click()
    limits = region(tab, "Limits")
    expect(limits.locator("dl")).to_have_text("Minimum25Maximum10,000")
    expect(limits.get_by_role("listitem")).to_have_text(
        ["Commission 4% on Banker", "Tie 8:1", "Player pair 11:1 · Up to 500"]
    )
    expect(tab.locator(".wins")).to_have_text("Banker2Player0Tie1")
    expect_accessible(tab)

    casino.hand(PLAYER_WINS, table="BAC-2")
    expect(tab.locator(".bead_plate text")).to_have_text(["B", "B", "T", "P"])
    device.go_offline(tab)
    expect(tab.get_by_role("alert")).to_contain_text("Not up to date")
