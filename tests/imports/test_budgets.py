"""Budgets as people save them. Every form of the one budget below must load the same figures."""

import io
import json
from datetime import date

import pytest
import xlsxwriter
from click.testing import CliRunner

from service.cli.main import main
from service.imports.budgets.labels import Said

BUDGET = {
    "2027-01": {"win": "900000.00", "net_revenue": "850000.00"},
    "2027-02": {"win": "-12000.00", "net_revenue": "0.00"},
}
DOWN = "month,win,net_revenue\n2027-01,900000,850000\n2027-02,-12000,0\n"


def workbook(*rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "mmm-yy"}) as book:
        book.add_worksheet("About").write(0, 0, "Approved by the board")
        sheet = book.add_worksheet("Budget")
        for down, row in enumerate(rows, start=1):
            sheet.write_row(down, 1, row)
    return file.getvalue()


FORMS = {
    "down": DOWN,
    "across, with a title, totals and a ratio": (
        "Baccarat budget,,,\nPrepared,2026-11-01,,\n\n,Jan-27,Feb-27,Total\nREVENUE,,,\n"
        'Table win,"900,000","(12,000)","888,000"\nHold %,15%,15%,15%\nNet Revenue,"850,000", - ,"850,000"\n'
    ),
    "down, with subtotals and a note": (
        "Period\tWin ($)\tNGR\tNotes\n1/31/2027\t$900,000.00\t850000\tNew year\n2/28/2027\t-12000\t0\t\n"
        "Q1 2027\t888000\t850000\t\nGrand total\t888000\t850000\t\n"
    ),
    "a totals row with no label": DOWN + ",888000,850000\n",
    "German": "Monat;Win;Net revenue\nJanuar 2027;900.000;850.000\n01.02.2027;-12.000;0\nSumme;888.000;850.000\n",
    "the year in the title": "Budget 2027 (made 3 Nov 2026)\nLine|Jan|Feb|FY27\nWin|900000|-12000|1\nNGR|850000|0|1\n",
    "the year in a column": "Year,Month,Win,Net revenue\n2027,1,900000,850000\n,2,-12000,0\n",
    "in thousands": "Budget in US$'000\n,2027-01,2027-02\nWin,900,-12\nNet revenue,850.0,0\n",
    "a scale in each label": "Month,Win ($m),Net revenue (USD k)\n202701,0.9,850\n202702,-0.012,0\n",
    "one amount a row": (
        "property,basis,month,currency,figure,amount\nlv,budget,2027-01,USD,win,900000\n,,,,net_revenue,850000\n"
        "lv,Budget,2027年2月,usd,win,-12000\nlv,budget,2027-02,USD,net revenue,0\n"
    ),
    "two parts": ",Jan 2027\nWin,900000\nNet revenue,850000\n\n,Feb 2027\nWin,-12000\nNet revenue,0\n",
    "a second line of header": ",Jan-27,Feb-27\n,Budget,Budget\nWin,900000,-12000\nNet revenue,850000,0\n",
    "words that are no scale or basis": (
        "Target for 1,000 tables: $2 million\n" + DOWN + "Actual results may differ by 10 thousand\n"
    ),
    "a scale in a footnote": "month,win,ngr\n2027-01,900,850\n2027-02,-12,0\n\nAmounts in thousands of USD\n",
    "UTF-16": DOWN.encode("utf-16"),
    "a workbook with dates and a division": workbook(
        ["Budget"],
        ["USD", date(2027, 1, 1), date(2027, 2, 1), 2027],
        ["Win", 899999.996, -12000, 888000],
        ["Total net revenue", 850000, 0, 850000],
    ),
}


@pytest.fixture
def load(tmp_path, environment, casino):
    def run(content, *options, status=0):
        path = tmp_path / "budget"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = ["comparatives", "import", str(path), *options]
        result = CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in options else result.output

    return run


def loaded(casino, property_id="lv", basis="budget"):
    rows = casino.every(f"/v1/properties/{property_id}/comparatives")
    return {row["month"]: row["figures"] for row in rows if row["basis"] == basis}


def test_every_ordinary_form_gives_the_same_budget(load, casino):
    place = {"property": "lv", "basis": "budget", "currency": "USD"}
    expected = [place | {"month": month, **figures} for month, figures in BUDGET.items()]
    for name, content in FORMS.items():
        assert load(content, "--dry-run", "--json")["months"] == expected, name
    assert loaded(casino) == {}
    assert "Months loaded: 2." in load(DOWN)
    assert loaded(casino) == BUDGET


