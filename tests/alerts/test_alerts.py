from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from service.events.alerts import watching
from service.events.numbering import number_events
from tests.casino import BANKER_WINS, PLAYER_WINS, part, wager

THRESHOLDS = "/v1/properties/lv/alert-thresholds"
DRAGON = {"player": ["2H", "KS", "3C"], "banker": ["2D", "QC", "5S"]}


def ago(**time):
    return (datetime.now(UTC) - timedelta(**time)).isoformat()


def win(floor, amount, patron="P1", **more):
    return floor.hand(PLAYER_WINS, wager("player", amount, patron), **more)


def lose(floor, amount, patron="P1", **more):
    return floor.hand(BANKER_WINS, wager("player", amount, patron), **more)


def overpay(floor, *patrons, paid=110, dealer="D17", **more):
    wagers = [wager("player", 100, patron, paid=paid) for patron in patrons]
    return floor.hand(PLAYER_WINS, *wagers, wager("player", 100, "P9"), dealer=dealer, **more)


def links(*entries):
    return [{"table": entry["table"], "seq": entry["seq"]} for entry in entries]


def cleared(floor):
    return [alert["cleared_at"] is not None for alert in floor.every("/v1/alerts")][::-1]


def test_a_patron_ahead_over_several_tables_is_raised_once_however_the_day_swings(floor, look):
    hands = [win(floor, 30000), win(floor, 20000, table="BAC-2")]
    assert look() == []
    hands.append(win(floor, "0.01"))
    (alert,) = look()
    assert part(alert, "kind", "patron", "amount", "currency") == ("patron_ahead", "P1", "50000.01", "USD")
    assert (alert["tables"], alert["entries"]) == (["BAC-1", "BAC-2"], links(*hands))
    assert "P1 is ahead by 50,000.01 USD after 3 hands" in alert["fact"]
    for play in (lose, win):
        play(floor, 40000)
        assert look() == []
    assert cleared(floor) == [False]


def test_currencies_are_never_added_and_each_has_its_own_sum(floor, look):
    floor.add_table("YEN", currency="JPY")
    floor.add_table("GOLD", currency="XAU")
    assert floor.get(THRESHOLDS)["ahead"] == {"JPY": "5000000", "USD": "50000.00", "XAU": None}
    for table, amount in (("BAC-1", 49000), ("YEN", 4000000), ("GOLD", 9000000)):
        win(floor, amount, table=table)
    assert look() == []
    floor.patch(THRESHOLDS, ahead={"JPY": 3000000})
    assert [part(alert, "amount", "currency") for alert in look()] == [("4000000", "JPY")]


def test_a_voided_hand_raises_nothing_and_a_later_void_clears_its_alert_for_a_true_one(floor, look):
    floor.void(win(floor, 600000))
    assert look() == []
    typo = win(floor, 600000)
    assert len(look()) == 1
    floor.void(typo)
    assert (look(), cleared(floor)) == ([], [True])
    real = win(floor, 60000)
    assert [alert["entries"] for alert in look()] == [links(real)]


def test_aliases_are_gathered_as_soon_as_they_are_known_and_raise_no_second_alert(floor, look):
    win(floor, 30000, "P1")
    win(floor, 30000, "p 1")
    assert look() == []
    floor.post("/v1/patrons/P1/aliases", {"alias": "p 1", "reason": "One card"}, "supervisor")
    assert [part(alert, "patron", "amount") for alert in look()] == [("P1", "60000.00")]
    floor.post("/v1/patrons/P1/aliases/undo", {"alias": "p 1", "reason": "Twins"}, "supervisor", 200)
    assert (look(), cleared(floor)) == ([], [True])
    win(floor, 30000, "p 1")
    assert [part(alert, "patron", "amount") for alert in look()] == [("p 1", "60000.00")]
    floor.post("/v1/patrons/P1/aliases", {"alias": "p 1", "reason": "One card after all"}, "supervisor")
    assert (look(), cleared(floor)) == ([], [True, False])


