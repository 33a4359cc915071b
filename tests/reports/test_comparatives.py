from decimal import Decimal

import pytest

from service.books.calendar import Period
from service.refusals import Invalid
from service.reports.finance.comparatives import ComparativeBasis
from service.reports.finance.loading import NewComparative, load_comparatives, refused_comparatives
from tests.casino import part
from tests.reports.test_quarters import by_basis, house_wins

PATH = "/v1/properties/lv/comparatives"


def load(casino, basis, month, status=201, currency="USD", **figures):
    body = {"basis": basis, "month": month, "currency": currency, "figures": figures}
    return casino.post(PATH, body, "finance", status)


@pytest.fixture
def quarter(casino):
    """The books begin with 2026-Q3, which wins 3,000."""
    house_wins(casino, 3000, "2026-07-01")
    casino.close_days("2026-09-30")
    return casino


def test_a_budget_is_a_row_of_the_comparison_and_what_a_month_leaves_out_is_unknown(quarter):
    assert "budget" not in by_basis(quarter.report("2026-Q3"), "comparison")
    load(quarter, "budget", "2026-07", win="900", net_revenue="850", drop="5000")
    load(quarter, "budget", "2026-08", win="700", net_revenue="650")
    names = ("coverage", "days_loaded", "win", "net_revenue", "drop", "hold")
    budget = by_basis(quarter.report("2026-Q3"), "comparison")["budget"]
    assert part(budget, *names) == ("partial", 62, "1600.00", "1500.00", None, None)

    load(quarter, "budget", "2026-09", win="800", net_revenue="500")
    report = quarter.report("2026-Q3")
    assert part(by_basis(report, "comparison")["budget"], *names) == ("full", 92, "2400.00", "2000.00", None, None)
    changes = by_basis(report, "changes")["budget"]
    assert part(changes, "win_change", "net_revenue_change", "net_revenue_growth") == ("600.00", "1000.00", 0.5)
    assert "budget" not in by_basis(report, "bridge")
    assert report["totals"][0]["win"] == "3000.00"


def test_a_month_is_set_against_its_budget_and_the_month_before_only_on_request(quarter):
    load(quarter, "budget", "2026-08", win="500")
    assert "comparison" not in quarter.report("2026-08")
    changes = by_basis(quarter.report("2026-08", compared=True), "changes")
    assert [changes[basis]["win_change"] for basis in ("previous_month", "budget")] == ["-3000.00", "-500.00"]
    for form in ("pdf", "xlsx"):
        assert quarter.report("2026-08", compared=True, format=form).data


def test_loaded_actuals_stand_for_earlier_periods_but_never_for_a_periods_own_figures(quarter):
    for month in ("2025-07", "2025-08", "2025-09", "2026-06"):
        load(quarter, "actual", month, handle="2000", win="100", theoretical_win="20")
    report = quarter.report("2026-Q3")
    compared, names = by_basis(report, "comparison"), ("coverage", "days_loaded", "win", "win_rate", "table_days")
    assert part(compared["year_earlier"], *names) == ("loaded", 92, "300.00", 0.05, None)
    assert part(compared["previous_quarter"], *names) == ("loaded", 30, "100.00", 0.05, None)
    # Half the handle at an edge of 1%, and a theoretical win of 3,000 x 1.0579% = 31.74.
    assert part(by_basis(report, "bridge")["year_earlier"], "volume", "mix", "luck") == ("-30.00", "1.74", "2728.26")
    assert "against a win of USD 300.00 in 2025-Q3" in report["disclosure"][0]["text"]
    assert by_basis(quarter.report("2026"), "comparison")["current"]["win"] == "3000.00"


def test_books_that_arrive_later_take_a_loaded_months_place(quarter):
    load(quarter, "actual", "2026-06", win="100")
    house_wins(quarter, 250, "2026-06-30")
    quarter.close_days("2026-09-30")
    earlier = by_basis(quarter.report("2026-Q3"), "comparison")["previous_quarter"]
    assert part(earlier, "coverage", "win") == ("partial", "250.00")


def test_a_second_entry_replaces_the_first_and_both_are_kept(casino):
    load(casino, "budget", "2026-07", win="900", drop="5000")
    load(casino, "budget", "2026-07", win="950")
    (standing,) = casino.every(PATH)
    assert part(standing, "month", "figures", "set_by") == ("2026-07", {"win": "950.00"}, "finance")
    assert [each["replaced"] for each in casino.every(PATH, history=True)] == [True, False]


def test_bad_comparatives_name_their_cause_and_write_nothing(quarter):
    assert load(quarter, "actual", "2026-07", 409, win="1")["code"] == "month_in_books"
    assert load(quarter, "budget", "2026-07", 422)["code"] == "no_figures"
    assert load(quarter, "budget", "2026-07", 422, win="0.001")["code"] == "amount_precision"
    assert load(quarter, "budget", "2026-07", 422, drop="-1")["code"] == "negative_volume"
    assert load(quarter, "budget", "2026-07", 422, "DOLLARS", win="1")["code"] == "unknown_currency"
    assert load(quarter, "budget", "2026-07", 422, profit="1")["errors"][0]["pointer"] == "/figures/profit"
    quarter.lock("2026-07")
    assert load(quarter, "budget", "2026-07", 409, win="1")["code"] == "period_locked"
    assert load(quarter, "actual", "2025-07", 409, win="1")["code"] == "period_locked"
    assert quarter.every(PATH, history=True) == []


def test_several_are_loaded_all_or_none_and_each_bad_one_is_named(casino):
    def row(month, **figures):
        amounts = {name: Decimal(amount) for name, amount in figures.items()}
        return NewComparative(basis=ComparativeBasis.BUDGET, month=Period.month(month), currency="USD", figures=amounts)

    rows = [row("2026-07", win=1), row("2026-08", profit=2), row("2026-07", win=3), row("2026-09", win=4)]
    refused = refused_comparatives(casino.database, "lv", rows)
    assert {index: each.code for index, each in refused.items()} == {1: "unknown_figure", 2: "duplicate_month"}
    with pytest.raises(Invalid, match="profit"):
        load_comparatives(casino.database, "lv", rows, "finance")
    assert casino.every(PATH) == []
    load_comparatives(casino.database, "lv", [rows[0], rows[3]], "finance")
    assert [each["month"] for each in casino.every(PATH)] == ["2026-07", "2026-09"]
