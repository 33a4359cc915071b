"""Every figure leads down to entries that add up to it."""

import csv
import io
from collections import defaultdict
from decimal import Decimal
from random import Random

import pytest

from service.reports.tracing import figures as tracing
from service.reports.tracing.cash import CashFigure
from tests.casino import BANKER_WINS, CAGE_ID, NIGHT, PLAYER_WINS, at, part, wager
from tests.model.test_against_the_model import DAY, STEPS, Floor
from tests.reports.shares import (
    ENTRIES,
    LEDGER_ENTRIES,
    assert_add_up,
    assert_shifts_add_up,
    behind,
    figures_in,
    shares,
)


def house_wins(casino, amount, when=None, **more):
    return casino.hand(PLAYER_WINS, wager("banker", amount), at=when or at(), **more)


def some_of_each(figures, random):
    """Two that are not zero for each section and name, since there are thousands."""
    alike = defaultdict(list)
    for section, query, amount in figures:
        alike[section, query["figure"]] += [(section, query, amount)] * bool(amount)
    return [each for group in alike.values() for each in random.sample(group, min(2, len(group)))]


def test_shares_add_up_to_the_figures_of_random_play_with_voids_late_hands_and_a_lock(api, monkeypatch):
    monkeypatch.setattr(tracing, "_TABLES_AT_ONCE", 1)
    floor = Floor(api, seed=1)
    api.patch("/v1/tables/USD-2", pit="salon", from_=str(floor.days[1]))
    for _ in range(STEPS):
        floor.step()
    api.close_days()
    month, days = f"{floor.month_end:%Y-%m}", [*floor.days, floor.today]
    periods = [api.report(period, shift_play_of="USD-1") for period in (month, month[:4], f"{days[2]:%Y-%m}")]
    latest = [api.report(str(day), shift_play=True) for day in days]
    replaced = [
        api.report(report["day"], revision=number, shift_play=True)
        for report in latest
        for number in range(1, report["revision"] or 1)
    ]
    assert periods[0]["status"] == "locked"
    assert replaced
    for reports in (periods, latest, replaced):
        for report in reports:
            assert_shifts_add_up(report)
    figures = [each for report in (*periods, *latest, *replaced) for each in figures_in(report)]
    seen = assert_add_up(api, some_of_each(figures, Random(1)), limit=20)
    assert all(seen[each] for each in ("prior_period", "shift_play", "pits", "bets", "largest_patrons", "voids"))
    assert_add_up(api, [each for each in figures_in(periods[0], ["bets"]) if each[1]["figure"] == "theoretical_win"])

    first, last = floor.days[1:3]
    for line in Random(1).sample(api.get("/v1/properties/lv/trial-balance", from_=first, to=last)["items"], 8):
        columns = {
            "opening": {"to": first - DAY},
            "debit": {"from_": first, "to": last, "side": "debit"},
            "credit": {"from_": first, "to": last, "side": "credit"},
            "closing": {"to": last},
        }
        for column, query in columns.items():
            place = {name: line[name] for name in ("currency", "table", "account")}
            found = behind(api, LEDGER_ENTRIES, limit=5, **place, **query)
            assert sum(Decimal(each["share"]) for each in found) == Decimal(line[column])


def test_a_late_hand_is_behind_the_day_that_it_is_booked_on_and_not_behind_its_locked_month(casino):
    casino.record("shifts", "supervisor", at=at("20:00"), opener="1000")
    early = house_wins(casino, "810")
    casino.record("shifts/1/close", "supervisor", at=at("23:00"), closer="1810")
    casino.record("shifts/1/count", "finance", cash="0")
    casino.close_days("2026-07-31")
    casino.lock("2026-07")
    before = casino.report("2026-07", shift_play_of="BAC-1")
    late = house_wins(casino, "700", at("22:00"))

    assert casino.report("2026-07", shift_play_of="BAC-1") == before
    assert [part(row, "shift", "part", "win") for row in before["shift_play"]] == [(1, "own", "810.00")]
    assert shares(casino, "win", "2026-07", table="BAC-1", shift=1) == [(early["seq"], "810.00")]
    assert shares(casino, "win", late["booked_day"], prior_period=True) == [(late["seq"], "700.00")]
    (row,) = casino.report(late["booked_day"], shift_play=True)["shift_play"]
    assert part(row, "shift", "part", "win", "over_short") == (1, "prior_period", "700.00", "-700.00")


