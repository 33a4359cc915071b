import json

import pytest
from click.testing import CliRunner

from service.cli.main import main
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, part

SHOE = "/v1/tables/BAC-1/shoes/1"


def test_roads_leave_out_voided_hands_and_put_replacements_in_their_place(casino):
    hands = [casino.hand(cards) for cards in (BANKER_WINS, BANKER_WINS, PLAYER_WINS, TIE, BANKER_WINS)]
    casino.void(hands[1], replacement=PLAYER_WINS)
    casino.void(hands[2])
    roads = casino.get(f"{SHOE}/roads", "terminal")
    assert [cell["outcome"] for cell in roads["bead_plate"]] == ["banker", "player", "tie", "banker"]
    assert [part(cell, "column", "ties") for cell in roads["big_road"]] == [(0, 0), (1, 1), (2, 0)]
    assert roads["big_eye_boy"] == [{"column": 0, "row": 0, "colour": "red"}]
    assert casino.get("/v1/tables/BAC-1/shoes/2/roads", status=404)["code"] == "unknown_shoe"
    assert casino.get(f"{SHOE}/roads", status=422, tableau="left")["code"] == "unknown_tableau"


def test_a_fresh_shoes_counts_are_the_published_ones(casino):
    assert casino.get("/v1/odds", "terminal")["combinations"]["banker"] == "2292252566437888"
    six = casino.get("/v1/odds", decks=6)
    assert six["combinations"]["tie"] == "83552962932288"
    assert six["edges"]["perfect_pair"] == pytest.approx(0.170716, abs=5e-7)
    casino.get("/v1/odds", status=422, decks=0)


def test_a_tie_is_certain_once_only_tens_are_left(casino):
    casino.add_table("one", decks=1, side_bets={"player_pair": {}, "perfect_pair": {}})
    low = [rank + suit for rank in "A234567" for suit in "SHDC"]
    casino.record("shoes", table="one", burn=low[0])
    for cards in low[1:14], low[14:]:
        casino.record("misdeals", table="one", reason="Exposed", cards=cards)
    casino.hand({"cards": ["8S", "9S", "0", "0"]}, table="one")
    casino.void(casino.hand({"cards": ["8", "9", "K", "K"]}, table="one"))
    casino.record("misdeals", table="one", reason="Exposed", cards=["8", "8", "8D", "9", "9", "9"])
    odds = casino.get("/v1/tables/one/shoes/1/odds", "supervisor")
    assert part(odds, "cards", "cards_seen", "exact") == (14, 38, True)
    assert odds["edges"] == {"player": 0, "banker": 0, "tie": -8, "player_pair": None, "perfect_pair": None}


def test_odds_say_when_a_hand_came_without_its_cards(casino):
    casino.hand(TIE)
    blind = casino.hand({"outcome": "banker"})
    assert part(casino.get(f"{SHOE}/odds"), "cards", "hands_without_cards", "exact") == (412, 1, False)
    casino.void(blind, replacement=BANKER_WINS)
    assert part(casino.get(f"{SHOE}/odds"), "cards", "hands_without_cards", "exact") == (407, 0, True)


def test_a_shoes_odds_are_kept_from_all_but_supervisors_and_auditors(casino):
    casino.hand(TIE)
    for role in "terminal", "finance", "admin":
        assert casino.get(f"{SHOE}/odds", role, 403)["code"] == "role_required"


def test_a_player_banked_shoe_has_no_odds(casino):
    casino.add_table("C", "chemin_de_fer")
    casino.record("shoes", table="C")
    assert casino.get("/v1/tables/C/shoes/1/odds", status=422)["code"] == "wrong_game"


def test_the_command_prints_the_odds_of_decks_or_of_cards():
    def run(*arguments):
        return CliRunner().invoke(main, ["odds", *arguments])

    assert "1.0579%" in run().output
    assert json.loads(run("--decks", "1", "--json").output)["combinations"]["player"] == "6548674432"
    assert json.loads(run("--cards", "T,T,J,j,10h,K,Q,0", "--json").output)["edges"]["tie"] == -8
    for misuse in ["--cards", "T,T"], ["--cards", "X"], ["--decks", "0"], ["--decks", "1", "--cards", "2,2,2,2,2,2"]:
        assert run(*misuse).exit_code == 2