def test_each_bad_row_is_named_and_nothing_is_loaded(load, casino):
    rows = [
        "2027-01,5,5",
        "2027-13,5,5",
        "2027-01-27,5,5",
        ",7,7",
        "2027-02,lots,5",
        "2027-03,5.125,5.5",
        "2027-04,5,-5",
        "2027-05,900,000,5",
        "Jan 2027,6,",
        "2027-06,€5,",
    ]
    result = load("\n".join(["month,win,drop", *rows]), "--json", status=1)
    assert [(each["line"], each["code"]) for each in result["rejected"]] == [
        *[(line, "bad_month") for line in (3, 4, 5)],
        (6, "bad_amount"),
        (7, "amount_precision"),
        (8, "negative_volume"),
        (9, "extra_cells"),
        (10, "duplicate_month"),
        (11, "wrong_currency"),
    ]
    assert (result["loaded"], loaded(casino)) == (0, {})


def test_several_properties_load_together_or_not_at_all(load, casino):
    casino.add_property("macau")
    casino.patch("/v1/properties/macau", name="Grand Macau")
    casino.add_table("M-1", currency="HKD", property="macau")
    casino.record("movements", at="2026-06-30T21:00:00-07:00", type="buy_in", amount="1")
    casino.close_days("2026-06-30")
    casino.lock("2026-06")
    text = "Casino,Month,Win\nGrand Macau,2026-06,70\nlv,{},9\n"
    assert "Line 3: period_locked" in load(text.format("2026-06"), status=1)
    assert loaded(casino, "macau") == {}
    months = load(text.format("2026-07"), "--json")["months"]
    assert [(each["property"], each["currency"]) for each in months] == [("lv", "USD"), ("macau", "HKD")]
    assert loaded(casino, "macau") == {"2026-06": {"win": "70.00"}}
    assert "--property" in load(DOWN, status=2)


def test_an_unknown_line_is_rejected_until_it_is_named_or_skipped(load):
    text = ",2027-01\nWin,9\nHouse take,8\n"
    assert "Line 3: unknown_figure: 'House take'" in load(text, status=1)
    assert load(text, "--json", "--map", "net_revenue=House take")["months"][0]["net_revenue"] == "8.00"
    assert load(text, "--json", "--skip-unknown")["notes"] == ["Left out: line 3 (House take)."]


@pytest.mark.parametrize(
    ("text", "option", "month", "figures"),
    [
        (",Jul,Jan\nWin,1,2\n", "--year=2027", "2027-01", {"win": "2.00"}),
        ("Budget 2027\n,Jan\nWin,2\n", "--year=2027", "2027-01", {"win": "2.00"}),
        (",2027-01\nLess: rebates,(30)\n", "--costs=negative", "2027-01", {"rebates": "30.00"}),
        ("In millions\nmonth;win\n2027-01;1,250\n", "--decimal-mark=comma", "2027-01", {"win": "1250000.00"}),
        ("month,win\n2027-01,850.125\n", "--decimal-mark=comma", "2027-01", {"win": "850125.00"}),
        ("Budget and actual\nmonth,win\n2027-01,1\n", "--basis=budget", "2027-01", {"win": "1.00"}),
    ],
)
def test_what_a_file_leaves_open_is_asked_and_never_guessed(load, casino, text, option, month, figures):
    casino.add_property("july", fiscal_year_starts=7)
    casino.add_table("J-1", property="july")
    assert option.partition("=")[0] in load(text, "--property=july", status=2)
    load(text, "--property=july", option)
    assert loaded(casino, "july")[month] == figures


def test_months_that_run_into_a_second_year_are_not_put_in_one(load):
    assert "do not run in the order of one fiscal year" in load("Budget 2027\n,Nov,Dec,Jan\nWin,1,2,3\n", status=2)


@pytest.mark.parametrize(
    ("title", "scale"),
    [
        *((title, 1000) for title in ("$000", "USD '000", "(000s)", "$000's", "USDk", "kUSD", "US$ thousands")),
        *((title, 10**6) for title in ("USDm", "$ MM", "(in millions)", "USD mn")),
        *((title, None) for title in ("USD 1,000", "Room 000", "$ K Smith", "MGM M", "2000 sq m", "€1 million")),
    ],
)
def test_a_scale_is_taken_only_where_it_is_clearly_named(title, scale):
    assert Said.by(title).scale == scale


def test_a_title_or_a_header_can_say_that_the_figures_are_actual(load, casino):
    load("Actuals 2024\n,Dec\nWin,5\n")
    load(",Nov 2024,Dec 2024\n,Actual,Budget\nWin,4,6\n")
    assert loaded(casino, basis="actual") == {"2024-11": {"win": "4.00"}, "2024-12": {"win": "5.00"}}


@pytest.mark.parametrize(
    ("text", "cause"), [("a,b\n1,2\n", "No table"), ("", "empty"), ("HK$ 萬\n" + DOWN, "names a scale")]
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(load, text, cause):
    assert cause in load(text, status=1)
