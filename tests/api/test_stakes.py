"""Rolling and free stakes, from a terminal to the searches, ratings and views."""

import csv
from decimal import Decimal

import pytest

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, TIE, at, part, wager

APART = ("rolling_wagered", "rolling_volume", "rolling_win", "promo_played", "promo_taken", "promo_paid")


def staked(chips, bet, amount, patron="P1", **more):
    return wager(bet, amount, patron, stake_type=chips, **more)


def test_naming_cash_is_the_same_request_as_naming_nothing_and_stores_no_type(casino, owner):
    first = casino.hand(BANKER_WINS, staked("cash", "banker", 100), key="once")
    assert casino.hand(BANKER_WINS, wager("banker", 100), key="once") == first
    assert first["wagers"][0]["stake_type"] == "cash"
    casino.hand(BANKER_WINS, staked("rolling", "banker", 100), key="once", status=422)
    assert owner.execute("SELECT count(*) FROM journal WHERE text LIKE '%stake_type%'").fetchone() == (0,)
    assert owner.execute("SELECT stake_type FROM wagers").fetchall() == [(None,)]
    assert owner.execute("SELECT stake_type FROM audit.wagers").fetchall() == [("cash",)]


@pytest.mark.parametrize(("route", "body"), [("hands", BANKER_WINS), ("misdeals", {"reason": "Exposed"})])
def test_a_player_banked_table_refuses_a_type_of_stake(casino, route, body):
    casino.add_table("CDF-1", "chemin_de_fer")
    wagers = [{"patron": "P2", "amount": 10, "stake_type": "rolling"}]
    problem = casino.record(route, table="CDF-1", status=422, **body, wagers=wagers)
    assert (problem["code"], problem["errors"][0]["pointer"]) == ("wrong_game", "/wagers/0/stake_type")


@pytest.mark.parametrize(
    ("second", "flagged"),
    [
        (staked("coupon", "tie", 5, seat=2), True),
        (staked("coupon", "banker", 5, "P2"), False),
        (staked("promo", "banker", 5), False),
    ],
)
def test_only_a_second_coupon_of_one_patron_is_flagged(casino, second, flagged):
    assert ("extra_coupon" in casino.hand(TIE, staked("coupon", "banker", 5), second)["flags"]) == flagged


def test_a_winning_coupon_runs_up_a_tab_and_paying_a_lost_one_is_a_mispay(casino):
    won, lost = staked("coupon", "banker", 100, commission_method="tab"), staked("promo", "player", 40, paid=40)
    assert "mispay" in casino.hand(BANKER_WINS, won, lost, at=at())["flags"]
    assert casino.tabs() == {"P1": "5.00"}
    assert part(casino.totals(), "win", "mispaid", "promo_paid") == ("-95.00", "40.00", "95.00")


def test_a_batch_takes_types_and_a_replacement_moves_a_wager_from_one_to_another(casino, owner):
    body = {"at": at(), **PLAYER_WINS, "wagers": [staked("rolling", "banker", 300)]}
    casino.record("batch", events=[{"key": "one", "type": "hands", "body": body}])
    assert part(casino.totals(), *APART) == ("300.00", "300.00", "300.00", "0.00", "0.00", "0.00")
    casino.void(casino.journal()[-1], replacement={**PLAYER_WINS, "wagers": [staked("promo", "banker", 300)]})
    assert part(casino.totals(), *APART) == ("0.00", "0.00", "0.00", "300.00", "300.00", "0.00")
    sums = owner.execute("SELECT sum(rolling_volume), sum(promo_taken) FROM audit.figures").fetchone()
    assert sums == (0, Decimal("300.00"))


def test_a_free_stake_is_no_handle_and_its_expected_cost_is_in_every_theoretical_win(casino):
    casino.record("shifts", "supervisor", at=at("20:00"), opener=0)
    casino.hand(TIE, staked("coupon", "player", 10_000), staked("rolling", "player", 1000), at=at())
    # Player wins 44.62466% of hands, and its edge is 1.23508%.
    expected, report = ("1000.00", "-4450.12"), casino.report()
    shift, shoe = casino.get("/v1/tables/BAC-1/shifts/1"), casino.get("/v1/tables/BAC-1/shoes/1")["figures"]
    for row in (*report["totals"], *report["bets"], shift, shoe):
        assert part(row, "handle", "theoretical_win") == expected
    assert part(shift, "pushed", "pushes", "promo_taken") == ("1000.00", 2, "0.00")
    # The patron gains 11,000 on 44.62466% of hands, and loses 1,000 on 45.85974%.
    assert round(Decimal(report["luck"][0]["standard_deviation"])) == 5886
    (rating,) = casino.get("/v1/patrons/P1/rating")["totals"]
    assert part(rating, "handle", "theoretical_loss", "luck") == (*expected, "-4450.12")
    (statement,) = casino.get("/v1/patrons/P1/statement", from_=NIGHT)["totals"]
    assert part(statement, "staked", "promo_played") == ("1000.00", "10000.00")


