from datetime import date, timedelta

from service.reports.days.closing import build_day
from tests.casino import BANKER_WINS, PLAYER_WINS, at, part, wager


def test_a_fiscal_year_may_start_in_any_month(api):
    for month in range(1, 13):
        home, first = f"home-{month}", date(2025, month, 1)
        api.add_property(home, fiscal_year_starts=month, opens_on="2024-01-01")
        api.add_table(home, property=home)
        eve, second = first - timedelta(1), first + timedelta(1)
        for day, stake in [(eve, 1), (first, 20), (second, 300)]:
            api.hand(PLAYER_WINS, wager("banker", stake), at=at(day=day), table=home)
            build_day(api.database, home, day)
        year = 2025 if month == 1 else 2026
        (to_date,) = api.report(str(second), home)["year_to_date"]
        assert part(to_date, "first_day", "win") == (str(first), "320.00")
        assert [part(row, "quarter", "win") for row in api.report(f"{year}-Q1", home)["comparison"]] == [
            (f"{year}-Q1", "320.00"),
            (f"{year - 1}-Q4", "1.00"),
            (f"{year - 1}-Q1", None),
        ]


def test_the_month_and_year_to_date_end_with_the_day_itself_closed_or_not(casino):
    for day, stake in [("2026-06-30", 100), ("2026-07-01", 2000), ("2026-07-02", 30000), ("2026-07-03", 400000)]:
        casino.hand(BANKER_WINS, wager("banker", stake), at=at(day=day))
    casino.close_days("2026-07-01")
    report = casino.report("2026-07-02")
    assert part(report, "status", "missing_days", "seal") == ("provisional", [], None)
    assert part(report["month_to_date"][0], "handle", "commission_outstanding") == ("32000.00", "1605.00")
    assert part(report["year_to_date"][0], "handle", "commission_outstanding") == ("32100.00", "1605.00")
    assert [row["day"] for row in report["days"]] == ["2026-07-01", "2026-07-02"]


def test_an_earlier_day_that_is_not_closed_is_named_as_missing(casino):
    casino.hand(PLAYER_WINS, wager("banker", "5"), at=at(day="2026-07-03"))
    report = casino.report("2026-07-04")
    assert (report["missing_days"], report["month_to_date"][0]["win"]) == (["2026-07-03"], "0.00")
