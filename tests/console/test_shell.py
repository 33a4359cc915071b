import re
from datetime import date, time

from playwright.sync_api import expect

from service.books.calendar import Calendar
from tests.console.device import press


def test_each_role_sees_its_own_pages_and_a_link_leaves_no_key_behind(device, casino):
    allowed = {
        "terminal": ["Table"],
        "supervisor": ["Table", "Pit", "Audit"],
        "finance": ["Pit", "Cage", "Finance", "Audit"],
        "auditor": ["Pit", "Cage", "Finance", "Audit"],
        "admin": ["Set-up"],
        "cage": ["Cage"],
    }
    tab = device.new_tab()
    for role, pages in allowed.items():
        tab.goto(f"/#key={casino.key(role)}")
        expect(tab.locator(".who")).to_contain_text(role)
        expect(tab.get_by_role("navigation", name="Pages").get_by_role("link")).to_have_text(pages)
        expect(tab.get_by_text("Loading")).to_have_count(0)
        assert casino.key(role) not in tab.url


def test_a_link_with_a_key_may_name_a_page(device, casino):
    tab = device.new_tab()
    tab.goto(f"/#key={casino.key('finance')}/finance?period=2026-Q2")
    expect(tab.get_by_role("heading", name="Q2 2026")).to_be_visible()
    assert casino.key("finance") not in tab.url


def test_a_key_outlives_its_tab_only_if_asked_and_signing_out_forgets_it_everywhere(device, casino):
    device.open("terminal")
    tab = device.new_tab()
    tab.goto("/")
    device.expect_failures(401)
    press(tab, "Use a key instead")
    tab.get_by_label("API key").fill("pb_wrong")
    press(tab, "Sign in")
    expect(tab.get_by_label("API key")).to_have_accessible_description(re.compile("unknown or revoked"))
    tab.get_by_label("API key").fill(casino.key("terminal"))
    tab.get_by_label("Stay signed in").check()
    press(tab, "Sign in")
    expect(tab.get_by_role("heading", name="BAC-1")).to_be_visible()

    other = device.new_tab()
    other.goto("/")
    press(other, "Sign out")
    expect(tab.get_by_label("API key")).to_be_visible()
    assert casino.key("terminal") not in tab.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_page_that_cannot_load_says_so_and_tries_again(device):
    tab = device.open("auditor")
    device.go_offline(tab)
    tab.get_by_role("link", name="Pit", exact=True).click()
    expect(tab.get_by_role("alert")).to_contain_text("Pitbook cannot be reached")
    device.come_back()
    press(tab, "Try again")
    expect(tab.get_by_role("heading", name="BAC-1")).to_be_visible()


def test_amounts_are_exact_beyond_a_floats_reach_and_quarters_are_named_as_the_api_names_them(device):
    tab = device.open("admin")

    def call(module, name, *cases):
        script = (
            "async ([module, name, cases]) => { const m = await import(module); return cases.map(c => m[name](...c)) }"
        )
        return tab.evaluate(script, [f"/console/{module}.js", name, list(cases)])

    assert call("words/money", "accounting", ["-90071992547409931.01"], ["0.05"], ["1000"]) == [
        "(90,071,992,547,409,931.01)",
        "0.05",
        "1,000",
    ]
    assert call("words/money", "difference", ["0.30", "0.10"], ["-0.05", "0.01"], ["5", "12"]) == [
        "0.20",
        "-0.06",
        "-7",
    ]
    assert call("words/money", "readAmount", ["19.99", 2], [".5", 2], ["1,250.", 2], ["7.000", 0], ["1.05", 3]) == [
        "19.99",
        "0.50",
        "1250.00",
        "7",
        "1.050",
    ]
    cases = [(date(2026, month, 15), starts) for month in range(1, 13) for starts in range(1, 13)]
    asked = [["quarter", day.isoformat(), {"fiscal_year_starts": starts}] for day, starts in cases]
    assert call("finance/periods", "periodOf", *asked) == [
        Calendar("UTC", time(6), starts).quarter_of(day).name for day, starts in cases
    ]
