from datetime import date

import pytest

from service.reports.days.closing import build_day
from tests.casino import part
from tests.reports.test_forms import pdf_text, workbook
from tests.reports.test_quarters import house_wins


@pytest.fixture
def fiscal(api):
    """Its year ends in June, and its play begins in the May before."""
    api.add_property(fiscal_year_starts=7)
    api.add_table("BAC-1")
    for amount, day in ((700, "2026-05-31"), (-200, "2026-06-30"), (9000, "2026-07-01")):
        house_wins(api, amount, day)
    api.close_days("2026-07-01")
    return api


def test_a_fiscal_year_is_the_sum_of_its_quarters_and_of_its_months(fiscal):
    house_wins(fiscal, 40, "2025-07-01")
    build_day(fiscal.database, "lv", date(2025, 7, 1))
    report = fiscal.report("2026")
    assert part(report, "first_day", "last_day", "pending") == ("2025-07-01", "2026-06-30", ["missing_days"])
    assert report["totals"][0]["win"] == "540.00"
    assert [part(row, "quarter", "win") for row in report["quarters"]] == [
        ("2026-Q1", "40.00"),
        ("2026-Q2", "0.00"),
        ("2026-Q3", "0.00"),
        ("2026-Q4", "500.00"),
    ]
    assert [row["win"] for row in report["months"]] == ["40.00", *["0.00"] * 9, "700.00", "-200.00"]


def test_a_year_is_locked_once_it_has_ended_and_comes_in_every_format(fiscal):
    assert fiscal.lock("2199", 409)["code"] == "period_not_ended"
    fiscal.lock("2026-Q4")
    assert part(fiscal.lock("2026"), "period", "through") == ("2026", "2026-06-30")
    assert fiscal.lock("2026", 409)["code"] == "already_locked"
    report = fiscal.report("2026")
    assert part(report, "status", "final") == ("locked", True)
    assert report["seal"]["signature"]
    assert "2026-Q4,USD,2," in fiscal.report("2026", format="csv", section="quarters").text
    assert workbook(fiscal.report("2026", format="xlsx").data)["Quarters"]["A5"].value == "2026-Q4"
    assert "Annual win/loss, 2026" in pdf_text(fiscal.report("2026", format="pdf").data)


@pytest.mark.parametrize("year", ["26", "2026-Q1", "0001", "٢٠٢٦"])
def test_what_is_no_year_is_refused(casino, year):
    assert casino.get(f"/v1/properties/lv/reports/annual/{year}", status=422)["code"] == "bad_period"
