"""The first page of a quarter's, a year's or a group's PDF can be read alone."""

import io
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.casino import PLAYER_WINS, at, wager
from tests.reports.test_comparatives import load
from tests.reports.test_quarters import house_wins


def first_page(content):
    return " ".join(PdfReader(io.BytesIO(content)).pages[0].extract_text().split())


@pytest.fixture
def quarter(casino):
    """It wins 3,000 in cash and 1,000 in rolling chips, and is taxed at 10%."""
    tax = {"id": "州", "currency": "USD", "from": "2026-07", "brackets": [{"rate": "0.1"}]}
    casino.post("/v1/properties/lv/taxes", tax, "finance")
    for month in ("07", "08", "09"):
        load(casino, "actual", f"2025-{month}", handle="1000", win="700", theoretical_win="10", net_revenue="700")
    for month in ("07", "08"):
        load(casino, "budget", f"2026-{month}", net_revenue="2500")
    house_wins(casino, 3000, "2026-07-01")
    casino.hand(PLAYER_WINS, wager("banker", 1000, "张伟", stake_type="rolling"), at=at())
    casino.close_days("2026-09-30")
    return casino


def test_the_first_page_has_revenue_against_budget_and_last_year_both_kinds_of_play_and_the_bridge(quarter):
    load(quarter, "budget", "2026-09", net_revenue="0")
    quarter.post("/v1/groups", {"id": "corp", "currency": "USD", "properties": ["lv"]}, "admin")
    for owner in ("properties/lv", "groups/corp"):
        page = first_page(quarter.get(f"/v1/{owner}/reports/quarterly/2026-Q3", format="pdf").data)
        for expected in [
            "Final, unless",
            "Against budget -1,000.00 -20.0% on 5,000.00",
            "Net revenue 4,000.00 5,000.00 -1,000.00 -20.0% 2,100.00 +1,900.00 +90.5%",
            "Contribution 3,600.00",
            "Rolling volume 1,000.00",
            "Non-rolling hold",
            # A third more handle at the earlier edge of 1%, and a theoretical win of 4,000 x 1.0579% = 42.32.
            "2,100.00 2025-Q3 +10.00 Volume +2.32 Mix +1,887.68 Luck 4,000.00 2026-Q3",
        ]:
            assert expected in page, owner


def test_a_budget_or_a_year_that_is_not_whole_is_marked_where_it_is_compared(quarter):
    page = first_page(quarter.report("2026-Q3", format="pdf").data)
    assert "Against budget, incomplete" in page
    assert "Against last year +1,900.00" in page
    assert "Budget has figures for only 62 of its 92 days." in page
    year = first_page(quarter.report("2026", format="pdf").data)
    assert "NOT FINAL" in year
    assert "Against last year, incomplete" in year
    assert "Since part of 2025: +1,900.00" in year


def test_a_months_first_page_has_its_revenue_and_the_working_of_its_tax(quarter):
    page = first_page(quarter.report("2026-07", format="pdf").data)
    assert "Contribution 3,600.00" in page
    assert "10% of 4,000.00 = 400.00" in page


def test_a_locked_pack_has_the_same_bytes_from_another_process(quarter, environment, tmp_path):
    """The order of a set differs between processes, and a font bears the time at which it was cut down."""
    quarter.lock("2026-Q3")
    for form in ("pdf", "xlsx"):
        served, path = quarter.report("2026-Q3", format=form).data, tmp_path / f"pack.{form}"
        command = [sys.executable, "-m", "service.cli", "report", "quarterly", "lv", "2026-Q3", "--output", path]
        settings = {name: value for name, value in (os.environ | environment).items() if value is not None}
        subprocess.run(command, env=settings | {"PYTHONHASHSEED": "7", "TZ": "Asia/Macau"}, check=True)
        assert path.read_bytes() == served
