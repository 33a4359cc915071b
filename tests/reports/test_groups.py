import csv
import io
import json

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from service.cli.main import main
from tests.casino import part, report_path
from tests.reports.test_forms import pdf_text
from tests.reports.test_quarters import by_basis, house_wins

CORP = "/v1/groups/corp"


def add_group(casino, properties=("lv", "macau"), status=201, **more):
    body = {"id": "corp", "currency": "USD", "properties": list(properties), **more}
    return casino.post("/v1/groups", body, "admin", status)


def rate(casino, month, average, closing=None, status=201, currency="HKD"):
    body = {"month": month, "currency": currency, "average": average, "closing": closing or average}
    return casino.post(f"{CORP}/rates", body, "finance", status)


def report(casino, period, **query):
    return casino.get(f"{CORP}/{report_path(period)}", "finance", **query)


def lock(casino, period, status=201):
    return casino.post(f"{CORP}/{report_path(period)}/lock", None, "finance", status)


def two_properties(casino):
    """Macau wins HKD 1,000 on 30 June and 2,000.10 in July, taxed at 40%. Las Vegas wins USD 500 in July."""
    casino.add_property("macau")
    casino.patch("/v1/properties/macau", name="=Macau 澳門")
    casino.add_table("M-1", currency="HKD", property="macau")
    tax = {"id": "gaming", "currency": "HKD", "from": "2026-06", "brackets": [{"rate": "0.40"}]}
    casino.post("/v1/properties/macau/taxes", tax, "finance")
    house_wins(casino, 1000, "2026-06-30", table="M-1")
    house_wins(casino, 2000.10, "2026-07-30", table="M-1")
    house_wins(casino, 500, "2026-07-31")
    casino.close_days("2026-07-31")
    add_group(casino, name="Corp")
    return casino


@pytest.fixture
def corp(casino):
    return two_properties(casino)


def test_each_line_is_translated_and_rounded_and_the_subtotals_follow(corp):
    rate(corp, "2026-07", "0.1245")
    july = report(corp, "2026-07")
    # 2,000.10 x 0.1245 = 249.01245, and its tax of 800.04 gives 99.60498.
    names = ("gross_revenue", "gaming_tax", "contribution")
    assert [part(row, "property", *names) for row in july["properties"]] == [
        ("lv", "500.00", "0.00", "500.00"),
        ("macau", "249.01", "99.60", "149.41"),
    ]
    rate(corp, "2026-07", "0.1256")  # 251.21256 and 100.48502, where the rest alone would round to 150.73.
    july = report(corp, "2026-07")
    assert [part(row, "currency", *names) for row in july["revenue"]] == [("USD", "751.21", "100.49", "650.72")]
    assert part(july["totals"][0], "hands", "win") == (2, "751.21")
    assert part(july, "group", "group_name", "status", "final") == ("corp", "Corp", "open", True)
    assert [each["replaced"] for each in corp.every(f"{CORP}/rates", history=True)] == [True, False]


def test_a_month_with_figures_and_no_rate_is_refused_and_one_without_figures_needs_none(corp):
    refusal = report(corp, "2026", status=409)
    assert refusal["code"] == "rate_missing"
    assert "HKD in 2026-06, HKD in 2026-07" in refusal["detail"]
    rate(corp, "2026-07", "0.125")
    corp.close_days("2026-08-01")
    quarter = report(corp, "2026-Q3")
    assert [row["win"] for row in quarter["months"]] == ["750.01", "0.00", "0.00"]
    assert part(quarter, "final", "pending") == (False, ["missing_days"])

    assert quarter["missing_rates"] == [{"month": "2026-06", "currency": "HKD"}]
    assert by_basis(quarter, "bridge")["previous_quarter"]["change"] is None
    rate(corp, "2026-06", "0.13")
    bridge = by_basis(report(corp, "2026-Q3"), "bridge")["previous_quarter"]
    assert part(bridge, "coverage", "earlier_win", "change") == ("partial", "130.00", "620.01")


def test_budgets_and_loaded_years_are_translated_too(corp):
    def load(casino_id, basis, month, currency, **figures):
        body = {"basis": basis, "month": month, "currency": currency, "figures": figures}
        corp.post(f"/v1/properties/{casino_id}/comparatives", body, "finance")

    rate(corp, "2026-07", "0.125")
    rate(corp, "2025-07", "0.1")
    load("macau", "budget", "2026-07", "HKD", net_revenue="4000")
    load("macau", "actual", "2025-07", "HKD", net_revenue="3000")
    compared = by_basis(report(corp, "2026-07"), "comparison")
    assert part(compared["budget"], "coverage", "days_loaded", "days", "net_revenue") == ("partial", 31, 62, "500.00")
    assert part(compared["year_earlier"], "coverage", "net_revenue", "win") == ("loaded", "300.00", None)
    load("lv", "budget", "2026-07", "USD", net_revenue="100")
    assert part(by_basis(report(corp, "2026-07"), "comparison")["budget"], "coverage", "net_revenue") == (
        "full",
        "600.00",
    )


