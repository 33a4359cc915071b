"""What an import writes, and when it writes nothing."""

import pytest

from tests.casino import BANKER_WINS, at, wager
from tests.imports.logs import HEADER, NIGHT, NIGHT_TOTALS, Importer, edited, faults, text_of, totals


def hands(casino, *fields, table="BAC-1"):
    found = [entry for entry in casino.journal(table) if entry["kind"] == "hand"]
    return [tuple(entry[field] for field in fields) for entry in found]


def test_hands_are_booked_at_the_propertys_local_time_in_their_shoes(load, casino):
    result = load(NIGHT)
    assert (totals(result), result["added"]) == (NIGHT_TOTALS, 3)
    assert hands(casino, "at", "shoe", "number", "actor") == [
        ("2026-07-15T04:03:10Z", 1, 1, "import"),
        ("2026-07-15T04:04:20Z", 1, 2, "import"),
        ("2026-07-15T05:30:30Z", 2, 1, "import"),
    ]
    assert casino.totals("2026-07-14")["win"] == "-1047.50"


def test_a_header_can_say_that_times_are_in_utc(load, casino):
    load(text_of(NIGHT, HEADER.replace("at,", "Time (UTC),", 1)), "--actor", "Ann")
    assert hands(casino, "at", "actor")[0] == ("2026-07-14T21:03:10Z", "Ann")


def test_commission_is_collected_with_the_hand_and_a_tab_tables_full_payout_is_no_mispay(load, casino):
    result = load(text_of([f"{NIGHT[0]},1250.00", f"{NIGHT[1]},-40", f"{NIGHT[4]},-200"], f"{HEADER},paid"))
    day = casino.totals("2026-07-14")
    assert (day["commission_collected"], day["mispaid"], casino.tabs()) == ("62.50", "100.00", {})
    assert result["flags"] == {"mispay": 1}


def test_a_logs_shoes_follow_the_tables_own_and_leave_live_play_alone(load, casino):
    casino.hand(BANKER_WINS, wager("banker", "100"), at=at(day="2026-08-01"))
    load(NIGHT + edited(NIGHT, "07-14", "07-15"))
    casino.hand(BANKER_WINS, at=at("21:05", day="2026-08-01"))
    assert hands(casino, "shoe", "number") == [(1, 1), (2, 1), (2, 2), (3, 1), (4, 1), (4, 2), (5, 1), (1, 2)]
    assert casino.tabs() == {"P1": "5.00"}


def test_a_log_with_no_shoes_gets_one_a_gaming_day(load, casino):
    load("at,outcome\n2026-07-14 23:00,B\n2026-07-15 05:59,P\n2026-07-15 06:00,T\n")
    assert hands(casino, "shoe", "number") == [(1, 1), (1, 2), (2, 1)]


def test_a_date_alone_is_a_gaming_day(load, casino):
    assert "--map time=COLUMN" in load.refusal("date,outcome\n2026-07-14,B\n")
    load("date,hand,outcome\n2026-07-14,1,B\n2026-07-14,2,B\n")
    assert hands(casino, "gaming_day", "number") == [("2026-07-14", 1), ("2026-07-14", 2)]


def test_nothing_is_written_while_any_row_is_bad_unless_it_is_skipped(load, casino):
    log = edited(NIGHT, "player,P2,2,banker", "banker,P2,2,banker")
    assert "Nothing was written" in load.run(log).stdout
    assert (faults(load(log, status=1)), hands(casino)) == ([(6, "outcome_mismatch")], [])
    assert load(log, "--skip-rejected")["added"] == len(hands(casino)) == 2


def test_a_dry_run_uses_the_rules_in_force_at_each_hand_and_writes_nothing(load, casino):
    casino.record("rules", "admin", rules={"tie_pays": 9}, at=at("21:04", day="2026-07-14"))
    casino.record("rules", "admin", rules={"tie_pays": 8, "variant": "ez"}, at=at(day="2026-07-20"))
    assert (load(NIGHT, "--dry-run")["win"], hands(casino)) == ("-1072.50", [])


def test_times_outside_the_books_are_rejected(load):
    log = [NIGHT[2].replace("2026", "2024"), NIGHT[4].replace("2026", "2150")]
    assert faults(load(log, status=1)) == [(2, "before_opening"), (3, "at_in_future")]


