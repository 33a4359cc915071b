"""Revenue, and why the win moved, on the finance page."""

import pytest
from playwright.sync_api import expect

from tests.console.device import region
from tests.reports.test_comparatives import load
from tests.reports.test_quarters import house_wins


def test_a_quarter_shows_its_tax_and_draws_its_bridge_to_scale(device, casino):
    tax = {"id": "state", "currency": "USD", "from": "2026-09", "brackets": [{"rate": "0.1"}]}
    casino.post("/v1/properties/lv/taxes", tax, "finance")
    load(casino, "actual", "2026-06", handle="6000", win="6000", theoretical_win="3000")
    house_wins(casino, 3000, "2026-09-30")
    casino.close_days("2026-09-30")
    tab = device.open("finance", "finance?period=2026-Q3")
    expect(region(tab, "Revenue")).to_contain_text("10% of 3,000.00 = 300.00")
    expect(region(tab, "Revenue").get_by_role("row", name="Contribution")).to_contain_text("2,700.00")

    # Half the handle at the earlier edge of 50%, and a theoretical win of 3,000 x 1.0579% = 31.74.
    spoken = "Q2 2026 6,000.00, Volume (1,500.00), Mix (1,468.26), Luck (31.74), Q3 2026 3,000.00"
    drawing = region(tab, "Why the win moved").get_by_role("img", name=spoken)
    expect(drawing).to_be_visible()
    expect(region(tab, "Why the win moved")).to_contain_text("From part of Q2 2026: (3,000.00)")
    earlier, volume, *_, now = (bar.bounding_box() for bar in drawing.locator("rect").all())
    assert (volume["y"], volume["height"]) == pytest.approx((earlier["y"], earlier["height"] / 4), abs=0.1)
    assert now["height"] == pytest.approx(earlier["height"] / 2, abs=0.1)