def test_a_bad_group_or_rate_names_its_cause_and_writes_nothing(casino):
    casino.add_property("macau")
    casino.add_property("sydney", fiscal_year_starts=7)
    refusal = add_group(casino, ["lv", "sydney"], 422)
    assert refusal["code"] == "fiscal_years_differ"
    assert "'lv' starts in month 1 and that of 'sydney' starts in month 7" in refusal["detail"]
    assert add_group(casino, ["lv", "lv"], 422)["code"] == "duplicate_property"
    assert add_group(casino, ["lv", "reno"], 404)["code"] == "unknown_property"
    assert add_group(casino, [], 422)["code"] == "invalid_request"
    assert add_group(casino, status=422, currency="usd!")["code"] == "unknown_currency"
    assert rate(casino, "2026-07", "0.128", status=404)["code"] == "unknown_group"
    assert casino.every("/v1/groups") == []

    assert add_group(casino) == casino.get(CORP)
    assert add_group(casino, status=409)["code"] == "group_exists"
    assert rate(casino, "2026-07", "0", "0.128", 422)["errors"][0]["pointer"] == "/average"
    assert rate(casino, "2026-07", "0.128", "-1", 422)["code"] == "bad_rate"
    assert rate(casino, "2026-07", "1", status=422, currency="USD")["code"] == "own_currency"
    assert rate(casino, "2026-13", "0.128", status=422)["code"] == "invalid_request"
    assert casino.every(f"{CORP}/rates", history=True) == []


def test_a_key_that_is_limited_to_some_tables_has_no_part_in_groups(casino):
    add_group(casino, ["lv"])
    casino.key("limited", ["admin", "finance"], ["BAC-1"])
    for method, path in [
        *(("GET", each) for each in ("", "/corp", "/corp/rates", "/corp/locks", "/corp/reports/annual/2026/file")),
        *(("POST", each) for each in ("", "/corp/rates", "/corp/reports/monthly/2026-07/lock")),
    ]:
        body = {} if path else {"id": "other", "currency": "USD", "properties": ["lv"]}
        assert casino.send(method, f"/v1/groups{path}", "limited", json=body).json["code"] == "table_not_allowed"


def test_a_cause_that_the_properties_share_is_told_once(corp):
    detail = report(corp, "2099-Q1", final="true", status=409)["detail"]
    assert detail.count("has not ended") == 1
    assert "lv, macau: Gaming day 2099-03-31 has not ended." in detail


def test_readiness_lists_at_once_all_that_would_refuse_the_lock(corp, environment):
    def blockers():
        answer = corp.get(f"{CORP}/reports/monthly/2026-07/readiness")
        assert (answer["group"], answer["ready"]) == ("corp", not answer["blockers"])
        return {each["code"]: each["detail"] for each in answer["blockers"]}

    corp.lock("2026-07")
    assert "First lock it at macau." in blockers()["period_not_ready"]
    assert "HKD in 2026-06, HKD in 2026-07." in blockers()["rate_missing"]
    corp.lock("2026-07", property="macau")
    rate(corp, "2026-06", "0.13")
    rate(corp, "2026-07", "0.125")
    assert blockers() == {}
    assert (
        "Ready to lock." in CliRunner().invoke(main, ["report", "readiness", "corp", "2026-07"], env=environment).output
    )
    lock(corp, "2026-07")
    assert list(blockers()) == ["already_locked"]


def test_a_group_is_locked_after_its_properties_and_then_never_changes(corp):
    rate(corp, "2026-07", "0.125")
    corp.lock("2026-07")
    assert part(lock(corp, "2026-07", 409), "code", "unlocked_properties") == ("period_not_ready", ["macau"])
    corp.lock("2026-07", property="macau")
    assert lock(corp, "2026-07", 409)["missing_rates"] == [{"month": "2026-06", "currency": "HKD"}]
    rate(corp, "2026-06", "0.13")
    locked = lock(corp, "2026-07")
    assert corp.every(f"{CORP}/locks") == [locked]
    assert json.loads(locked["sealed_text"])["figures"]["macau"]["gross_revenue"] == "250.01"

    def files():
        path = f"{CORP}/reports/monthly/2026-07/file"
        return [corp.get(path, format=form).data for form in ("json", "csv", "xlsx", "pdf")]

    before = files()
    assert part(report(corp, "2026-06"), "status", "seal") == ("locked", locked["seal"])
    assert {lock(corp, month, 409)["code"] for month in ("2026-06", "2026-07")} == {"already_locked"}
    assert {rate(corp, month, "0.2", status=409)["code"] for month in ("2026-07", "2020-01")} == {"period_locked"}
    rate(corp, "2026-08", "0.2")
    house_wins(corp, 77, "2026-07-15", table="M-1")
    corp.patch("/v1/properties/macau", name="Cotai")
    corp.close_days("2026-08-02")
    assert files() == before


def test_every_format_and_the_command_give_the_same_figures(corp, environment):
    rate(corp, "2026-06", "0.13")
    rate(corp, "2026-07", "0.125")

    def pitbook(*arguments):
        result = CliRunner().invoke(main, ["report", *arguments], env=environment)
        assert result.exit_code == 0, result.output
        return result.output

    for kind, period, gross in [
        ("monthly", "2026-07", "250.01"),
        ("quarterly", "2026-Q3", "250.01"),
        ("annual", "2026", "380.01"),
    ]:
        rows = list(csv.DictReader(io.StringIO(report(corp, period, format="csv").data.decode("utf-8-sig"))))
        assert [part(row, "name", "gross_revenue") for row in rows] == [("lv", "500.00"), ("'=Macau 澳門", gross)]
        sheet = load_workbook(io.BytesIO(report(corp, period, format="xlsx").data), data_only=True)["Properties"]
        assert [cell.value for cell in sheet[3][:4]] == ["macau", "=Macau 澳門", "USD", float(gross)]
        assert gross in pdf_text(report(corp, period, format="pdf").data)
        assert json.loads(pitbook(kind, "corp", period, "--json")) == report(corp, period)
        assert gross in pitbook(kind, "corp", period)

    add_group(corp, ["lv"], id="lv")
    assert json.loads(pitbook("monthly", "lv", "2026-07", "--json"))["property"] == "lv"
    assert json.loads(pitbook("monthly", "lv", "2026-07", "--json", "--group"))["group"] == "lv"
