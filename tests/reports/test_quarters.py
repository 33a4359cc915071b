from datetime import date

import pytest

from service.reports.days.closing import build_day
from tests.casino import PLAYER_WINS, TIE, at, part, wager


def house_wins(casino, amount, day, patron="P1", **more):
    bet = "banker" if amount > 0 else "player"
    return casino.hand(PLAYER_WINS, wager(bet, abs(amount), patron), at=at(day=day), **more)


def by_basis(report, section, currency="USD"):
    return {row["basis"]: row for row in report[section] if row["currency"] == currency}


@pytest.fixture
def two_quarters(casino):
    """2026-Q2 wins 1,000 of 4,000 at one table on two days. 2026-Q3 wins 1,500 of 3,000 on three table days."""
    casino.add_table("BAC-2")
    house_wins(casino, 2500, "2026-04-01")
    house_wins(casino, -1500, "2026-06-30")
    house_wins(casino, 2000, "2026-07-01")
    house_wins(casino, -750, "2026-07-01", "P2", table="BAC-2")
    house_wins(casino, 250, "2026-09-30", "P2")
    casino.close_days("2026-09-30")
    return casino


def test_a_quarter_is_set_against_the_one_before_in_money_percent_and_points(two_quarters):
    report = two_quarters.report("2026-Q3")
    compared, changes = by_basis(report, "comparison"), by_basis(report, "changes")
    names = ("quarter", "coverage", "win", "tables_in_play", "table_days", "win_per_table_day")
    assert part(compared["current"], *names) == ("2026-Q3", "full", "1500.00", 2, 3, "500.00")
    assert part(compared["previous_quarter"], *names) == ("2026-Q2", "full", "1000.00", 1, 2, "500.00")
    assert part(compared["year_earlier"], *names) == ("2025-Q3", "none", None, None, None, None)
    names = ("win_change", "win_growth", "handle_growth", "win_rate_change", "tables_in_play_change", "hold_change")
    assert part(changes["previous_quarter"], *names) == ("500.00", 0.5, -0.25, 0.25, 1, None)
    assert set(part(changes["year_earlier"], *names)) == {None}

    assert [part(row, "patron", "win") for row in report["largest_patrons"]] == [("P1", "2000.00"), ("P2", "-500.00")]
    assert [part(row, "day", "win") for row in report["largest_days"]] == [
        ("2026-07-01", "1250.00"),
        ("2026-09-30", "250.00"),
    ]
    assert len(report["days"]) == 92
    assert part(report["days"][-1], "cumulative_win", "range_high") == part(report["luck"][0], "win", "range_high")

    note = report["disclosure"][0]["text"]
    assert "a win of USD 1,500.00 on wagers of USD 3,000.00, against a win of USD 1,000.00 in 2026-Q2." in note
    assert "above the theoretical win and within the range" in note
    assert "P1" not in note


def test_the_bridge_leads_from_the_earlier_win_to_this_one_and_the_note_tells_it(two_quarters):
    """With edges of 1.0579% and 1.2351%, the theoretical win was 26.45 + 18.53 = 44.98, and is 23.80 + 9.26 = 33.06."""
    report = two_quarters.report("2026-Q3")
    bridges, names = by_basis(report, "bridge"), ("period", "earlier_win", "volume", "mix", "luck", "win")
    assert part(bridges["previous_quarter"], *names) == ("2026-Q2", "1000.00", "-11.25", "-0.67", "511.92", "1500.00")
    assert part(bridges["year_earlier"], *names) == ("2025-Q3", None, None, None, None, None)
    assert (
        "Against 2026-Q2, win rose by USD 500.00: the volume of wagers took away USD 11.25, the mix of bets took away "
        "USD 0.67, and luck added USD 511.92."
    ) in report["disclosure"][0]["text"]


