from collections import Counter
from datetime import UTC, date, datetime
from decimal import Decimal

from service.books.calendar import days_between
from service.simulate.casinos import casinos
from service.simulate.floor_plan import EVERY_KIND, floor_plan
from service.simulate.simulation import Simulation, play, set_up
from tests.games.replaying import assert_replays


def test_a_simulated_floor_plays_every_game_by_the_rules_and_shows_a_shortage(api):
    tables = floor_plan("sim", "T", EVERY_KIND)
    simulation = Simulation(property="sim", tables=tables, first=date(2026, 7, 1), last=date(2026, 7, 3), hands=30)
    set_up(api.database, simulation)
    for _ in range(2):  # The second time finds every night played.
        list(play(api.database, simulation))
    api.close_days("2026-07-03")
    report = api.report("2026-07", "sim")
    games = {row["game"]: row for row in report["games"]}
    assert {game: row["hands"] for game, row in games.items()} == {
        "punto_banco": 180,
        "mini_baccarat": 90,
        "chemin_de_fer": 90,
        "baccarat_banque": 90,
    }
    for banked in games["chemin_de_fer"], games["baccarat_banque"]:
        assert Decimal(banked["cagnotte_counted"]) == Decimal(banked["cagnotte"]) > 0
    assert Decimal(games["punto_banco"]["over_short"]) < 0
    assert {"dragon_7", "lucky_6", "dragon_bonus_player"} <= {row["bet"] for row in report["bets"]}
    flags = Counter(flag for entry in api.every("/v1/exceptions") for flag in entry["flags"])
    assert not flags.keys() & {"false_draw", "impossible_card", "late", "no_shift", "under_min", "over_max"}
    assert not flags.keys() & {"marker_overpaid", "overcollected", "commission_carried", "tray_exceeded"}
    for table in tables:
        assert_replays(api.database, table.id)


def test_patrons_play_what_they_buy_many_times_over_and_the_house_expects_a_real_floors_hold(api):
    tables = floor_plan("sim", "T", 2)
    simulation = Simulation(property="sim", tables=tables, first=date(2026, 7, 1), last=date(2026, 7, 5), hands=100)
    set_up(api.database, simulation)
    list(play(api.database, simulation))
    api.close_days("2026-07-05")
    (totals,) = api.report("2026-07", "sim")["totals"]
    drop = Decimal(totals["drop"])
    assert Decimal(totals["handle"]) > 5 * drop
    assert Decimal("0.10") < Decimal(totals["theoretical_win"]) / drop < Decimal("0.25")
    assert totals["commission_outstanding"] == "0.00"


def test_each_of_the_demos_casinos_banks_a_game_on_every_day_of_the_week():
    for casino in casinos(date(2026, 7, 1), datetime(2026, 7, 20, tzinfo=UTC)):
        for day in days_between(casino.first, casino.last):
            assert any(casino.hands_at(table.id, day) for table in casino.tables if table.game.house_banked)
