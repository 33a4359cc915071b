from urllib.parse import quote

import pytest

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, TIE, at, part, wager


def rating(casino, patron="P1", by="finance", **query):
    return casino.get(f"/v1/patrons/{quote(patron, safe='')}/rating", by, **query)["totals"]


def test_four_units_betting_one_beats_seven_and_a_half_betting_three(casino):
    for wins in (4, 4), (3, 2):
        patron, stake = ("flat", "1") if wins == (4, 4) else ("bold", "3")
        for hands in wins:
            casino.record("shoes")
            for _ in range(hands):
                casino.hand(PLAYER_WINS, wager("player", stake, patron))
    results = [rating(casino, patron)[0]["after_commission"] for patron in ("flat", "bold")]
    assert [part(each, "per_shoe", "per_unit_bet") for each in results] == [("4.00", 4.0), ("7.50", 2.5)]


def test_a_rating_counts_commission_time_and_luck(casino):
    casino.hand(BANKER_WINS, wager("banker", "1000"), at=at("20:00"))
    casino.hand(TIE, wager("banker", "1000"), wager("banker", "1000"), at=at("20:10"))
    casino.void(casino.hand(BANKER_WINS, wager("player", "9999"), at=at("20:20")))
    casino.hand(BANKER_WINS, wager("banker", "3000"), at=at("23:00"))
    (found,) = rating(casino, property="lv", from_=NIGHT, to=NIGHT)
    # Ten minutes between the first two hands, and one for the last hand of each sitting.
    assert part(found, "hands", "wagers", "shoes", "hours") == (3, 4, 1, 0.2)
    assert part(found, "handle", "average_bet", "net", "commission") == ("6000.00", "2000.00", "3800.00", "200.00")
    assert part(found, "theoretical_loss", "luck") == ("63.47", "3863.47")  # 1.0579% of the handle.
    names = "net", "per_hour", "per_unit_bet", "per_unit_bet_per_hour"
    assert part(found["before_commission"], *names) == ("4000.00", "20000.00", 2.0, 10.0)
    assert part(found["after_commission"], *names) == ("3800.00", "19000.00", 1.9, 9.5)
    assert rating(casino, from_="2026-07-05") == []


def test_currencies_are_rated_apart_and_a_limited_key_sees_only_its_tables(casino):
    casino.add_table("JP", currency="JPY")
    casino.hand(PLAYER_WINS, wager("player", "100"))
    casino.hand(BANKER_WINS, wager("player", "5000"), table="JP")
    assert [part(row, "currency", "net") for row in rating(casino)] == [("JPY", "-5000"), ("USD", "100.00")]
    casino.key("pit", ["supervisor"], ["JP"])
    assert [row["currency"] for row in rating(casino, by="pit", property="lv")] == ["JPY"]


def test_play_against_other_patrons_is_kept_apart_from_handle(casino):
    casino.add_table("C", "chemin_de_fer")
    casino.record("bank", table="C", action="open", patron="P1", seat=1, amount="1000")
    casino.hand(BANKER_WINS, {"patron": "P2", "amount": "400"}, table="C")
    (found,) = rating(casino)
    assert part(found, "handle", "average_bet", "theoretical_loss", "total_net") == ("0.00", None, "0.00", "380.00")
    assert part(found["player_banked"], "hands", "action", "cagnotte", "net") == (1, "400.00", "20.00", "380.00")


def test_a_patrons_id_may_hold_any_character(casino):
    for patron in "12/345", "/a//b/", "x/rating", "张伟 50%?#":
        casino.hand(PLAYER_WINS, wager("player", "10", patron))
        assert [row["net"] for row in rating(casino, patron)] == ["10.00"]


@pytest.mark.parametrize(("by", "query", "status"), [("terminal", {}, 403), ("auditor", {"property": "vl"}, 422)])
def test_a_terminal_and_a_misspelt_property_are_refused(casino, by, query, status):
    assert casino.get("/v1/patrons/P1/rating", by, status, **query)["status"] == status
