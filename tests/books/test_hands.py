import pytest

from tests.books.ledger import postings, refused
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager

SETTLED = ("result", "winnings", "commission", "payout", "net")


@pytest.mark.parametrize(
    ("method", "payout", "tray", "tabs"),
    [("deduct", "95.00", "-95.00", {}), ("pay", "100.00", "-95.00", {}), ("tab", "100.00", "-100.00", {"P1": "5.00"})],
)
def test_every_commission_method_nets_95_on_100(table, method, payout, tray, tabs):
    entry = table.hand(BANKER_WINS, wager("banker", 100, commission_method=method))
    assert part(entry["wagers"][0], *SETTLED) == ("win", "100.00", "5.00", payout, "95.00")
    assert postings(entry)["tray"] == tray
    assert table.tabs() == tabs


@pytest.mark.parametrize(
    ("commission", "stake", "net"),
    [
        ({}, "17", "16.15"),
        ({}, "8.20", "7.79"),
        ({}, "19.99", "18.99"),
        ({"step": "0.25", "rounding": "up"}, "17", "16.00"),
        ({"step": "0.25", "rounding": "down"}, "17", "16.25"),
        ({"step": "1", "rounding": "up"}, "0.40", "0.00"),
    ],
)
def test_commission_is_rounded_as_the_table_says(new_table, commission, stake, net):
    table = new_table(commission=commission)
    assert table.hand(BANKER_WINS, wager("banker", stake))["wagers"][0]["net"] == net


def test_tie_pushes_main_bets_without_commission(table):
    entry = table.hand(TIE, wager("banker", 500), wager("player", 200))
    assert [part(each, *SETTLED) for each in entry["wagers"]] == [("push", "0.00", "0.00", "0.00", "0.00")] * 2
    assert entry["postings"] == []


def test_yen_have_no_decimals(new_table):
    table = new_table(currency="JPY")
    assert table.hand(BANKER_WINS, wager("banker", "1250"))["win"] == "-1187"
    with refused("amount_precision"):
        table.hand(BANKER_WINS, wager("banker", "12.5"))


def test_an_outcome_beside_the_cards_is_checked(table):
    with refused("outcome_mismatch"):
        table.hand(BANKER_WINS, outcome="player")


@pytest.mark.parametrize(
    "told", [{"outcome": "banker"}, {"player": {"total": 6, "count": 3}, "banker": {"total": 7, "count": 2}}]
)
def test_a_hand_without_cards_is_settled_and_flagged(table, told):
    assert part(table.hand(told, wager("player", 10)), "win", "flags") == ("10.00", ["no_cards"])


def test_a_mispay_is_booked_beside_the_win(table):
    entry = table.hand(PLAYER_WINS, wager("banker", 100, paid=-80), wager("player", 50, paid=50))
    assert part(entry, "win", "flags") == ("50.00", ["mispay"])
    assert postings(entry) == {"tray": "30.00", "gaming_win": "-50.00", "mispays": "20.00"}


def test_what_was_paid_on_a_misdeal_is_a_mispay(table):
    entry = table.misdeal(wager("player", 50, paid=50), cards=["AS"])
    assert entry["flags"] == ["misdeal", "mispay"]
    assert postings(entry) == {"mispays": "50.00", "tray": "-50.00"}
    assert table.hand(TIE)["number"] == 1


def test_more_of_a_card_than_the_decks_hold_is_flagged_until_the_shuffle(new_table):
    table = new_table(decks=1)
    first = table.hand(TIE)
    second = table.hand(TIE)
    assert (first["flags"], second["flags"]) == ([], ["impossible_card"])
    table.shuffle(burn="KH")
    assert table.hand(BANKER_WINS)["flags"] == []
    assert table.hand(TIE)["flags"] == ["impossible_card"]


def test_a_voided_hands_cards_and_number_are_free_again(new_table):
    table = new_table(decks=1)
    table.void(table.hand(TIE, number=5))
    assert table.hand(TIE, number=5)["flags"] == []


def test_a_number_that_the_shoe_has_is_refused(table):
    assert [table.hand(TIE, number=number)["number"] for number in (3, 1, None, 2)] == [3, 1, 4, 2]
    with refused("duplicate_hand"):
        table.hand(TIE, number=2)


def test_bets_outside_the_limits_are_honoured_or_capped_and_flagged(new_table):
    honouring, capping = new_table(min_bet=25, max_bet=100), new_table(max_bet=100, over_limit="cap")
    bets = (wager("player", 150), wager("player", 10))
    assert part(honouring.hand(PLAYER_WINS, *bets), "win", "flags") == ("-160.00", ["over_max", "under_min"])
    assert part(capping.hand(PLAYER_WINS, *bets), "win", "flags") == ("-110.00", ["over_max"])
    assert (honouring.figures()["handle"], capping.figures()["handle"]) == ("160.00", "110.00")


def test_a_hand_goes_to_the_shoe_that_was_open_at_its_time(table):
    for clock in ("20:00", "21:00", "22:00"):
        table.shuffle(at=at(clock))
    assert [table.hand(TIE, at=at(clock))["shoe"] for clock in ("21:30", "19:00", "22:00", "20:59")] == [2, 1, 3, 1]
    with refused("unknown_shoe"):
        table.hand(TIE, shoe=4)


def test_pushes_are_in_the_handle_and_the_win_is_after_commission(table):
    table.hand(TIE, wager("banker", 500), wager("player", 200), wager("tie", 10))
    table.hand(BANKER_WINS, wager("banker", 100), wager("player", 190))
    day = table.figures()
    assert part(day, "hands", "ties", "wagers", "pushes", "pushed", "handle") == (2, 1, 5, 2, "700.00", "1000.00")
    assert part(day, "gross_win", "commission_charged", "win", "win_rate") == ("10.00", "5.00", "15.00", 0.015)


def test_theoretical_win_is_rounded_once_for_the_day(table):
    for _ in range(10):
        table.hand(TIE, wager("player", "0.30"))
    assert table.figures()["theoretical_win"] == "0.04"  # 1.2351% of each stake is under half a cent.


def test_an_entrys_postings_are_netted_by_account_and_by_patron_for_tabs(table):
    bets = wager("banker", 100), wager("banker", 200), wager("banker", 20, "P2"), wager("player", 320, "P3")
    assert postings(table.hand(BANKER_WINS, *bets)) == {
        ("tab", "P1"): "15.00",
        ("tab", "P2"): "1.00",
        "commission": "-16.00",
    }


def test_a_hand_that_a_slow_clock_puts_in_a_finished_shoe_is_flagged(table):
    table.shuffle(at=at("20:00"))
    table.shuffle(at=at("21:00"))
    slow = table.hand(TIE, at=at("20:40"))
    assert part(slow, "shoe", "flags") == (1, ["earlier_shoe"])
    assert part(table.hand(TIE, at=at("20:40"), shoe=1), "shoe", "flags") == (1, [])
    assert part(table.replace(slow, **TIE, at=at("21:10")), "shoe", "flags") == (2, [])


def test_a_replacement_that_stays_in_its_finished_shoe_is_not_flagged(table):
    hand = table.hand(TIE)
    table.shuffle()
    assert part(table.replace(hand, **TIE), "shoe", "flags") == (1, [])
