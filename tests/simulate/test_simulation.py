from collections import Counter
from datetime import date
from decimal import Decimal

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
    assert not flags.keys() & {"false_draw", "impossible_card", "late", "no_shift"}
    for table in tables:
        assert_replays(api.database, table.id)