def test_a_hand_that_is_moved_into_a_shift_stays_outside_it_in_the_old_revision(casino):
    hand = house_wins(casino, "300", at("19:00"))
    opener = casino.record("shifts", "supervisor", at=at("20:00"), opener="1000")
    casino.close_days(NIGHT)
    casino.key("boss", ["supervisor"])
    casino.void(opener, "boss", replacement={"at": at("18:00"), "opener": "700", "move_entries": True})
    casino.close_days(NIGHT)

    for revision, rows in ((1, [(1, "0.00", 1), (None, "300.00", 0)]), (2, [(1, "300.00", 1)])):
        found = casino.report(revision=revision, shift_play=True)["shift_play"]
        assert [part(row, "shift", "win", "uncounted_shifts") for row in found] == rows
    own = [(hand["seq"], "300.00")]
    for figure in ("win", "theoretical_win"):
        assert shares(casino, figure, NIGHT, revision=1, table="BAC-1", shift=1) == []
        assert shares(casino, figure, NIGHT, revision=2, no_shift=True) == []
    assert shares(casino, "win", NIGHT, revision=1, no_shift=True) == own
    assert shares(casino, "win", NIGHT, revision=2, table="BAC-1", shift=1) == own


def test_later_pages_keep_to_the_first_pages_moment_while_play_goes_on_and_the_day_closes(casino):
    hands = [house_wins(casino, amount) for amount in ("10", "20")]
    asked = {"figure": "win", "period": NIGHT, "currency": "USD", "limit": 1}
    first = casino.get(ENTRIES, **asked)
    void = casino.void(hands[1])
    casino.close_days(NIGHT)
    second = casino.get(ENTRIES, **asked, cursor=first["next"])
    assert first["total"] == "30.00"
    assert ([each["share"] for each in second["items"]], second["next"], second["total"]) == (["20.00"], None, None)
    assert shares(casino, "win", NIGHT, as_of=hands[0]["recorded_at"]) == [(hands[0]["seq"], "10.00")]

    rows = csv.DictReader(io.StringIO(casino.get(ENTRIES, **asked, format="csv").data.decode("utf-8-sig")))
    assert [part(row, "kind", "share") for row in rows] == [("hand", "10.00"), ("hand", "20.00"), ("void", "-20.00")]
    assert shares(casino, "hands", NIGHT)[-1] == (void["seq"], "-1")


def test_the_cagnotte_and_the_cages_lines_of_revenue_have_their_entries(casino):
    casino.add_table("CF-1", "chemin_de_fer")
    casino.add_cage()
    casino.key("controller", ["finance"])
    casino.record("shifts", "supervisor", table="CF-1", at=at("19:00"), opener="0")
    casino.record("bank", table="CF-1", action="open", patron="Ada", seat=1, amount="1000", at=at("20:00"))
    casino.record("movements", table="CF-1", type="buy_in", amount="500", at=at("20:30"))
    hand = casino.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "banco": True}, table="CF-1", at=at())
    casino.record("shifts/1/close", "supervisor", table="CF-1", at=at("23:00"), closer="0")
    casino.record("shifts/1/count", "finance", table="CF-1", cash="500", cagnotte="50")
    casino.at_cage("limits", "finance", patron="P1", limit="400", at=at("19:00"))
    casino.move_at_cage("marker", "400", "cash", at=at())
    written_off = casino.move_at_cage("write_off", "150", by="controller", reason="Gone", at=at())
    casino.move_at_cage("write_off", "60", by="controller", reason="Gone", at=at(day="2026-07-05"))
    casino.close_days(NIGHT)

    assert shares(casino, "cagnotte", "2026-07") == [(hand["seq"], "50.00")]
    assert shares(casino, "bad_debt", "2026-07") == [(written_off["seq"], "150.00")]
    assert shares(casino, "non_rolling_drop", "2026-07") == []
    assert_add_up(casino, figures_in(casino.report("2026-07"), ["revenue"]))
    for line in casino.get("/v1/properties/lv/general-ledger", to=NIGHT, by_="pit")["items"]:
        asked = {"currency": "USD", "account": line["account"], "from_": NIGHT, "to": NIGHT, "no_pit": True}
        assert Decimal(casino.get(LEDGER_ENTRIES, **asked)["total"]) == Decimal(line["debit"]) - Decimal(line["credit"])
    assert casino.get(LEDGER_ENTRIES, currency="USD", table=CAGE_ID, account="markers")["total"] == "190.00"


def test_an_open_reports_entries_are_those_of_the_moment_at_which_it_was_read(casino):
    hand = house_wins(casino, "10")
    casino.close_days(NIGHT)
    read = casino.send("GET", "/v1/properties/lv/reports/monthly/2026-07", "auditor")
    then = {"as_of": read.headers["Pitbook-As-Of"]}
    late = house_wins(casino, "20")
    casino.close_days(NIGHT)

    assert shares(casino, "win", "2026-07", **then) == [(hand["seq"], "10.00")]
    assert shares(casino, "win", "2026-07") == [(hand["seq"], "10.00"), (late["seq"], "20.00")]
    assert casino.get(LEDGER_ENTRIES, currency="USD", account="gaming_win", **then)["total"] == "-10.00"


