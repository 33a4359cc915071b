"""Rules and their edges, seen before a table has them."""

from fractions import Fraction

import pytest

from tests.casino import part


def preview(api, game="punto_banco", currency="USD", status=200, **rules):
    return api.post("/v1/rules/preview", {"game": game, "currency": currency, "rules": rules}, "admin", status)


def test_an_edge_follows_the_decks_and_the_pays_and_nothing_is_recorded(api):
    answer = preview(api, decks=6, min_bet=25, side_bets={"player_pair": {"pays": 13}})
    bets = {each["bet"]: each for each in answer["bets"]}
    pair = Fraction(6 * 4 - 1, 6 * 52 - 1)
    assert part(bets["player_pair"], "offered", "pays", "edge") == (True, {"win": "13"}, pytest.approx(1 - 14 * pair))
    assert part(bets["banker_pair"], "offered", "pays", "edge") == (False, {"win": "11"}, pytest.approx(1 - 12 * pair))
    assert answer["rules"]["min_bet"] == "25.00"
    assert api.every("/v1/tables") == []


def test_a_player_banked_game_shows_its_defaults_and_no_edges(api):
    answer = preview(api, "baccarat_banque", "jpy")
    assert part(answer, "currency", "digits", "bets") == ("JPY", 0, [])
    assert part(answer["rules"]["cagnotte"], "rate", "step") == ("0.02", "1")


def test_rules_that_a_table_would_refuse_are_refused_at_their_place(api):
    refused = preview(api, status=422, min_bet=100, max_bet=50)
    assert refused["errors"][0]["pointer"] == "/rules/min_bet"


def test_a_table_can_be_named_as_it_is_set_up(casino):
    body = {"id": "BAC-2", "name": "Dragon", "property": "lv", "game": "punto_banco", "currency": "USD"}
    assert casino.post("/v1/tables", body, "admin")["name"] == "Dragon"
    assert [entry["kind"] for entry in casino.journal("BAC-2")] == ["opening", "table_change"]
