from tests.books.ledger import refused
from tests.casino import TIE, at, part, wager

NEXT_DAY = "2026-07-05"


def test_a_void_reverses_a_hand_under_the_rules_that_settled_it(table):
    hand = table.hand(TIE, wager("tie", 10))
    table.change_rules(tie_pays=9)
    assert table.void(hand)["rules_version"] == 1
    assert part(table.figures(), "win", "theoretical_win") == ("0.00", "0.00")


def test_a_change_keeps_what_it_does_not_name(table):
    table.change_rules(commission={"rate": "0.04"})
    commission = table.change_rules(tie_pays=9)["rules"]["commission"]
    assert part(commission, "method", "rate") == ("tab", "0.04")


def test_a_scheduled_change_is_restated_on_top_of_an_earlier_one(table):
    table.change_rules(at=at("12:00", NEXT_DAY), tie_pays=9)
    table.change_rules("supervisor", tie_max=5)
    restated = table.journal()[-1]
    assert part(restated, "restates", "part", "at") == (2, 1, "2026-07-05T19:00:00Z")
    table.wait_until(at("13:00", NEXT_DAY))
    hands = [table.hand(TIE, wager("tie", 10), at=at(clock, NEXT_DAY)) for clock in ("11:59", "12:00")]
    assert [part(hand, "win", "flags") for hand in hands] == [("-80.00", ["over_max"]), ("-90.00", ["over_max"])]


def test_a_change_that_a_scheduled_one_cannot_follow_is_refused_whole(table):
    table.change_rules(at=at("12:00", NEXT_DAY), max_bet=100)
    with refused("rules_conflict"):
        table.change_rules(min_bet=500)
    assert table.hand(TIE, wager("player", 10))["flags"] == []