def test_a_patrons_cash_and_markers_have_their_entries(casino):
    casino.add_cage()
    casino.post("/v1/patrons/P1/aliases", {"alias": "Pat", "reason": "One person"}, "finance")
    for patron, amount in (("P1", "6000"), ("Pat", "5000"), ("P2", "70")):
        casino.record("movements", type="buy_in", patron=patron, amount=amount, at=at())
    casino.void(casino.record("movements", type="buy_in", patron="P1", amount="9", at=at()))
    casino.move_at_cage("deposit", "300", "cash", at=at())
    for patron, amount in (("P1", "40"), ("P2", "25")):
        casino.at_cage("limits", "finance", patron=patron, limit="400", at=at("19:00"))
        casino.move_at_cage("marker", amount, "cash", patron, at=at())
    casino.close_days("2026-07-31")
    casino.lock("2026-07")
    casino.record("movements", type="buy_in", patron="P1", amount="2", at=at())

    def cash(figure, **query):
        asked = {"day": NIGHT, "patron": "P1", "currency": "USD", "figure": figure, **query}
        return [each["share"] for each in behind(casino, "/v1/properties/lv/cash-in/entries", 2, **asked)]

    assert cash("cash_in", booked_by=NIGHT) == ["6000.00", "5000.00", "9.00", "-9.00", "300.00"]
    assert [cash(figure) for figure in ("cage_in", "cash_out", "booked_later")] == [["300.00"], ["40.00"], ["2.00"]]
    (row,) = casino.get("/v1/properties/lv/cash-in", to=NIGHT, late=True)["items"]
    assert all(sum(map(Decimal, cash(figure.value))) == Decimal(row[figure]) for figure in CashFigure)
    owed = behind(casino, LEDGER_ENTRIES, currency="USD", account="markers", table=CAGE_ID, patron="P2")
    assert [each["share"] for each in owed] == ["25.00"]


def test_a_question_that_no_report_answers_is_refused_with_its_cause(casino):
    casino.add_property("macau")
    casino.add_table("M-1", property="macau")
    for query, status, code in (
        ({"table": "M-1"}, 404, "unknown_table"),
        ({"revision": 3}, 404, "unknown_revision"),
        ({"period": "2026-07", "revision": 1}, 422, "not_a_day"),
        ({"period": "July"}, 422, "bad_period"),
        ({"shift": 1}, 422, "no_such_figure"),
        ({"figure": "drop", "bet": "tie"}, 422, "no_such_figure"),
        ({"figure": "comps"}, 422, "no_such_figure"),
        ({"figure": "commission_outstanding", "no_shift": True}, 422, "no_such_figure"),
        ({"pit": "salon", "no_pit": True}, 422, "pit_and_no_pit"),
    ):
        asked = {"figure": "win", "period": NIGHT, "currency": "USD", **query}
        assert casino.get(ENTRIES, status=status, **asked)["code"] == code
    for query, code in (
        ({"account": "gaming_tax"}, "not_recorded"),
        ({"account": "tray", "pit": "a"}, "pit_of_many_days"),
    ):
        assert casino.get(LEDGER_ENTRIES, status=422, currency="USD", **query)["code"] == code
    assert casino.report(status=404, shift_play_of="M-1")["code"] == "unknown_table"


@pytest.mark.parametrize("form", ["csv", "xlsx", "pdf"])
def test_a_report_with_its_shifts_play_downloads(played, form):
    assert played.report(shift_play=True, section="shift_play", format=form).data


def test_a_shift_waits_once_it_is_closed_or_its_day_is_over_until_it_is_counted(casino):
    for table in ("CLOSED", "COUNTED", "IN-PLAY"):
        casino.add_table(table)
        casino.record("shifts", "supervisor", table=table, opener="0")
    for table in ("CLOSED", "COUNTED"):
        casino.record("shifts/1/close", "supervisor", table=table, closer="0")
    casino.record("shifts/1/count", "finance", table="COUNTED", cash="0")
    casino.record("shifts", "supervisor", at=at(), opener="0")
    waiting = casino.every("/v1/properties/lv/shifts", waiting=True)
    assert [part(shift, "table", "status") for shift in waiting] == [("BAC-1", "open"), ("CLOSED", "closed")]


def test_the_pits_theoretical_win_has_the_entries_of_a_supervisors_own_tables(casino):
    casino.add_table("BAC-2")
    for table, stake in (("BAC-1", 300), ("BAC-1", 300), ("BAC-2", 1000)):
        day = casino.hand(PLAYER_WINS, wager("banker", stake), table=table)["gaming_day"]
    casino.key("local", ["supervisor"], tables=["BAC-1"])
    route, asked = "/v1/pit/theoretical-win", {"property": "lv", "day": day, "currency": "USD"}
    for by, steps in (("supervisor", ["3.17", "3.18", "10.58"]), ("local", ["3.17", "3.18"])):
        found = casino.get(route, by, **asked)
        assert [each["share"] for each in found["items"]] == steps
        assert found["total"] == casino.get("/v1/pit", by, property="lv")["totals"][0]["theoretical_win"]
    casino.get(route, "local", 403, **asked, table="BAC-2")
