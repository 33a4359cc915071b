"""A workbook's totals and ratios are live. IronCalc, a spreadsheet engine, works them out afresh."""

import io
from decimal import Decimal

import ironcalc
import openpyxl
import pytest

from service.reports.forms.rendering import Format, render
from service.reports.report import LedgerHeading, Report, Status
from service.reports.sheets import CURRENCY, Sheet, money, text
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, wager
from tests.reports.test_comparatives import load
from tests.reports.test_forms import AWKWARD, workbook


def with_formulas(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def recalculated(book, folder):
    """What each formula comes to. Saving with openpyxl drops the stored values, so the engine cannot copy them."""
    book.save(folder / "bare.xlsx")
    model = ironcalc.load_from_xlsx(str(folder / "bare.xlsx"), "en", "UTC")
    model.evaluate()
    return {
        (sheet.title, cell.coordinate): model.get_cell_value(index, cell.row, cell.column)
        for index, sheet in enumerate(book)
        for row in sheet.iter_rows()
        for cell in row
        if cell.data_type == "f"
    }


def cell(book, sheet, heading, line=2):
    return book[sheet].cell(line, [each.value for each in book[sheet][1]].index(heading) + 1)


@pytest.fixture
def traded(played):
    played.add_table("BAC-2")
    played.hand(PLAYER_WINS, wager("banker", "300.10"), at=at(day="2026-06-29"))
    played.hand(BANKER_WINS, wager("player", "0.20"), at=at(day="2026-08-02"), table="BAC-2")
    played.close_days("2026-08-02")
    tax = {"id": "state", "currency": "USD", "from": "2026-06", "brackets": [{"rate": "0.0675"}]}
    played.post("/v1/properties/lv/taxes", tax, "finance")
    played.post("/v1/groups", {"id": "corp", "currency": "USD", "properties": ["lv"]}, "admin")
    for month in ("2026-06", "2026-07", "2026-08"):
        load(played, "budget", month, win="100", net_revenue="90")
        rate = {"month": month, "currency": "JPY", "average": "0.006713", "closing": "0.0067"}
        played.post("/v1/groups/corp/rates", rate, "finance")
    return played


def test_every_formula_of_every_report_comes_to_its_stored_value(traded, tmp_path):
    periods = [f"daily/{NIGHT}", "monthly/2026-07", "quarterly/2026-Q3", "annual/2026"]
    own = [f"properties/lv/{path}" for path in (*(f"reports/{each}" for each in periods), "trial-balance", "cash-in")]
    for path in [*own, *(f"groups/corp/reports/{each}" for each in periods[1:])]:
        content = traded.get(f"/v1/{path}", format="xlsx").data
        stored, worked = workbook(content), recalculated(with_formulas(content), tmp_path)
        assert worked, path
        for (sheet, place), value in worked.items():
            kept = stored[sheet][place]
            if kept.number_format.endswith("%"):
                assert value == ("" if kept.value is None else pytest.approx(kept.value)), (path, sheet, place)
            else:
                assert value == kept.value, (path, sheet, place)


def test_every_total_and_ratio_is_a_formula_and_no_text_is(traded):
    book = with_formulas(traded.report("2026-Q3", format="xlsx").data)
    cells = [(sheet.title, each) for sheet in book for row in sheet.iter_rows(min_row=2) for each in row]
    numbers = [(title, each) for title, each in cells if each.data_type == "n" and each.value is not None]
    assert [(title, each.coordinate) for title, each in numbers if each.number_format.endswith("%")] == []
    assert {title for title, _ in numbers} & {"Totals", "Games"} == set()
    group = with_formulas(traded.get("/v1/groups/corp/reports/quarterly/2026-Q3", format="xlsx").data)
    assert {each.data_type for sheet in ("Revenue", "Totals") for each in group[sheet][2][1:-3]} == {"f"}
    assert {each.data_type for _, each in cells if each.value in AWKWARD} == {"s"}


def test_a_change_to_one_table_reaches_the_totals_and_the_comparison(traded, tmp_path):
    book = with_formulas(traded.report("2026-Q3", format="xlsx").data)
    report = traded.report("2026-Q3")
    dollars = report["totals"][1]
    assert cell(book, "Tables", "Table", 3).value == "BAC-2"
    cell(book, "Tables", "Gross win", 3).value += 1000
    worked, win = recalculated(book, tmp_path), float(dollars["win"]) + 1000

    def now(sheet, heading, line):
        return worked[sheet, cell(book, sheet, heading, line).coordinate]

    assert now("Totals", "Win", 2) == -70000  # The yen are apart.
    assert now("Totals", "Win", 3) == pytest.approx(win)
    assert now("Totals", "Win rate", 3) == pytest.approx(win / float(dollars["handle"]))
    assert now("Changes", "Win, change", 4) == now("Bridge", "Change", 4) == pytest.approx(win - 300.10)
    assert now("Revenue", "Contribution", 3) == pytest.approx(float(report["revenue"][1]["contribution"]) + 1000)


@pytest.mark.parametrize(
    ("parts", "total"), [(["0.33", "0.33"], "0.67"), (["99999999999999.99", "-99999999999999.98"], "0.01")]
)
def test_a_total_stays_a_number_if_a_spreadsheet_would_get_another(parts, total):
    heading = LedgerHeading(property="lv", property_name="lv", period="all days", status=Status.OPEN, remarks=())
    tables = [{"currency": "USD", "win": Decimal(each)} for each in parts]
    sheets = [
        Sheet("totals", "Totals", (CURRENCY, money("win")), [{"currency": "USD", "win": Decimal(total)}]),
        Sheet("tables", "By table", (text("table"), CURRENCY, money("win")), tables),
    ]
    assert with_formulas(render(Report("Win", heading, sheets), Format.XLSX))["Totals"]["B2"].value == float(total)
