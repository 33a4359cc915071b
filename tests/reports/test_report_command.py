import io
import json

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from service.cli.main import main
from tests.casino import NIGHT, PLAYER_WINS, at, report_path, wager


@pytest.fixture
def pitbook(casino, environment):
    casino.hand(PLAYER_WINS, wager("banker", "1234.50", "[bold]张伟"), at=at())
    casino.record("movements", at=at(), type="buy_in", amount="900", patron="P2")
    casino.close_days(NIGHT)

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, ["report", *map(str, arguments)], env=environment)
        assert result.exit_code == status, result.output
        return result.output

    return run


def test_each_command_gives_what_the_api_gives(pitbook, casino):
    for arguments, path, query in [
        (["daily", "lv", NIGHT], f"reports/daily/{NIGHT}", {}),
        (["monthly", "lv", "2026-07"], "reports/monthly/2026-07", {}),
        (["quarterly", "lv", "2026-Q3"], "reports/quarterly/2026-Q3", {}),
        (["trial-balance", "lv", "--from", "2026-07-05"], "trial-balance", {"from_": "2026-07-05"}),
        (["general-ledger", "lv", "--to", NIGHT], "general-ledger", {"to": NIGHT}),
        (["general-ledger", "lv", "--by", "game"], "general-ledger", {"by_": "game"}),
        (["cash-in", "lv", "--threshold", "800"], "cash-in", {"threshold": "800"}),
    ]:
        assert json.loads(pitbook(*arguments, "--json")) == casino.get(f"/v1/properties/lv/{path}", **query)
        assert ("900.00" if path == "cash-in" else "1,234.50") in pitbook(*arguments)


def test_a_name_is_printed_as_it_is_and_one_section_can_be_asked_for(pitbook):
    shown = pitbook("quarterly", "lv", "2026-Q3", "--section", "largest_patrons")
    assert "[bold]张伟" in shown
    assert "Handle" not in shown


def test_a_files_ending_chooses_its_format(pitbook, tmp_path):
    for name, start in [("a.PDF", b"%PDF"), ("a.xlsx", b"PK"), ("a.csv", b"\xef\xbb\xbf"), ("a.json", b"{")]:
        pitbook("daily", "lv", NIGHT, "--output", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_misuse_gets_the_fix(pitbook, tmp_path):
    assert ".xlsx" in pitbook("daily", "lv", NIGHT, "--output", tmp_path / "a.doc", status=2)
    assert "before" in pitbook("cash-in", "lv", "--from", NIGHT, "--to", "2026-07-01", status=2)
    assert "zero or more" in pitbook("cash-in", "lv", "--threshold=-1", status=2)
    assert "offset" in pitbook("trial-balance", "lv", "--as-of", NIGHT, status=2)


def test_readiness_is_of_a_month_a_quarter_or_a_year_by_its_name(pitbook, casino):
    for period in ("2026-07", "2026-Q3", "2026"):
        found = casino.get(f"/v1/properties/lv/{report_path(period)}/readiness")
        assert json.loads(pitbook("readiness", "lv", period, "--json")) == found
    assert "NOT READY to lock." in pitbook("readiness", "lv", "2026-07")
    assert "is not a month" in pitbook("readiness", "lv", "July", status=2)


@pytest.mark.parametrize(("kind", "period"), [("daily", NIGHT), ("monthly", "2026-07"), ("quarterly", "2026-Q3")])
def test_a_currency_with_a_cage_and_no_table_is_printed_too(pitbook, casino, kind, period):
    casino.add_cage("EUR")
    comp = {"at": at(), "type": "comp", "patron": "P1", "amount": "777", "tender": "cash", "reason": "A flight"}
    casino.post("/v1/properties/lv/cages/EUR/movements", comp, "finance")
    casino.close_days(NIGHT)
    last_page = PdfReader(io.BytesIO(casino.report(period, format="pdf").data)).pages[-1].extract_text()
    for shown in (pitbook(kind, "lv", period), last_page):
        in_euros = " ".join(shown.partition("EUR")[2].split())
        assert "comps 777.00 0.00" in in_euros
        assert ("Net revenue -777.00" in in_euros) == (kind != "daily")


def test_every_figure_that_has_a_budget_is_printed_against_it(pitbook, casino):
    budget = {
        "basis": "budget",
        "month": "2026-07",
        "currency": "USD",
        "figures": {"rebates": "50", "gaming_tax": "70"},
    }
    casino.post("/v1/properties/lv/comparatives", budget, "finance")
    shown = " ".join(pitbook("quarterly", "lv", "2026-Q3").partition("Against budget")[2].split())
    assert "Rebates 0.00 50.00 -50.00 -100.0% Gaming tax 0.00 70.00 -70.00 -100.0%" in shown
