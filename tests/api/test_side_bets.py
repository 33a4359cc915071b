from decimal import Decimal

import pytest

from tests.casino import BANKER_WINS, NIGHT, TIE, at, part, wager

THREE_CARD_7 = {"player": ["K", "6"], "banker": ["K", "2", "5"]}
TWO_CARD_6 = {"player": ["K", "2", "3"], "banker": ["K", "6"]}
THREE_CARD_6 = {"player": ["K", "2", "3"], "banker": ["K", "2", "4"]}
PAIRS = {"player": ["4H", "4H"], "banker": ["3D", "3C"]}

# Each bet's winning hand, its odds there, and its published edge with eight decks.
SIDE_BETS = {
    "player_pair": (PAIRS, "11", 0.103614),
    "banker_pair": (PAIRS, "11", 0.103614),
    "either_pair": (PAIRS, "5", 0.137099),
    "perfect_pair": (PAIRS, "25", 0.130294),
    "dragon_7": (THREE_CARD_7, "40", 0.076113),
    "panda_8": ({"player": ["K", "2", "6"], "banker": ["K", "7"]}, "25", 0.101876),
    "lucky_6": (THREE_CARD_6, "20", 0.166836),
    "big_tiger": (THREE_CARD_6, "50", 0.152533),
    "small_tiger": (TWO_CARD_6, "22", 0.143325),
    "dragon_bonus_player": ({"player": ["K", "2", "7"], "banker": ["K", "K", "K"]}, "30", 0.026517),
    "dragon_bonus_banker": ({"player": ["K", "K", "A"], "banker": ["K", "7"]}, "4", 0.093731),
    "small": (PAIRS, "1.5", 0.052829),
    "big": (TWO_CARD_6, "0.54", 0.043457),
}


def by_bet(casino):
    casino.close_days(NIGHT)
    return {row["bet"]: row for row in casino.report()["bets"]}


def test_every_side_bet_settles_and_is_reported_by_itself(casino):
    casino.add_table("S", side_bets={bet: {} for bet in SIDE_BETS})
    for bet, (cards, _, _) in SIDE_BETS.items():
        casino.hand(cards, wager(bet, "1000"), table="S", at=at())
        loser = TIE if bet == "big" else BANKER_WINS
        assert casino.hand(loser, wager(bet, "100"), table="S", at=at())["win"] == "100.00"
    rows = by_bet(casino)
    for bet, (_, odds, edge) in SIDE_BETS.items():
        assert part(rows[bet], "wagers", "handle") == (2, "1100.00")
        assert Decimal(rows[bet]["win"]) == 100 - 1000 * Decimal(odds)
        assert float(rows[bet]["theoretical_win"]) == pytest.approx(1100 * edge, abs=0.011)


def test_theoretical_win_follows_a_changed_pay_table(casino):
    casino.add_table("S", side_bets={"player_pair": {}})
    first = casino.hand(PAIRS, wager("player_pair", "415"), table="S", at=at("20:00"))
    casino.record("rules", "admin", table="S", at=at("21:00"), rules={"side_bets": {"player_pair": {"pays": 12}}})
    second = casino.hand(PAIRS, wager("player_pair", "415"), table="S", at=at("22:00"))
    assert (first["win"], second["win"]) == ("-4565.00", "-4980.00")
    # The second card pairs the first 31 times in 415, so the house expects 415 - 12 * 31 and then 415 - 13 * 31.
    assert by_bet(casino)["player_pair"]["theoretical_win"] == "55.00"


def test_a_bet_that_is_not_offered_is_refused_with_those_that_are(casino):
    casino.add_table("S", side_bets={"panda_8": {}})
    refusal = casino.hand(TIE, wager("dragon_7", "5"), table="S", status=422)
    assert part(refusal, "code", "offered") == ("bet_not_offered", ["player", "banker", "tie", "panda_8"])
    assert "panda_8" in refusal["detail"]


def test_a_stored_variant_is_settled_and_reported_by_its_own_pays(casino):
    for variant, cards, net in (("ez", THREE_CARD_7, "0.00"), ("no_commission", TWO_CARD_6, "500.00")):
        casino.add_table(variant, variant=variant)
        assert casino.hand(cards, wager("banker", "1000"), table=variant, at=at())["wagers"][0]["net"] == net
    assert by_bet(casino)["banker"]["theoretical_win"] == "24.76"  # 1,000 x 1.0183% and 1,000 x 1.4581%


def test_an_unknown_side_bet_is_refused_with_the_valid_ones(casino):
    in_rules = casino.record("rules", "supervisor", 422, rules={"side_bets": {"dragon": {}}})
    in_a_hand = casino.hand(TIE, wager("dragon", "5"), status=422)
    for refusal in (in_rules, in_a_hand):
        assert all(bet in refusal["detail"] for bet in ("player_pair", "banker_pair", "big")), refusal
