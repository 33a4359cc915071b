"""Taxes as finance enters them, and what they come to."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from tests.casino import BANKER_WINS, PLAYER_WINS, at, part, wager

TAXES, OTHER = "/v1/properties/lv/taxes", "/v1/properties/lv/other-revenue"
BRACKETS = [{"up_to": "1000", "rate": "0.1"}, {"rate": "0.5"}]


def tax(casino, name="state", first="2026-07", status=201, **more):
    body = {"id": name, "currency": "USD", "from": first, "brackets": BRACKETS, **more}
    return casino.post(TAXES, body, "finance", status)


def other(casino, month, amount, status=201):
    return casino.post(OTHER, {"month": month, "currency": "USD", "amount": amount}, "finance", status)


def win(casino, month, amount, **more):
    """The house wins this much, or loses it if it is negative."""
    cards = BANKER_WINS if amount > 0 else PLAYER_WINS
    casino.hand(cards, wager("player", str(abs(amount)), **more), at=at(day=f"{month}-10"))


def by_month(casino, period="2026-Q3"):
    casino.close_days("2026-10-31")
    return [row["amount"] for row in casino.report(period)["tax_months"]]


def test_a_month_has_its_revenue_and_each_tax_with_its_working(casino):
    tax(casino)
    win(casino, "2026-07", 3000)
    casino.close_days("2026-07-31")
    report = casino.report("2026-07")
    assert part(report["revenue"][0], "gross_revenue", "net_revenue", "gaming_tax", "contribution", "note") == (
        *("3000.00", "3000.00", "1100.00", "1900.00", None),
    )
    working = "Gross revenue 3,000.00. 10% of 1,000.00 + 50% of 2,000.00 = 1,100.00."
    assert report["taxes"] == [
        {"tax": "state", "currency": "USD", "base": "3000.00", "amount": "1100.00", "working": working}
    ]
    rows = csv.DictReader(io.StringIO(casino.report("2026-07", format="csv", section="taxes").text))
    assert [row["working"] for row in rows] == [working]


@pytest.mark.parametrize(("losses", "september"), [("carry", "20.00"), ("drop", "70.00")])
def test_a_loss_is_carried_or_dropped(casino, losses, september):
    tax(casino, losses=losses)
    win(casino, "2026-07", -500)
    win(casino, "2026-09", 700)
    assert by_month(casino) == ["0.00", "0.00", september]


def test_a_losing_month_gives_tax_back_within_a_longer_period_but_no_more_than_was_charged(casino):
    tax(casino, period="quarter")
    for month, amount in [("2026-07", 2000), ("2026-08", -500), ("2026-09", -4000)]:
        win(casino, month, amount)
    assert by_month(casino) == ["600.00", "-250.00", "-350.00"]
    assert part(casino.report("2026-Q3")["taxes"][0], "base", "amount") == ("-2500.00", "0.00")


def test_baccarat_bears_what_it_adds_to_the_tax_on_other_games(casino):
    tax(casino)
    win(casino, "2026-07", 600)
    other(casino, "2026-07", "5000")
    other(casino, "2026-07", "800")
    assert by_month(casino)[0] == "220.00"
    assert casino.report("2026-07")["taxes"][0]["working"] == (
        "Gross revenue 600.00, plus other games 800.00, makes 1,400.00. 10% of 1,000.00 + 50% of 400.00 = 300.00. "
        "That, less the month's tax on the other games alone 80.00, leaves 220.00."
    )


def test_what_was_entered_is_listed_with_who_entered_it_and_what_it_replaced(casino):
    tax(casino)
    casino.key("ana", ["finance"])
    again = casino.post(
        TAXES, {"id": "state", "currency": "USD", "from": "2026-07", "brackets": [{"rate": 0.2}]}, "ana"
    )
    assert part(again, "from", "brackets", "set_by", "step") == ("2026-07", [{"rate": "0.2"}], "ana", "0.01")
    assert casino.every(TAXES) == [again]
    history = casino.every(TAXES, history="true")
    assert [part(each, "set_by", "replaced") for each in history] == [("finance", True), ("ana", False)]
    assert [other(casino, "2026-07", "-12.5")] == casino.every(OTHER)


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        (
            {"brackets": [{"up_to": "9", "rate": "0"}, {"up_to": "5", "rate": "0"}, {"rate": "0"}]},
            "bad_brackets",
            "order",
        ),
        ({"brackets": [{"rate": "0.1"}, {"up_to": "5", "rate": "0.2"}]}, "bad_brackets", "order"),
        ({"brackets": [{"up_to": "5", "rate": "0.2"}]}, "bad_brackets", "rate above 5.00"),
        ({"brackets": [{"rate": "6.75"}]}, "bad_rate", "from 0 to 1"),
        ({"brackets": [{"rate": "-0.1"}]}, "bad_rate", "from 0 to 1"),
        ({"step": "0"}, "bad_step", "more than zero"),
        ({"step": "0.001"}, "amount_precision", "0.001"),
        ({"add": ["rebates"], "less": ["rebates"]}, "named_twice", "rebates"),
        ({"net_of": ["gst"]}, "unknown_tax", "'gst'"),
        ({"net_of": ["state"]}, "circular_taxes", "'state' would be net of 'state'"),
        ({"currency": "DOLLARS"}, "unknown_currency", "DOLLARS"),
    ],
)
def test_an_unsound_tax_is_refused_with_its_cause(casino, change, code, cause):
    refusal = tax(casino, status=422, **change)
    assert refusal["code"] == code
    assert cause in refusal["detail"]
    assert casino.every(TAXES, history="true") == []


def test_taxes_cannot_become_net_of_each_other_in_any_month(casino):
    tax(casino, "gst")
    tax(casino, "state")
    tax(casino, "state", "2026-12", net_of=["gst"])
    refusal = tax(casino, "gst", "2026-09", 422, net_of=["state"])
    assert refusal["code"] == "circular_taxes"
    assert all(word in refusal["detail"] for word in ("2026-12", "'gst'", "'state'"))


def test_a_tax_changes_only_from_the_start_of_a_period(casino):
    tax(casino, first="2026-01", period="half_year")
    assert "2026-07 or 2027-01" in tax(casino, first="2026-09", status=422)["detail"]
    tax(casino, first="2026-07")
    assert tax(casino, first="2026-01", period="year", status=422)["code"] == "mid_period"


def test_a_locked_month_takes_neither_a_tax_nor_other_revenue(casino):
    casino.lock("2026-07")
    assert tax(casino, status=409)["code"] == other(casino, "2026-07", "1", 409)["code"] == "period_locked"
    assert casino.every(TAXES) == casino.every(OTHER) == []


def examples():
    """Each example of the manual: its taxes, and its table of months."""
    manual = (Path(__file__).parents[2] / "docs/revenue.md").read_text(encoding="utf-8")
    for example in manual.partition("\n## Examples")[2].partition("\n## ")[0].split("\n### ")[1:]:
        taxes = [json.loads(body) for body in re.findall(r"^\{.*?\}$", example, re.DOTALL | re.MULTILINE)]
        table = example.replace(",", "").replace("\N{MINUS SIGN}", "-")
        header, _, *lines = (re.split(r"\s*\|\s*", line)[1:-1] for line in table.splitlines() if line[:1] == "|")
        rows = [dict(zip(header, line, strict=True)) for line in lines]
        yield pytest.param(taxes, rows, id=example.partition("\n")[0])


@pytest.mark.parametrize(("taxes", "months"), list(examples()))
def test_an_example_in_the_manual_gives_the_tax_that_it_shows(api, taxes, months):
    api.add_property()
    api.add_table("BAC-1", currency=taxes[0]["currency"])
    for body in taxes:
        api.post(TAXES, body, "finance")
    for row in months:
        rolling = int(row.get("Of which rolling", 0))
        for amount, stake_type in ((int(row["Gross revenue"]) - rolling, "cash"), (rolling, "rolling")):
            if amount:
                win(api, row["Month"], amount, stake_type=stake_type)
    api.close_days(f"{months[-1]['Month']}-10")
    for row in months:
        due = {each["tax"]: each["amount"] for each in api.report(row["Month"])["taxes"]}
        assert due == {body["id"]: row[f"`{body['id']}`"] for body in taxes}


def test_the_general_ledger_has_a_months_tax_on_its_last_day_under_its_code(casino):
    casino.patch("/v1/properties/lv", account_codes={"gaming_tax": "6100", "tax_payable": "2300"})
    tax(casino)
    win(casino, "2026-07", 500)
    casino.close_days("2026-07-10")
    ledger = "/v1/properties/lv/general-ledger"
    lines = casino.get(ledger, from_="2026-07-11", by_="table")["items"]
    assert [part(line, "day", "account", "code", "debit", "credit", "table") for line in lines] == [
        ("2026-07-31", "gaming_tax", "6100", "50.00", "0.00", None),
        ("2026-07-31", "tax_payable", "2300", "0.00", "50.00", None),
    ]
    assert casino.get(ledger, from_="2026-07-11", to="2026-07-30")["items"] == []
    assert casino.get(ledger, status=422, by_="dealer")["errors"]


@pytest.mark.parametrize(
    ("rules", "august_waits"),
    [({}, True), ({"losses": "drop", "period": "quarter"}, True), ({"losses": "drop"}, False)],
)
def test_a_tax_is_not_final_before_the_days_that_it_rests_on(casino, rules, august_waits):
    def pending():
        ledgers = [{"from_": day, "to": day} for day in ("2026-07-30", "2026-07-31")]
        reports = [casino.get("/v1/properties/lv/general-ledger", **days) for days in ledgers]
        reports += [casino.get(f"/v1/{owner}/reports/monthly/2026-08") for owner in ("properties/lv", "groups/corp")]
        return [report["pending"] == ["uncounted_shifts"] for report in reports]

    tax(casino, **rules)
    casino.post("/v1/groups", {"id": "corp", "currency": "USD", "properties": ["lv"]}, "admin")
    casino.record("shifts", "supervisor", opener="5000", at=at("20:00", "2026-07-15"))
    casino.record("shifts/1/close", "supervisor", closer="4000", at=at("23:00", "2026-07-15"))
    casino.close_days("2026-08-31")
    assert pending() == [False, True, august_waits, august_waits]
    casino.record("shifts/1/count", "finance", cash="0")
    casino.close_days("2026-08-31")
    assert not any(pending())


def test_the_manuals_tax_on_collected_credit_leaves_out_what_is_written_off(casino):
    (state,), _ = next(examples()).values
    casino.post(TAXES, state, "finance")
    casino.add_cage()
    casino.key("treasurer", ["finance"])
    casino.at_cage("limits", "finance", at=at(day="2026-07-01"), patron="P1", limit="1000")
    casino.move_at_cage("marker", "1000", "chips", at=at(day="2026-07-09"))
    win(casino, "2026-07", 1000)
    casino.move_at_cage("marker_payment", "400", "cash", at=at(day="2026-08-09"))
    casino.move_at_cage("write_off", "600", at=at(day="2026-09-09"), by="treasurer", reason="Gone")
    assert by_month(casino) == ["0.00", "14.00", "0.00"]
