"""A statement, a settlement and the aging of markers, in every form."""

import csv
import io
import json
from decimal import Decimal

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook
from pypdf import PdfReader

from service.cli.main import main
from service.reports.cage.shares import MarkerAge
from tests.casino import CAGE, PLAYER_WINS, at, part, wager

PATRON = "=张伟 c/o <b>"


@pytest.fixture
def cage(casino):
    casino.add_cage()
    casino.at_cage("limits", "finance", patron=PATRON, limit=9000, at=at("10:00", "2026-06-01"))
    casino.move_at_cage("marker", 3000, "chips", PATRON, at=at("12:00", "2026-06-01"))
    terms = {"commission": "0.0125", "withholding": "0.05", "rebate": [{"from": 1000, "rate": "0.1"}]}
    casino.at_cage("trips", id="T1", patrons=[PATRON], terms=terms, at=at("19:00"))
    casino.move_at_cage("rolling_out", 4000, "markers", PATRON, at=at("20:00"))
    casino.hand(PLAYER_WINS, wager("banker", 4000, PATRON, stake_type="rolling"), at=at("21:00"))
    casino.move_at_cage("discount", 100, "markers", PATRON, by="finance", reason="Not for him to read", at=at("22:00"))
    casino.at_cage("trips/T1/settle", tender="markers", at=at("23:00"))
    return casino


PAPERS = [
    (f"patrons/{PATRON}/statement", {"from_": "2026-07-01"}, ["statement", PATRON, "--from", "2026-07-01"], 6452.5),
    ("trips/T1", {}, ["trip", "T1"], 447.5),
    ("markers", {"day": "2026-07-31"}, ["markers", "--day", "2026-07-31"], 2452.5),
]


def test_a_statement_runs_from_its_opening_to_its_closing_balances(cage):
    statement = cage.get(f"{CAGE}/patrons/{PATRON}/statement", from_="2026-07-01")
    assert (statement["opening"]["markers"], statement["closing"]["markers"]) == ("3000.00", "6452.50")
    assert [part(line, "description", "amount", "markers") for line in statement["items"]] == [
        ("Rolling chips bought", "4000.00", "7000.00"),
        ("Discount", "100.00", "6900.00"),
        ("Settlement of trip T1", "447.50", "6452.50"),
    ]
    assert "Not for him" not in json.dumps(statement)


@pytest.mark.parametrize(
    ("day", "ages"),
    [
        ("2026-07-01", ("3000.00", "0.00", "0.00", "0.00")),
        ("2026-07-02", ("0.00", "3000.00", "0.00", "0.00")),
        ("2026-07-31", ("4000.00", "2452.50", "0.00", "0.00")),
        ("2026-08-31", ("0.00", "4000.00", "0.00", "2452.50")),
    ],
)
def test_what_reduces_a_debt_reduces_its_oldest_part(cage, day, ages):
    (row,) = cage.get(f"{CAGE}/markers", day=day)["items"]
    assert part(row, "days_0_30", "days_31_60", "days_61_90", "over_90") == ages
    expect_traced(cage, day)


def expect_traced(cage, day):
    aged = cage.get(f"{CAGE}/markers", day=day)
    for row in (*aged["items"], aged["totals"]):
        whose = {"patron": row["patron"]} if "patron" in row else {}
        for figure in MarkerAge:
            shares = cage.get(f"{CAGE}/markers/entries", day=day, figure=figure.value, **whose)["items"]
            assert sum(Decimal(share["adds"]) for share in shares) == Decimal(row[figure])


def test_the_markers_behind_an_age_add_up_to_it_after_voids(cage):
    def move(movement, amount, patron, day):
        return cage.move_at_cage(movement, amount, "cash", patron, at=at("12:00", day))

    def void(entry):
        cage.at_cage(f"entries/{entry['seq']}/void", "finance", reason="A mistake")

    cage.at_cage("limits", "finance", patron="P2", limit=9000, at=at("10:00", "2026-06-01"))
    move("marker", 500, "P2", "2026-06-02")
    mistaken, *_ = [move("marker", amount, "P2", "2026-07-20") for amount in (900, 200)]
    void(move("marker_payment", 50, "P2", "2026-07-21"))
    move("marker_payment", 300, "P2", "2026-07-22")
    void(mistaken)
    expect_traced(cage, "2026-07-31")
    shares = cage.get(f"{CAGE}/markers/entries", day="2026-07-31", patron="P2")["items"]
    assert [part(share, "patron", "adds") for share in shares] == [("P2", "200.00"), ("P2", "200.00")]


def test_a_late_hand_shows_as_a_settled_trips_difference(cage):
    assert part(cage.get(f"{CAGE}/trips/T1"), "status", "paid", "difference", "final") == (
        "settled",
        "447.50",
        "0.00",
        True,
    )
    cage.hand(PLAYER_WINS, wager("banker", 1000, PATRON), at=at("21:30"))
    assert part(cage.get(f"{CAGE}/trips/T1"), "paid", "difference", "final") == ("547.50", "100.00", False)
    assert cage.get(f"{CAGE}/trips", status_="open")["items"] == []


@pytest.mark.parametrize(("path", "query", "command", "figure"), PAPERS)
def test_a_paper_has_its_figures_in_every_form(cage, environment, path, query, command, figure):
    def download(form):
        return cage.get(f"{CAGE}/{path}", "cage", format=form, **query).data

    def pitbook(*options):
        arguments = ["cage", command[0], "lv", "usd", *command[1:], *options]
        result = CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    cells = [cell for sheet in load_workbook(io.BytesIO(download("xlsx"))) for row in sheet.rows for cell in row]
    assert figure in [cell.value for cell in cells]
    assert not [cell for cell in cells if cell.data_type == "f" and "张伟" in cell.value]
    assert f"{figure:.2f}" in [cell for row in csv.reader(io.StringIO(download("csv").decode())) for cell in row]
    page = PdfReader(io.BytesIO(download("pdf"))).pages[0].extract_text()
    assert f"{figure:,.2f}" in page
    assert "<b>" in page
    assert f"{figure:,.2f}" in pitbook()
    assert json.loads(pitbook("--json")) == cage.get(f"{CAGE}/{path}", **query)


@pytest.mark.parametrize(
    ("path", "about"),
    [
        (f"patrons/{PATRON}/statement", {"patron": f"'{PATRON}", "currency": "USD"}),
        ("trips/T1", {"trip": "T1", "currency": "USD", "status": "settled"}),
        ("markers", {"currency": "USD"}),
    ],
)
def test_each_row_of_a_csv_says_whose_it_is(cage, path, about):
    rows = list(csv.DictReader(io.StringIO(cage.get(f"{CAGE}/{path}", format="csv").data.decode("utf-8-sig"))))
    assert {part(row, *about) for row in rows} == {tuple(about.values())}


def test_a_statement_never_ends_before_it_starts(cage):
    assert cage.get(f"{CAGE}/patrons/P1/statement", from_="2099-01-01")["to"] == "2099-01-01"
