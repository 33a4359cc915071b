"""The pit's dealers, ratings and shifts, and a floor that stays open while things change."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager
from tests.console.accessibility import expect_accessible
from tests.console.device import dialog, press, region
from tests.console.filling import cells, expect_shares, save, tile


def refresh(tab):
    tab.evaluate("dispatchEvent(new Event('online'))")


def test_the_floor_says_when_it_is_out_of_date_and_recovers_with_the_server(device, casino, network):
    casino.hand(PLAYER_WINS, wager("banker", "300"))
    tab = device.open("supervisor")
    expect(tile(tab, "Win")).to_contain_text("USD 300.00")
    expect_accessible(tab)
    tile(tab, "Theoretical").click()
    expect_accessible(tab)
    expect_shares(tab, "USD 3.17", "3.17")
    device.expect_failures("net::")
    network.down = True
    refresh(tab)
    expect(tab.get_by_text("Not up to date")).to_be_visible()
    casino.hand(PLAYER_WINS, wager("banker", "20"))
    network.down = False
    press(tab, "Try again")
    expect(tab.get_by_text("Not up to date")).to_be_hidden()
    tile(tab, "Win").click()
    expect(tab.get_by_role("group", name="Totals")).to_contain_text("USD 320.00")


def test_today_moves_on_while_a_page_is_open(device, casino):
    today = date.fromisoformat(casino.get("/v1/tables/BAC-1")["gaming_day"])
    tab = device.open("auditor", "pit?view=dealers")
    expect(region(tab, "Dealers")).to_contain_text(f"{today.day} {today:%b %Y}")
    # The console takes the time from the server's answers.
    tomorrow = today + timedelta(days=1)
    evening = f"{tomorrow:%a, %d %b %Y} 23:00:00 GMT"

    def a_day_later(route):
        answer = route.fetch()
        route.fulfill(response=answer, headers=answer.headers | {"date": evening})

    tab.route("**/v1/**", a_day_later)
    with tab.expect_response("**/v1/dealers*"):
        refresh(tab)
    refresh(tab)
    expect(region(tab, "Dealers")).to_contain_text(f"{tomorrow.day} {tomorrow:%b %Y}")
    tab.unroute_all(behavior="wait")


def test_a_dealers_win_leads_to_their_hands_and_a_patron_has_a_rating(device, casino):
    casino.hand(PLAYER_WINS, wager("banker", "300"), dealer="D17", at=at("21:00"))
    casino.hand(BANKER_WINS, wager("player", "50"), dealer="D17", at=at("21:01"))
    casino.hand(BANKER_WINS, wager("player", "7", "P2"), dealer="D18", at=at("21:02"))
    tab = device.open("supervisor", f"pit?view=dealers&to={NIGHT}")
    expect(cells(region(tab, "Dealers"), 6)).to_have_text(["350.00", "7.00"])
    expect_accessible(tab)
    cells(region(tab, "Dealers"), 6).get_by_role("link").first.click()
    expect(region(tab, "Entries").locator("td.numeric")).to_have_text(["50.00", "300.00"])
    tab.goto(f"/#/pit?view=ratings&patron=P1&from={NIGHT}&to={NIGHT}")
    expect(tab.locator(".rating")).to_contain_text("175.00")
    expect_accessible(tab)


def test_a_shift_is_closed_and_its_opener_is_corrected_by_another_supervisor(device, casino):
    casino.key("boss", ["supervisor"])
    casino.record("shifts", "boss", at=at("20:00"), opener="1000")
    tab = device.open("supervisor", "pit?view=shifts")
    press(region(tab, "Shifts"), "BAC-1 · Shift 1")
    press(dialog(tab), "Correct")
    dialog(tab).get_by_label("Chips").first.fill("10,000")
    save(tab, "Book the correction", **{"Why it is corrected": "A zero was left out"})
    expect(region(tab, "Shifts")).to_contain_text("USD 10,000.00")
    press(region(tab, "Shifts"), "BAC-1 · Shift 1")
    expect(dialog(tab)).to_contain_text("You recorded this, so someone else must correct it.")
    press(dialog(tab), "Close the shift")
    dialog(tab).get_by_label("Chips").first.fill("10000")
    save(tab, "Close the shift")
    expect(region(tab, "Shifts")).to_contain_text("Closed")
    expect(dialog(tab)).to_have_count(0)
    assert part(casino.get("/v1/tables/BAC-1/shifts/1"), "status", "opener") == ("closed", "10000.00")