def test_a_reassigned_wager_counts_for_its_new_holder(floor, look):
    hand = floor.hand(PLAYER_WINS, {"seat": 1, "bet": "player", "amount": 60000})
    assert look() == []
    floor.record(f"entries/{hand['seq']}/reassign", "supervisor", wager=0, patron="P2", reason="Card found")
    assert [part(alert, "patron", "entries") for alert in look()] == [("P2", links(hand))]


def test_a_run_of_wins_is_followed_from_look_to_look_and_links_only_its_own_hands(floor, look):
    floor.patch(THRESHOLDS, luck_odds=1000)
    lose(floor, 10)
    # Player gives back 0.98765 on average, so each win grows the boldest purse 1.922-fold: past 6,000 with the 14th.
    run = []
    for _ in range(14):
        assert look() == []
        run.append(win(floor, 10))
    (alert,) = look()
    assert part(alert, "kind", "amount", "entries") == ("patron_lucky", "140.00", links(*run))
    assert alert["odds"] == pytest.approx((0.1 + 0.9 * 2 / 0.98765) ** 14 / 6, abs=1)
    assert all(words in alert["fact"] for words in ("won 14 in a run of 14 hands", "once in 1,500 hands"))
    floor.void(run[5])
    assert (look(), cleared(floor)) == ([], [True])


def test_a_long_shot_that_comes_in_twice_is_no_alert_but_five_times_is(floor, look):
    for expected in ([], [], [], [], ["patron_lucky"]):
        floor.hand(DRAGON, wager("dragon_7", 10))
        assert [alert["kind"] for alert in look()] == expected


def test_a_low_tray_is_raised_once_until_a_fill(floor, look):
    floor.record("shifts", "supervisor", opener=1000)
    win(floor, 750)
    assert look() == []
    floor.record("movements", type="buy_in", amount=1)
    assert [part(alert, "kind", "amount", "tables") for alert in look()] == [("tray_low", "249.00", ["BAC-1"])]
    for play in (lose, win):
        play(floor, 100)
        assert look() == []
    floor.record("movements", "supervisor", type="fill", amount=751)
    assert (look(), cleared(floor)) == ([], [True])
    win(floor, 900)
    assert [alert["amount"] for alert in look()] == ["100.00"]


def test_only_an_open_shift_is_silent_and_play_clears_it(floor, look):
    for table in ("BAC-1", "BAC-2"):
        floor.record("shifts", "supervisor", table=table, opener=1000, at=ago(hours=2))
        lose(floor, 10, table=table, at=ago(minutes=40))
    floor.record("shifts/1/close", "supervisor", table="BAC-2", closer=1010, at=ago(minutes=39))
    floor.patch(THRESHOLDS, silent_minutes=45)
    assert look() == []
    floor.patch(THRESHOLDS, silent_minutes=30)
    (alert,) = look()
    assert alert["fact"] == "Shift 1 is open at BAC-1, and no play has been recorded for its last 40 minutes."
    assert look() == []
    lose(floor, 10)
    assert (look(), cleared(floor)) == ([], [True])


def test_a_terminal_with_a_slow_clock_is_silent_once_and_not_at_every_hand(floor, look):
    floor.record("shifts", "supervisor", opener=1000, at=ago(hours=2))
    for minutes in (60, 59, 58):
        lose(floor, 10, at=ago(minutes=minutes))
        look()
    assert cleared(floor) == [False]


