"""An auditor's searches, samples and evidence, and what verification has found."""

import csv
import io
import re

from playwright.sync_api import expect

from service.audit.database import nightly
from service.seals.signing import trusted_keys
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, wager
from tests.console.accessibility import expect_accessible
from tests.console.device import dialog, press, region
from tests.console.filling import fill, turn_to


def downloaded(tab, button):
    with tab.expect_download() as saved:
        press(tab, button)
    return saved.value.path().read_bytes()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_verification_vouches_only_for_what_it_has_read_and_shows_a_real_fault(device, casino, owner, signing_key_file):
    def verify():
        nightly.verify_new(casino.database, trusted_keys(signing_key_file), "BAC-1")

    verify()
    for _ in range(3):
        hand = casino.hand(PLAYER_WINS, wager("banker", "300"))
    tab = device.open("auditor")
    expect(region(tab, "Verification")).to_contain_text("3 of 4 entries not yet verified")
    expect(region(tab, "Verification")).not_to_contain_text("No faults")

    owner.execute("UPDATE wagers SET patron = 'P9' WHERE seq = %s", [hand["seq"]])
    owner.execute("UPDATE verifications SET verified_at = verified_at - interval '1 day'")
    verify()
    tab.reload()
    expect(region(tab, "Verification")).to_contain_text("1 fault")
    expect_accessible(tab)
    press(region(tab, "Verification"), f"Entry {hand['seq']}")
    expect(dialog(tab)).to_contain_text("Hand 3")


def test_todays_voids_are_listed_with_their_amounts_and_downloaded(device, casino):
    old = casino.hand(PLAYER_WINS, wager("banker", "300"), at=at())
    casino.record(f"entries/{old['seq']}/void", "supervisor", reason="x" * 1000)
    tab = device.open("auditor")
    tab.get_by_role("link", name="Today's voids").click()
    row = region(tab, "Entries").locator("tbody tr")
    expect(row).to_contain_text(["Void of entry 2"])
    expect(row).to_contain_text("300.00")
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect_accessible(tab)
    assert [each["kind"] for each in rows_of(downloaded(tab, "Download CSV"))] == ["void"]


def test_a_search_shows_the_sum_at_issue_and_a_patrons_own_money_and_survives_going_back(device, casino):
    mispaid = wager("banker", "500", paid="505")
    casino.hand(BANKER_WINS, wager("player", "10", "P0"), mispaid)
    casino.record("rules", "supervisor", rules={"max_bet": "9000"})
    tab = device.open("auditor", "audit?view=exceptions&flag=mispay")
    expect(region(tab, "Exceptions").locator("td.numeric")).to_have_text(["5.00"])
    turn_to(tab, "Hands")
    fill(region(tab, "Hands"), Patron="P0")
    press(tab, "Search")
    expect(region(tab, "Hands").locator("td.numeric")).to_have_text(["1", "10.00", "(10.00)"])
    turn_to(tab, "Journal")
    region(tab, "Journal").get_by_text("Maximum bet to 9,000").click()
    expect(dialog(tab).get_by_role("row", name="Maximum bet")).to_contain_text("9,000")
    tab.go_back()
    expect(tab.get_by_label("Patron", exact=True)).to_have_value("P0")


def test_a_sample_is_the_apis_and_the_evidence_downloads(device, casino):
    for minute in range(10, 18):
        casino.hand(PLAYER_WINS, wager("banker", "300"), at=at(f"21:{minute}"))
    casino.close_days(NIGHT)
    tab = device.open("auditor", "audit?view=sample")
    fill(region(tab, "Sample"), Seed="q3", Size="3", **{"From booked day": NIGHT, "To booked day": NIGHT})
    press(tab, "Draw")
    picked = casino.get("/v1/properties/lv/sample", from_=NIGHT, to=NIGHT, seed="q3", size=3)["items"]
    expect(region(tab, "Sample").locator("td.numeric")).to_have_text([str(each["seq"]) for each in picked])
    assert len(rows_of(downloaded(tab, "Download CSV"))) == 3
    turn_to(tab, "Evidence")
    assert downloaded(tab, "Download the evidence")
    expect(region(tab, "Evidence")).to_contain_text("is downloaded")


def test_a_search_that_finds_nothing_says_so(device, casino):
    tab = device.open("auditor")
    for search in ("entries&kind=void", "entries&figure=win", "hands&patron=P9", "exceptions"):
        tab.goto(f"/#/audit?view={search}")
        expect(region(tab, search.split("&")[0].title())).to_contain_text("Nothing matches")


def test_a_search_comes_in_pages_and_follows_a_void(device, casino):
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
    tab.get_by_label("Patron", exact=True).fill("张伟")
    press(tab, "Search")
    expect(region(tab, "Hands")).to_contain_text("1 entry,")
    region(tab, "Hands").get_by_role("cell").get_by_text("Voided").click()
    expect(dialog(tab)).to_contain_text(re.compile(r"Voided by entry 3 \(supervisor, .*\): A mistake"))
    press(dialog(tab), "entry 3")
    expect(dialog(tab)).to_contain_text("This reverses entry 2")
    tab.keyboard.press("Escape")

    tab.get_by_role("link", name="Journal").click()
    press(region(tab, "Journal"), "Show more")
    expect(region(tab, "Journal")).to_contain_text("53 entries")
    expect(tab.get_by_role("button", name="Show more")).to_have_count(0)
