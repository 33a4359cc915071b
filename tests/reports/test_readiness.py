"""What stops a lock, and what a controller is told before it."""

from service.audit.readiness import warnings
from tests.casino import BANKER_WINS, at, part, report_path, wager
from tests.reports.test_taxes import other, tax, win


def readiness(casino, period="2026-07", **query):
    return casino.get(f"/v1/properties/lv/{report_path(period)}/readiness", **query)


def codes(rows):
    return [row["code"] for row in rows]


def warned(casino, code, period="2026-07", **query):
    rows = readiness(casino, period, **query)["warnings"]
    return [part(each, "amount", "detail") for each in rows if each["code"] == code]


def shift(casino, day, short=0, drop=0):
    number = casino.record("shifts", "supervisor", opener="10000", at=at("18:00", day))["shift"]
    if drop:
        casino.record("movements", type="buy_in", amount=drop, at=at("19:00", day))
    casino.record(f"shifts/{number}/close", "supervisor", closer=10000 - drop - short, at=at("20:00", day))
    return lambda: casino.record(f"shifts/{number}/count", "finance", cash=drop)


def test_a_period_is_ready_just_when_its_lock_would_be_taken(casino):
    count = shift(casino, "2026-06-30")
    found = readiness(casino)
    assert (found["ready"], found["first_day"]) == (False, "2026-06-30")
    assert codes(found["blockers"]) == ["days_due", "uncounted_shifts"]
    assert all(each["detail"] in casino.lock("2026-07", 409)["detail"] for each in found["blockers"])
    count()
    casino.close_days("2026-07-31")
    assert part(readiness(casino), "ready", "blockers", "warnings") == (True, [], [])
    casino.lock("2026-07")
    assert codes(readiness(casino)["blockers"]) == ["already_locked"]
    assert codes(readiness(casino, "2199-Q4")["blockers"]) == ["period_not_ended", "days_due"]


def test_money_outside_any_shift_is_shown_until_it_is_voided_or_a_shift_takes_it_in(casino):
    before_any = casino.hand(BANKER_WINS, wager("player", "100"), at=at("12:00", "2026-07-01"))
    shift(casino, "2026-07-02")()
    between = casino.hand(BANKER_WINS, wager("banker", "40"), at=at("12:00", "2026-07-03"))
    casino.hand(BANKER_WINS, at=at("12:05", "2026-07-03"))
    casino.hand(BANKER_WINS, wager("player", "7"), at=at("12:00", "2026-08-01"))
    ((amount, detail),) = warned(casino, "outside_shift")
    assert amount == "140.00"
    assert detail.startswith(f"Entries {before_any['seq']}, {between['seq']} moved money outside any shift")
    casino.void(before_any)
    casino.record(
        "shifts", "supervisor", opener="10000", at=at("11:00", "2026-07-03"), move_entries=True, reason="Late"
    )
    assert warned(casino, "outside_shift") == []


def test_over_short_is_large_above_a_hundredth_of_the_drop_or_the_amount_asked_for(casino):
    for day, short in [("2026-07-01", 50), ("2026-07-02", 51), ("2026-07-03", -200)]:
        shift(casino, day, short, drop=5000)()
    detail = "The counts differ from the play: shift 3 is 200.00 over, shift 2 is 51.00 short."
    assert warned(casino, "over_short") == [("251.00", detail)]
    assert warned(casino, "over_short", over_short="199.99")[0][0] == "200.00"


def test_old_markers_and_mismatched_trips_are_shown(casino):
    casino.add_cage(opens_at=at("08:00", "2026-07-01"))
    casino.at_cage("limits", "finance", at=at(), patron="P1", limit="1000")
    casino.move_at_cage("marker", "300", "brought_forward", issued="2026-05-03", at=at())
    casino.move_at_cage("marker", "200", "chips", at=at())
    casino.move_at_cage("marker_payment", "50", "cash", at=at())
    casino.at_cage("trips", at=at(), id="T1", patrons=["V1"], terms={"commission": "0.01"})
    casino.move_at_cage("rolling_out", "900", "cash", "V1", at=at("21:05"))
    casino.hand(BANKER_WINS, wager("player", "400", "V1", stake_type="rolling"), at=at("21:10"))
    casino.at_cage("trips/T1/settle", at=at("22:00"), tender="cash")
    assert warned(casino, "old_markers") == []
    assert warned(casino, "old_markers", "2026-08")[0][0] == "250.00"
    detail = "Trip T1 was settled with a turnover of 900.00 and a volume of 400.00."
    assert warned(casino, "turnover_mismatch") == [("500.00", detail)]


def test_a_tax_or_other_revenue_that_seems_forgotten_is_shown(casino):
    for month in ("2026-07", "2026-08", "2026-09"):
        win(casino, month, 100)
    casino.close_days("2026-09-10")
    tax(casino, first="2026-08")
    other(casino, "2026-08", "1")
    assert warned(casino, "no_tax", "2026-Q3") == [(None, "No tax applies to the revenue of 2026-07.")]
    assert warned(casino, "no_other_revenue", "2026-Q3")[0][1].endswith("and not for 2026-09.")


def test_a_table_that_keeps_no_shifts_is_not_read_to_the_end(casino, monkeypatch):
    monkeypatch.setattr(warnings, "_MOST_ENTRIES", 2)
    for _ in range(3):
        win(casino, "2026-07", 100)
    detail = "Entries 2, 3, at least, moved money outside any shift, so no count has checked it."
    assert warned(casino, "outside_shift") == [("200.00", detail)]