def test_overpayments_to_one_patron_add_up_over_days_tables_and_aliases_under_one_dealer(floor, look):
    floor.post("/v1/patrons/P1/aliases", {"alias": "p1", "reason": "One card"}, "supervisor")
    hands = [overpay(floor, "P1", at=ago(days=9)), overpay(floor, "p1", table="BAC-2", at=ago(days=2))]
    overpay(floor, "P1", dealer="D18")
    assert look() == []
    hands.append(overpay(floor, "P1"))
    (alert,) = look()
    assert part(alert, "kind", "patron", "dealer", "amount") == ("repeated_mispays", "P1", "D17", "30.00")
    assert (alert["entries"], alert["odds"]) == (links(*hands), pytest.approx(500**3))
    fourth = overpay(floor, "P1")
    assert look() == []
    floor.void(fourth)
    assert (look(), cleared(floor)) == ([], [False])
    floor.record(f"entries/{hands[0]['seq']}/reassign", "supervisor", wager=0, patron="P2", reason="Wrong card")
    assert (look(), cleared(floor)) == ([], [True])


def test_the_void_of_a_hand_that_was_paid_rightly_clears_no_alert_of_mispays(floor, look):
    for _ in range(3):
        overpay(floor, "P1")
    assert len(look()) == 1
    honest = [win(floor, 100, dealer="D17") for _ in range(5)]
    floor.void(honest[0])
    floor.record(f"entries/{honest[1]['seq']}/reassign", "supervisor", wager=0, patron="P2", reason="Wrong card")
    assert (look(), cleared(floor)) == ([], [False])


def test_mispays_follow_an_alias_as_soon_as_it_is_added_or_undone(floor, look):
    for patron in ("P1", "p1", "p1"):
        overpay(floor, patron)
    assert look() == []
    floor.post("/v1/patrons/P1/aliases", {"alias": "p1", "reason": "One card"}, "supervisor")
    assert [part(alert, "kind", "patron") for alert in look()] == [("repeated_mispays", "P1")]
    floor.post("/v1/patrons/P1/aliases/undo", {"alias": "p1", "reason": "Twins"}, "supervisor", 200)
    assert (look(), cleared(floor)) == ([], [True])


def test_a_dealer_who_overpays_the_whole_table_or_pays_short_favours_nobody(floor, look):
    for _ in range(4):
        overpay(floor, "P1", "P2", "P3")
        overpay(floor, "P4", paid=90, dealer="D18")
    assert look() == []


def test_history_raises_nothing_whether_it_was_there_at_the_first_look_or_came_later(floor, look):
    for table in ("BAC-1", "BAC-2"):
        floor.record("shifts", "supervisor", table=table, opener=1000, at=ago(days=3))
        win(floor, 900000, table=table, at=ago(days=2))
        for _ in range(4):
            overpay(floor, "P1", table=table, at=ago(days=2))
        assert look() == []


def test_a_long_backlog_is_skipped_to_today(floor, look):
    old = {**PLAYER_WINS, "at": ago(days=2), "wagers": [wager("player", 500)]}
    for batch in range(3):
        events = [{"key": f"{batch}-{each}", "type": "hands", "body": old} for each in range(340)]
        floor.record("batch", events=events)
    today = win(floor, 60000)
    assert [alert["entries"] for alert in look()] == [links(today)]


def test_an_alert_that_is_turned_off_is_not_raised(floor, look):
    floor.patch(THRESHOLDS, ahead={"USD": None}, luck_odds=None, tray_percent=None, silent_minutes=None)
    floor.patch(THRESHOLDS, mispay_odds=None)
    floor.record("shifts", "supervisor", opener=1000, at=ago(minutes=50))
    for _ in range(5):
        floor.hand(DRAGON, wager("dragon_7", 1000, paid=41000), dealer="D17", at=ago(minutes=40))
    assert look() == []
    floor.patch(THRESHOLDS, ahead={"USD": 50000}, luck_odds=2000000, tray_percent=25, silent_minutes=30)
    assert {alert["kind"] for alert in look()} == {"patron_ahead", "patron_lucky", "tray_low", "table_silent"}