def test_one_wager_meets_a_searchs_type_patron_and_least_amount(casino):
    hands = [
        casino.hand(TIE, wager("banker", 500), staked("rolling", "banker", 50, "P2"), at=at("21:00"))["seq"],
        casino.hand(TIE, staked("rolling", "banker", 500), staked("rolling", "tie", 5), at=at("21:01"))["seq"],
        casino.hand(TIE, wager("banker", 5), staked("coupon", "banker", 500), at=at("21:02"))["seq"],
    ]

    def found(chips, **more):
        return [hands.index(hand["seq"]) for hand in casino.every("/v1/hands", stake_type=chips, limit=1, **more)]

    assert (found("rolling"), found("cash"), found("promo")) == ([0, 1], [0, 2], [])
    assert (found("rolling", patron="P1"), found("cash", patron="P2")) == ([1], [])
    assert (found("rolling", min_amount=100), found("cash", min_amount=100)) == ([1], [0])
    lines = casino.get("/v1/hands", stake_type="coupon", format="csv").text.splitlines()
    assert [row["stake_type"] for row in csv.DictReader(lines)] == ["cash", "coupon"]


def test_the_odds_give_rolling_win_rates_and_the_cost_of_free_stakes(casino):
    odds = casino.get("/v1/odds")
    assert [f"{odds['rolling_win_rates'][bet]:.4%}" for bet in ("banker", "player")] == ["2.3707%", "2.6932%"]
    assert f"{odds['free_stake_costs']['player']:.4%}" == "44.6247%"


def test_every_part_of_a_report_leaves_player_banked_tables_out_of_other_play(casino):
    casino.add_table("CDF-1", "chemin_de_fer")
    for table, closer, count in (("BAC-1", 700, {"cash": 1000}), ("CDF-1", 940, {"cash": 50, "cagnotte": 0})):
        casino.record("shifts", "supervisor", table=table, at=at("20:00"), opener=1000)
        casino.record("shifts/1/close", "supervisor", table=table, at=at("23:00"), closer=closer)
        casino.record("shifts/1/count", "finance", table=table, **count)
    casino.hand(PLAYER_WINS, staked("rolling", "banker", 450), at=at("21:00"))
    casino.close_days("2026-07-05")

    def other_play(row):
        return part(row, "non_rolling_drop", "non_rolling_win", "non_rolling_hold")

    house, patrons = ("1000.00", "250.00", 0.25), ("0.00", "0.00", None)
    day, quarter = casino.report(NIGHT), casino.report("2026-Q3")
    shifts = [casino.get(f"/v1/tables/{table}/shifts/1") for table in ("BAC-1", "CDF-1")]
    for rows in (day["tables"], day["games"], day["shifts"], quarter["tables"], shifts):
        assert list(map(other_play, rows)) == [house, patrons]
    for rows in (day["totals"], casino.report("2026-07-05")["year_to_date"], quarter["totals"], quarter["months"]):
        assert (rows[0]["drop"], other_play(rows[0])) == ("1050.00", house)
    assert (quarter["comparison"][0]["rolling_volume"], other_play(quarter["comparison"][0])) == ("450.00", house)


def test_a_revision_lists_changes_in_other_play_only_beside_rolling_chips(casino):
    casino.record("shifts", "supervisor", at=at("20:00"), opener=1000)
    casino.record("shifts/1/close", "supervisor", at=at("23:00"), closer=700)
    casino.close_days(NIGHT)
    casino.record("shifts/1/count", "finance", cash=1000)
    casino.close_days(NIGHT)
    casino.hand(PLAYER_WINS, staked("rolling", "banker", 450), at=at("21:00"))
    casino.close_days(NIGHT)
    notes = casino.every(f"/v1/properties/lv/reports/daily/{NIGHT}/revisions")
    _, counted, rolled = ({each["figure"]: each["change"] for each in note["changes"]} for note in notes)
    assert (counted["drop"], "non_rolling_drop" in counted, rolled["non_rolling_win"]) == ("1000.00", False, "-450.00")
