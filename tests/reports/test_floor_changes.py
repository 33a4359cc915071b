from decimal import Decimal

import pytest
from click.testing import CliRunner

from service.cli.main import main
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager
from tests.reports.test_forms import csv_rows, pdf_text, workbook

TABLE, NEXT = "/v1/tables/A", "2026-07-05"


@pytest.fixture
def floor(casino):
    """A wins 100, and next day loses 38 with 2 of commission owed. B wins 7. BAC-1 wins 1, and is in no pit."""
    for table in "AB":
        body = {"id": table, "property": "lv", "pit": "main", "game": "punto_banco", "currency": "USD"}
        casino.post("/v1/tables", body | {"rules": {"commission": {"method": "tab"}}}, "admin")
    casino.hand(PLAYER_WINS, wager("banker", "100"), at=at(), table="A")
    casino.hand(BANKER_WINS, wager("banker", "40"), at=at(day=NEXT), table="A")
    casino.hand(PLAYER_WINS, wager("banker", "7"), at=at(day=NEXT), table="B")
    casino.hand(PLAYER_WINS, wager("banker", "1"), at=at())
    casino.close_days(NEXT)
    return casino


@pytest.fixture
def pitbook(environment):
    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), env=environment)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def pits(casino, period="2026-07"):
    return [part(row, "pit", "win", "commission_outstanding") for row in casino.report(period)["pits"]]


def test_a_table_moved_in_mid_month_is_split_by_day_and_only_the_days_that_moved_are_revised(floor):
    assert pits(floor) == [("main", "69.00", "2.00"), (None, "1.00", "0.00")]
    assert floor.patch(TABLE, pit="salon", from_=NEXT)["pit"] == "salon"
    assert floor.report(NEXT)["pending"] == ["stale"]
    floor.close_days(NEXT)
    assert pits(floor) == [("main", "107.00", "0.00"), ("salon", "-38.00", "2.00"), (None, "1.00", "0.00")]
    assert [floor.report(day)["revision"] for day in (NIGHT, NEXT)] == [1, 2]
    assert [row["pit"] for row in floor.report(NEXT, revision=1)["pits"]] == ["main"]
    _, second = floor.every(f"/v1/properties/lv/reports/daily/{NEXT}/revisions")
    assert [entry["kind"] for entry in second["entries"]] == ["table_change"]
    report = floor.report("2026-07")
    for figure in report["totals"][0].keys() - {"currency", "win_rate", "hold", "rolling_win_rate", "non_rolling_hold"}:
        assert sum(Decimal(row[figure]) for row in report["pits"]) == Decimal(report["totals"][0][figure])
    assert part(report["tables"][0], "table", "win") == ("A", "62.00")


def test_a_later_move_overrides_an_earlier_one_from_its_day_on(floor):
    floor.patch(TABLE, pit="salon", from_=NEXT)
    assert floor.patch(TABLE, pit="vip", from_="2199-01-01")["pit"] == "salon"
    floor.patch(TABLE, pit="main", from_=NIGHT)
    floor.close_days(NEXT)
    assert floor.report(NEXT)["revision"] == 1
    assert floor.get(TABLE)["pit"] == "main"


def test_pits_and_names_come_in_every_form(floor, pitbook):
    floor.patch(TABLE, name="Dragon", pit="salon", from_=NEXT)
    floor.close_days(NEXT)
    assert [row["pit"] for row in csv_rows(floor.report("2026-07", format="csv", section="pits").data)] == [
        "main",
        "salon",
        "",
    ]
    assert workbook(floor.report("2026-07", format="xlsx").data)["Pits"]["A3"].value == "salon"
    for shown in (pdf_text(floor.report("2026-07", format="pdf").data), pitbook("report", "monthly", "lv", "2026-07")):
        assert shown.index("By pit") < shown.index("salon") < shown.index("By table") < shown.index("Dragon")


def test_a_moved_table_verifies_before_and_after_its_days_are_revised_and_after_a_rebuild(floor, pitbook, tmp_path):
    def verify():
        pitbook("verify", "--processes=1")
        pitbook("export", "lv", "--from", NEXT, "--to", "2026-07-06", "--output", tmp_path / "days.jsonl")
        pitbook("verify", tmp_path / "days.jsonl", "--processes=1", "--public-key", tmp_path / "key.pem")

    (tmp_path / "key.pem").write_text(pitbook("keys", "public"))
    floor.patch(TABLE, name="Dragon", pit="salon", from_=NEXT)
    verify()
    pitbook("rebuild")
    floor.close_days(NEXT)
    assert pits(floor, NEXT) == [("main", "7.00", "0.00"), ("salon", "-38.00", "2.00")]
    verify()


def test_a_change_is_one_entry_however_often_it_is_sent(floor):
    for _ in range(2):
        assert part(floor.patch(TABLE, name="Dragon", pit="salon", retired=False), "id", "name") == ("A", "Dragon")
    (entry,) = (each for each in floor.journal("A") if each["kind"] == "table_change")
    assert part(entry, "name", "pit", "from_day", "actor") == ("Dragon", "salon", entry["gaming_day"], "admin")
    assert "retired" not in entry


def test_a_refused_change_names_the_way_out_and_writes_nothing(floor):
    floor.close_days("2026-07-31")
    floor.lock("2026-07")
    before = floor.journal("A")
    refused = floor.patch(TABLE, status=409, name="Dragon", pit="salon", from_="2026-07-31")
    assert refused["code"] == "period_locked"
    assert "from 2026-08-01 or later" in refused["detail"]
    assert floor.patch(TABLE, status=422)["code"] == "no_change"
    assert floor.patch(TABLE, status=422, retired=True, from_=NEXT)["code"] == "from_without_pit"
    floor.patch(TABLE, "supervisor", status=403, name="Dragon")
    floor.patch("/v1/tables/Z", status=404, name="Dragon")
    assert floor.journal("A") == before


def test_a_table_is_retired_only_with_its_shifts_counted_and_its_tabs_settled(floor):
    def refusal():
        return floor.patch(TABLE, status=409, retired=True)["detail"]

    floor.record("shifts", "supervisor", table="A", at=at("22:00", NEXT), opener="1000")
    assert "First close and count shift 1, and collect, waive, write off or refund its open tabs (1)." in refusal()
    floor.record("commission", table="A", at=at("22:10", NEXT), action="collect", patron="P1", amount="2")
    floor.record("shifts/1/close", "supervisor", table="A", at=at("23:00", NEXT), closer="1002")
    assert refusal().endswith("First count shift 1.")
    floor.record("shifts/1/count", "finance", table="A", cash="0")
    assert floor.patch(TABLE, retired=True)["retired"]


def test_a_retired_table_loses_no_hand_and_flags_only_play_during_its_retirement(floor):
    def hand(**more):
        return floor.hand(PLAYER_WINS, wager("banker", "5"), table="B", **more)

    def pit():
        return floor.get("/v1/pit", property="lv")

    floor.patch("/v1/tables/B", retired=True)
    late, after = hand(at=at()), hand()
    assert ["table_retired" in each["flags"] for each in (late, after, floor.void(late))] == [False, True, False]
    assert [table["table"] for table in pit()["tables"]] == ["A", "BAC-1"]
    assert pit()["totals"][0]["win"] == "5.00"
    assert after["hash"] in [each["hash"] for each in pit()["exceptions"]]
    assert not floor.patch("/v1/tables/B", retired=False)["retired"]
    assert (hand()["flags"], hand(at=after["at"])["flags"]) == ([], ["table_retired"])
    assert [table["table"] for table in pit()["tables"]] == ["A", "B", "BAC-1"]
