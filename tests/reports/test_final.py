import io
import json
from datetime import date, timedelta

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from service.cli.main import main
from tests.casino import NIGHT, PLAYER_WINS, at, part, wager
from tests.reports.test_forms import LEDGERS, csv_rows, pdf_text, workbook

EVERY_REPORT = [f"reports/daily/{NIGHT}", "reports/monthly/2026-07", *(f"{each}?to={NIGHT}" for each in LEDGERS)]


@pytest.fixture
def uncounted(casino):
    casino.record("shifts", "supervisor", at=at("14:00"), opener="100000")
    casino.record("movements", at=at(), type="buy_in", amount="50000", patron="P1")
    casino.hand(PLAYER_WINS, wager("banker", "5000"), at=at())
    casino.record("shifts/1/close", "supervisor", at=at("22:00"), closer="55000")
    casino.close_days("2026-07-31")
    return casino


def count(casino):
    casino.record("shifts/1/count", "finance", at=at("23:00"), cash="50000")


def read(casino, path, more=""):
    return casino.send("GET", f"/v1/properties/lv/{path}{'&' if '?' in path else '?'}{more}", "finance")


def standings(casino):
    return {(each["final"], *each["pending"]) for each in (read(casino, path).json for path in EVERY_REPORT)}


def test_a_report_is_final_once_its_days_are_closed_and_current_and_their_shifts_counted(uncounted):
    assert standings(uncounted) == {(False, "uncounted_shifts")}
    for path in EVERY_REPORT:
        refused = read(uncounted, path, "final=true&format=pdf")
        assert (refused.status_code, *part(refused.json, "code", "pending")) == (409, "not_final", ["uncounted_shifts"])
        assert "BAC-1 shift 1. Close each of these shifts, and enter its count." in refused.json["detail"]
    count(uncounted)
    assert {standing[:2] for standing in standings(uncounted)} == {(False, "stale")}
    uncounted.close_days(NIGHT)
    assert standings(uncounted) == {(True,)}
    assert {read(uncounted, path, "final=true").status_code for path in EVERY_REPORT} == {200}
    assert uncounted.totals(final="true")["drop"] == "50000.00"


def test_superseded_figures_are_not_final(uncounted):
    count(uncounted)
    uncounted.close_days(NIGHT)
    then = uncounted.report()["built_at"]
    balance = f"trial-balance?to={NIGHT}&as_of={then}"
    assert uncounted.report(as_of=then)["final"]
    assert read(uncounted, balance).json["final"]
    uncounted.hand(PLAYER_WINS, wager("banker", "10"), at=at())
    uncounted.close_days(NIGHT)
    assert [uncounted.report(revision=number)["pending"] for number in (2, 3)] == [["stale"], []]
    assert uncounted.report(as_of=then)["pending"] == read(uncounted, balance).json["pending"] == ["stale"]


def test_days_that_are_not_closed_or_not_over_keep_a_report_from_being_final(casino):
    casino.hand(PLAYER_WINS, wager("banker", "10"), at=at())
    assert casino.report()["pending"] == ["not_closed"]
    casino.close_days(NIGHT)
    assert casino.report("2026-07")["pending"] == ["missing_days"]
    assert casino.report("2199-Q1")["pending"] == ["not_closed"]
    assert read(casino, "general-ledger").json["pending"] == ["not_closed", "missing_days"]


def test_a_trial_balance_waits_for_the_days_behind_its_opening_balances(uncounted):
    later = "from=2026-07-10&to=2026-07-11"
    assert read(uncounted, "general-ledger", later).json["final"]
    assert read(uncounted, "trial-balance", later).json["pending"] == ["uncounted_shifts"]


def test_every_form_says_that_a_shift_is_not_counted(uncounted):
    shown = " ".join(pdf_text(uncounted.report(format="pdf").data).split())
    assert shown.index("NOT FINAL.") < shown.index("BAC-1 shift 1") < shown.index("Drop, incomplete 0.00")
    first_page = PdfReader(io.BytesIO(uncounted.report(format="pdf").data)).pages[0].extract_text()
    assert "leave out 1 shift that is not counted yet" in first_page
    book = workbook(uncounted.report(format="xlsx").data)
    assert book["About"]["A3"].value.startswith("NOT FINAL.")
    assert [cell.value for cell in book["Totals"][2]][-3:] == ["closed", 1, "false"]
    (row,) = csv_rows(uncounted.report(format="csv").data)
    assert list(row.items())[-3:] == [("status", "closed"), ("revision", "1"), ("final", "false")]
    count(uncounted)
    uncounted.close_days(NIGHT)
    assert "NOT FINAL" not in pdf_text(uncounted.report(format="pdf").data)
    assert part(csv_rows(uncounted.report(format="csv").data)[0], "revision", "final") == ("2", "true")


def test_the_command_says_so_and_with_final_exits_1_and_writes_nothing(uncounted, environment, tmp_path):
    def daily(*options):
        return CliRunner().invoke(main, ["report", "daily", "lv", NIGHT, *map(str, options)], env=environment)

    shown = " ".join(daily().stdout.split())
    assert "NOT FINAL." in shown
    assert "leave out 1 shift that is not counted yet" in shown
    refused = daily("--final", "--output", tmp_path / "day.pdf")
    assert (refused.exit_code, refused.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert "BAC-1 shift 1" in refused.stderr
    count(uncounted)
    uncounted.close_days(NIGHT)
    assert json.loads(daily("--final", "--json").stdout)["final"]


def test_today_and_yesterday_are_the_propertys_gaming_days(casino):
    today, path = casino.get("/v1/tables/BAC-1")["gaming_day"], "/v1/properties/lv/reports/daily"
    yesterday = str(date.fromisoformat(today) - timedelta(days=1))
    assert part(casino.get(f"{path}/today"), "day", "pending") == (today, ["not_closed"])
    assert casino.get(f"{path}/yesterday")["day"] == yesterday
    assert casino.post(f"{path}/yesterday", by="finance", status=202)["day"] == yesterday
    casino.close_days()
    assert [each["revision"] for each in casino.every(f"{path}/yesterday/revisions")] == [1]