def test_a_locked_day_needs_prior_period_unless_its_hands_are_booked_already(load, casino):
    log = edited(NIGHT, "2026-07", "2025-01")
    load(log[:4])
    casino.close_days(through="2025-01-31")
    casino.lock("2025-01")
    assert faults(load(log, status=1)) == [(6, "period_locked")]
    assert load(log, "--prior-period")["flags"] == {"prior_period": 1}
    assert casino.totals("2025-01")["hands"] == 2


def test_each_row_goes_to_its_own_table_and_currencies_are_not_added(tmp_path, environment, casino):
    casino.add_table("BAC-2", currency="EUR")
    log = text_of([f"BAC-1,{NIGHT[4]}", f"BAC-2,{NIGHT[4]}", f"BAC-3,{NIGHT[4]}"], f"table,{HEADER}")
    load = Importer(tmp_path, environment)
    assert faults(load(log, "--table", "BAC-2", status=1)) == [(2, "other_table"), (4, "other_table")]
    result = load(log, "--skip-rejected")
    assert (faults(result), result["win"]) == ([(4, "unknown_table")], None)
    assert [(row["currency"], row["win"]) for row in result["totals"]] == [("EUR", "300.00"), ("USD", "300.00")]
    assert hands(casino, "shoe") == hands(casino, "shoe", table="BAC-2") == [(1,)]


def test_an_amount_in_another_currency_is_rejected(load):
    assert faults(load(edited(NIGHT, "300.00", "€300.00"), status=1)) == [(6, "wrong_currency")]


def test_an_import_needs_a_house_banked_table_and_times(tmp_path, environment, casino):
    casino.add_table("CDF", game="chemin_de_fer")
    load = Importer(tmp_path, environment)
    assert "Patrons bank at table 'CDF'" in load.refusal(NIGHT, "--table", "CDF")
    assert "no table 'BAC-9'" in load.refusal(NIGHT, "--table", "BAC-9")
    assert "Give --table" in load.refusal(NIGHT)
    assert "--map at=COLUMN" in load.refusal("outcome\nB\n", "--table", "BAC-1")


def clock_log(day, *clocks):
    return text_of([f"{day} {clock},B" for clock in clocks], "at,outcome")


def test_the_hour_that_happens_twice_is_told_apart_by_row_order(load, casino):
    load(clock_log("2025-11-02", "00:50", "01:10", "01:50", "01:10", "02:05"))
    assert [moment[11:16] for (moment,) in hands(casino, "at")] == ["07:50", "08:10", "08:50", "09:10", "10:05"]


@pytest.mark.parametrize("clocks", [("00:50", "01:10", "01:50", "02:05"), ("02:05", "01:50", "01:10", "00:50")])
def test_a_repeated_time_that_row_order_does_not_settle_is_rejected(load, clocks):
    assert faults(load(clock_log("2025-11-02", *clocks), status=1)) == [(3, "repeated_time"), (4, "repeated_time")]


def test_a_time_that_the_clocks_skip_is_rejected(load):
    assert faults(load(clock_log("2026-03-08", "01:59", "02:30", "03:00"), status=1)) == [(3, "skipped_time")]


@pytest.mark.parametrize(
    ("zone", "moment"),
    [("UTC+8", "13:03:10"), ("GMT +05:30", "15:33:10"), ("UTC-2", "23:03:10"), ("Asia/Macau", "13:03:10")],
)
def test_a_header_can_give_the_zone_of_its_times(load, casino, zone, moment):
    load(text_of(NIGHT, HEADER.replace("at,", f"Time ({zone}),", 1)))
    assert hands(casino, "at")[0] == (f"2026-07-14T{moment}Z",)


def test_another_currency_in_a_header_or_a_column_is_not_booked_as_the_tables(load):
    assert faults(load(text_of(NIGHT[4:], f"{HEADER} (EUR)"), status=1)) == [(2, "wrong_currency")]
    log = text_of([f"{NIGHT[0]},usd", f"{NIGHT[4]},HKD"], f"{HEADER} ($),Currency")
    assert faults(load(log, status=1)) == [(3, "wrong_currency")]