def test_the_note_gives_rolling_and_other_play_apart(casino):
    casino.record("shifts", "supervisor", at=at("20:00"), opener="10000")
    casino.record("movements", at=at("20:30"), type="buy_in", amount="2000")
    casino.hand(PLAYER_WINS, wager("banker", "500"), wager("banker", "800", "V1", stake_type="rolling"), at=at())
    casino.hand(PLAYER_WINS, wager("player", "600", "V1", stake_type="rolling"), at=at())
    casino.record("shifts/1/close", "supervisor", at=at("22:00"), closer="8700")
    casino.record("shifts/1/count", "finance", cash="2000")
    casino.close_days("2026-07-04")
    assert (
        "Rolling volume was USD 800.00, with a win rate of 25.00%. "
        "Non-rolling drop was USD 2,000.00, with a hold of 25.00%."
    ) in casino.report("2026-Q3")["disclosure"][0]["text"]


def test_a_locked_quarters_report_never_changes(two_quarters):
    casino = two_quarters
    casino.lock("2026-Q3")
    locked = casino.report("2026-Q3")
    casino.add_table("EURO", currency="EUR")
    for table in ("BAC-2", "EURO"):
        for day in ("2025-08-01", "2026-05-01", "2026-08-01"):
            house_wins(casino, 9000, day, "P3", table=table)
    casino.void(casino.journal()[1])
    casino.post("/v1/properties/lv/reports/daily/2026-08-01", by="finance", status=202)
    assert casino.report("2026-Q3") == locked
    casino.close_days("2026-09-30")
    assert casino.report("2026-Q3") == locked
    assert locked["seal"]["signature"]


def test_a_partly_covered_quarter_says_so_and_a_loss_has_no_percentage(casino):
    house_wins(casino, -400, "2025-09-29")
    house_wins(casino, 100, "2026-07-01")
    for day in (date(2025, 9, 29), date(2025, 9, 30), date(2026, 7, 1)):
        build_day(casino.database, "lv", day)
    report = casino.report("2026-Q3")
    earlier = by_basis(report, "comparison")["year_earlier"]
    assert part(earlier, "coverage", "days_closed", "days", "win") == ("partial", 2, 92, "-400.00")
    assert part(by_basis(report, "changes")["year_earlier"], "win_change", "win_growth") == ("500.00", None)
    assert report["disclosure"][0]["text"].startswith("In the 1 of 92 days of 2026-Q3 that are reported")
    assert "2025-Q3" not in report["disclosure"][0]["text"]


def test_a_table_is_in_play_when_it_deals_or_opens_a_shift_and_the_house_banks_it(casino):
    casino.hand(TIE, at=at())
    for table, game in [("IDLE", "punto_banco"), ("OPEN", "mini_baccarat"), ("CHEMIN", "chemin_de_fer")]:
        casino.add_table(table, game)
        if table != "IDLE":
            casino.record("shifts", "supervisor", table=table, at=at(), opener="0")
    casino.close_days("2026-07-04")
    assert casino.report("2026-Q3")["comparison"][0]["tables_in_play"] == 2


def test_a_quarter_that_a_months_lock_made_final_keeps_that_seal_when_it_is_locked_itself(two_quarters):
    two_quarters.lock("2026-09")
    final = two_quarters.report("2026-Q3")
    assert final["status"] == "locked"
    assert final["seal"]["signature"]
    two_quarters.lock("2026-Q3")
    assert two_quarters.report("2026-Q3") == final


def test_the_disclosure_counts_no_day_before_the_first_play(casino):
    def note(quarter="2026-Q2"):
        return casino.report(quarter)["disclosure"][0]["text"].partition(", baccarat")[0]

    casino.record("movements", at=at(day="2026-06-20"), type="buy_in", amount="100")
    for day in ("2026-06-27", "2026-07-02"):
        casino.hand(PLAYER_WINS, wager("banker", "100"), at=at(day=day))
    casino.close_days("2026-06-28")
    assert note() == "In the 2 of 4 days of 2026-Q2 that are reported, from the first play on 2026-06-27"
    casino.close_days("2026-07-03")
    assert note() == "In 2026-Q2, from the first play on 2026-06-27"
    assert note("2026-Q3") == "In the 3 of 92 days of 2026-Q3 that are reported"
