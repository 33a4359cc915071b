"""Rolling and free stakes at the table and in the finance pages."""

from playwright.sync_api import expect

from tests.casino import NIGHT, PLAYER_WINS, at, part, wager
from tests.console.device import BANKER_7_OVER_6, deal, expect_all_sent, hands, press, region, stake, stake_field


def test_a_match_play_takes_two_lines_of_one_seat_which_outlast_a_reload(device, casino):
    tab = device.at_table()
    stake(tab, 2, "Player", "20", patron="P7")
    press(tab, "+ Coupon")
    tab.keyboard.type("20")
    stake_field(tab, 3, "Banker").focus()
    press(tab, "+ Rolling")
    tab.keyboard.type("500")
    tab.reload()
    expect(stake_field(tab, 2, "Player, coupon")).to_have_value("20")
    deal(tab, BANKER_7_OVER_6)
    expect(region(tab, "Wagers")).to_contain_text("Take 20.00 Player · coupon")
    expect_all_sent(tab)
    (hand,) = hands(casino)
    assert [part(each, "seat", "patron", "stake_type", "net") for each in hand["wagers"]] == [
        (2, "P7", "cash", "-20.00"),
        (2, "P7", "coupon", "0.00"),
        (3, None, "rolling", "475.00"),
    ]
    press(tab, "Repeat")
    expect(stake_field(tab, 3, "Banker, rolling")).to_have_value("500")
    expect(stake_field(tab, 3, "Banker")).to_have_value("")


def test_finance_sees_rolling_play_apart_only_once_there_is_some(device, casino):
    casino.hand(PLAYER_WINS, wager("banker", 100), at=at())
    tab = device.open("finance", f"finance?period={NIGHT}")
    expect(region(tab, "By table")).to_be_visible()
    expect(region(tab, "Rolling and other play")).to_have_count(0)
    casino.hand(PLAYER_WINS, wager("banker", 400, stake_type="rolling"), at=at())
    tab.reload()
    expect(region(tab, "Rolling and other play")).to_contain_text("400.00400.00400.00100.00%")