def test_of_two_workers_that_saw_the_same_play_only_one_stores_it(floor, look, monkeypatch):
    win(floor, 60000)
    transaction = floor.database.transaction

    def overtaken():
        monkeypatch.undo()
        assert len(look()) == 1
        return transaction()

    monkeypatch.setattr(floor.database, "transaction", overtaken)
    assert look() == []
    assert len(floor.every("/v1/alerts")) == 1


def test_workers_that_race_with_play_count_each_hand_once(floor, look):
    with ThreadPoolExecutor(2) as workers:
        looks = []
        for _ in range(10):
            win(floor, 5000)
            looks += [workers.submit(watching.look_for_alerts, floor.database, "lv") for _ in range(2)]
    assert [alert for each in looks for alert in each.result()] + look() == []
    win(floor, 1)
    assert [alert["amount"] for alert in look()] == ["50001.00"]


def test_the_first_supervisor_to_acknowledge_is_on_record(floor, look):
    win(floor, 60000, "P1")
    win(floor, 60000, "P2")
    first, second = look()
    path = f"/v1/alerts/{first['id']}/acknowledge"
    floor.post(path, {}, "finance", 403)
    floor.key("second", ["supervisor"])
    done = floor.post(path, {"note": "Host told"}, "supervisor", 200)
    assert part(done, "acknowledged_by", "note") == ("supervisor", "Host told")
    assert floor.post(path, {"note": "Mine"}, "second", 200) == done
    assert floor.every("/v1/alerts", limit=1) == [second, done]
    assert floor.every("/v1/alerts", acknowledged="false", kind="patron_ahead", table="BAC-1") == [second]
    assert floor.post("/v1/alerts/99/acknowledge", {}, "supervisor", 404)["code"] == "unknown_alert"
    assert floor.get("/v1/alerts", status=422, property="lw")["code"] == "unknown_property"


def test_a_limited_key_sees_and_acknowledges_only_what_lies_wholly_at_its_tables(floor, look):
    floor.key("limited", ["supervisor"], ["BAC-1"])
    win(floor, 60000, "P1")
    for table in ("BAC-1", "BAC-2"):
        win(floor, 30000, "P2", table=table)
    own, shared = look()
    assert floor.every("/v1/alerts", "limited") == [own]
    floor.get(f"/v1/alerts/{shared['id']}", "limited", 404)
    floor.post(f"/v1/alerts/{shared['id']}/acknowledge", {}, "limited", 404)
    floor.post(f"/v1/alerts/{own['id']}/acknowledge", {}, "limited", 200)
    floor.patch(THRESHOLDS, "limited", 403, tray_percent=None)


def test_each_change_of_thresholds_is_kept_with_its_author(floor):
    floor.patch(THRESHOLDS, "supervisor", ahead={"HKD": 9})
    for _ in range(2):
        changed = floor.patch(THRESHOLDS, ahead={"USD": "7.5"}, tray_percent=None)
    assert part(changed, "ahead", "tray_percent", "silent_minutes") == ({"HKD": "9.00", "USD": "7.50"}, None, 30)
    versions = floor.every(f"{THRESHOLDS}/versions", limit=1)
    assert [part(each, "version", "changed_by") for each in versions] == [(2, "admin"), (1, "supervisor")]


def test_bad_thresholds_are_refused_and_store_nothing(floor):
    sums = [{"USD": amount} for amount in (0, -1, "1.001", "1e30", "1,000")] + [{"ABC": 1}, {"U\0D": 1}, 5, None]
    numbers = [{"tray_percent": 100}, {"luck_odds": 1.5}, {"usual_mispay_one_in": None}, {"version": 3}]
    for body in [{"ahead": each} for each in sums] + numbers:
        floor.patch(THRESHOLDS, status=422, silent_minutes=5, **body)
    assert floor.every(f"{THRESHOLDS}/versions") == []


def test_each_alert_is_one_event_in_the_feed(floor, look):
    win(floor, 60000)
    raised = look() + look()
    number_events(floor.database)
    assert [event["data"] for event in floor.get("/v1/events", type="alert.raised")["items"]] == raised != []
