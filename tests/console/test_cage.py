"""A cage's entries among the exceptions and in its journal."""

import pytest
from playwright.sync_api import expect

from service.floor.cages import catch_up
from tests.casino import CAGE_ID, at, part
from tests.console.device import dialog, press, region


@pytest.fixture(autouse=True)
def cage(casino):
    casino.add_cage()


def test_a_marker_past_the_limit_opens_at_the_casinos_time_and_leads_to_its_table(device, casino):
    for movement in ("marker", "marker_transfer"):
        casino.record("movements", "supervisor", type=movement, patron="M1", amount=900, at=at("21:00"))
    catch_up(casino.database, CAGE_ID)
    tab = device.open("auditor", "audit?view=exceptions&flag=over_credit_limit")
    row = region(tab, "Exceptions").get_by_role("row").last
    expect(row).to_contain_text(f"21:00{CAGE_ID}Marker from a tableM1")
    expect(row).to_contain_text("900.00")
    row.click()
    press(dialog(tab), "entry 3")
    expect(dialog(tab)).to_contain_text("Marker sent to the cage")


@pytest.mark.parametrize(
    ("what", "field", "typed", "names", "corrected"),
    [
        ("Deposit", "Amount", "90", ("type", "tender", "amount"), ("deposit", "bank", "90.00")),
        ("Trip", "Patrons", '["P2"]', ("id", "patrons"), ("T1", ["P2"])),
    ],
)
def test_finance_corrects_an_entry_from_a_cages_journal(device, casino, what, field, typed, names, corrected):
    casino.move_at_cage("deposit", 100, "bank")
    casino.at_cage("trips", id="T1", patrons=["P1"], terms={"rebate": [{"from": 5, "rate": "0.1"}]})
    casino.key("controller", ["finance"], ["BAC-1", CAGE_ID])
    tab = device.open("controller", f"audit?view=journal&table={CAGE_ID}")
    region(tab, "Journal").get_by_role("row").filter(has_text=what).click()
    press(dialog(tab), "Correct")
    dialog(tab).get_by_label("Why it is corrected").fill("A slip")
    dialog(tab).get_by_label(field).fill(typed)
    press(dialog(tab), "Book the correction")
    expect(region(tab, "Journal")).to_contain_text("Void of entry")
    assert part(casino.journal(CAGE_ID)[-1], *names) == corrected
