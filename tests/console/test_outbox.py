"""Whatever befalls the network, the page or the key, each entry reaches the books once, and in its order."""

import json
import threading
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect
from werkzeug.wrappers import Response

from tests.casino import BANKER_WINS, wager
from tests.console.device import (
    BANKER_7_OVER_6,
    PATIENCE_MS,
    PLAYER_9_OVER_7,
    TIE_AT_7,
    deal,
    dialog,
    expect_all_sent,
    hands,
    notice,
    press,
    region,
    stake,
    stake_field,
)
from tests.console.network import UNAVAILABLE

_BUY_INS = """async (count) => {
    const { append } = await import("/console/outbox/store.js");
    const buyIn = (_, index) => append("BAC-1", "movements", { type: "buy_in", amount: `${index + 1}` });
    await Promise.all(Array.from({ length: count }, buyIn));
}"""

_UNTIL_FILES_ARE_KEPT = """async (patience) => {
    const deadline = Date.now() + patience;
    await navigator.serviceWorker.ready;
    while (Date.now() < deadline && !(await caches.match("/console/main.js"))) await new Promise(requestAnimationFrame);
}"""


def store_buy_ins(device, count):
    """Through the console's own store, but from a page that does not send them."""
    tab = device.new_tab()
    device.expect_failures(404)  # Such a page names no icon, so the browser tries /favicon.ico.
    tab.goto("/console/icon.svg")
    tab.evaluate(_BUY_INS, count)
    tab.goto("about:blank")


def outcomes(casino):
    return [hand["outcome"] for hand in hands(casino)]


def amounts(casino):
    return [entry["amount"] for entry in casino.every("/v1/tables/BAC-1/entries", limit=1000)[1:]]


def one_to(last):
    return [f"{number}.00" for number in range(1, last + 1)]


def nudge(tab):
    """Saves waiting for the next retry."""
    tab.evaluate("dispatchEvent(new Event('online'))")


def test_play_goes_on_offline_and_arrives_as_one_batch_with_the_times_of_dealing(device, casino, network):
    casino.hand(BANKER_WINS, wager("banker", "100"))
    tab = device.at_table()
    device.go_offline(tab)
    press(tab, "Collect P1")
    expect(region(tab, "Tabs")).to_contain_text("To be sent")
    stake(tab, 1, "Player", "50")
    deal(tab, PLAYER_9_OVER_7, "Player won")
    press(tab, "Repeat")
    deal(tab, BANKER_7_OVER_6, "Banker won")
    expect(notice(tab)).to_contain_text("3 entries kept on this device")
    with tab.expect_download() as saved:
        press(notice(tab), "Save a copy")
    back = datetime.now(UTC)

    device.come_back()
    expect_all_sent(tab)
    expect(region(tab, "Wagers")).to_contain_text("Take 50.00")
    sent = casino.journal()[2:]
    assert [entry.get("win", entry["kind"]) for entry in sent] == ["commission", "-50.00", "50.00"]
    assert all(datetime.fromisoformat(entry["at"]) < back for entry in sent)
    assert network.batches[0] == json.loads(saved.value.path().read_text())["events"]


def test_a_reload_with_the_server_away_keeps_the_page_the_layout_and_the_entries(new_device, casino, network):
    device = new_device
    tab = device.at_table()
    tab.evaluate(_UNTIL_FILES_ARE_KEPT, PATIENCE_MS)
    device.expect_failures("net::")
    network.down = True
    deal(tab, TIE_AT_7, "Tie")
    stake(tab, 4, "Banker", "75", patron="P4")

    tab.reload()
    expect(notice(tab)).to_contain_text("1 entry kept")
    expect(stake_field(tab, 4, "Banker")).to_have_value("75")
    deal(tab, BANKER_7_OVER_6, "Banker won")
    network.down = False
    nudge(tab)
    expect_all_sent(tab)
    assert outcomes(casino) == ["tie", "banker"]
    assert casino.tabs() == {"P4": "3.75"}


def test_an_answer_lost_after_the_commit_doubles_nothing_even_if_the_page_is_left(device, casino, network):
    tab = device.at_table()
    device.expect_failures("net::")
    network.loses_answers = True
    deal(tab, PLAYER_9_OVER_7)
    expect(notice(tab)).to_contain_text("1 entry kept")
    nudge(tab)
    expect(region(tab, "Last hands")).to_contain_text("Hand 1")
    tab.goto("about:blank")

    network.loses_answers = False
    expect_all_sent(device.at_table())
    assert outcomes(casino) == ["player"]
    assert len(network.batches) > 1
    assert all(batch == network.batches[0] for batch in network.batches)


def test_only_the_servers_word_takes_an_entry_off_the_device(device, casino, network):
    portal, empty, throttled = Response("<h1>Log in</h1>"), Response('{"items": []}', 201), Response("", 429)
    tab = device.at_table()
    device.expect_failures(503, 429)
    network.instead = lambda events: UNAVAILABLE
    deal(tab, PLAYER_9_OVER_7)
    expect(notice(tab)).to_contain_text("1 entry kept")
    for answer, cause in ((empty, "did not confirm"), (throttled, "status 429"), (portal, "cannot be reached")):
        network.instead = lambda events, answer=answer: answer
        nudge(tab)
        expect(notice(tab)).to_contain_text(cause)
    assert outcomes(casino) == []
    network.instead = lambda events: None
    nudge(tab)
    expect_all_sent(tab)
    assert outcomes(casino) == ["player"]


def test_two_tabs_share_one_queue_and_may_send_it_at_the_same_moment(device, casino, network):
    first, second = device.at_table(), device.at_table()
    device.go_offline(first)
    deal(first, PLAYER_9_OVER_7, "Player won")
    deal(second, TIE_AT_7, "Tie")
    deal(first, BANKER_7_OVER_6, "Banker won")
    expect(notice(second)).to_contain_text("3 entries kept")

    both = threading.Barrier(2, action=lambda: setattr(network, "instead", lambda events: None))

    def wait_for_the_other(events):
        both.wait(PATIENCE_MS / 1000)

    network.instead = wait_for_the_other
    device.come_back()
    expect_all_sent(first)
    expect_all_sent(second)
    assert not both.broken
    assert outcomes(casino) == ["player", "tie", "banker"]


def test_a_revoked_key_leaves_the_entries_for_the_next_key(device, casino):
    tab = device.at_table()
    device.go_offline(tab)
    deal(tab, PLAYER_9_OVER_7, "Player won")
    casino.send("DELETE", "/v1/keys/terminal", "admin")
    device.expect_failures(401)
    device.come_back()
    expect(tab.get_by_label("API key")).to_have_accessible_description(
        "This key is unknown or revoked. Get one with `pitbook keys create`."
    )
    expect(notice(tab)).to_contain_text("1 entry kept on this device. Sign in with a key that may record at BAC-1.")

    tab.get_by_label("API key").fill(casino.key("spare", ["terminal"]))
    press(tab, "Sign in")
    expect_all_sent(tab)
    assert [hand["actor"] for hand in hands(casino)] == ["spare"]


def test_a_refused_entry_lets_earlier_ones_in_holds_later_ones_and_keeps_its_key_and_time(device, casino, network):
    tab = device.at_table()
    device.go_offline(tab)
    deal(tab, PLAYER_9_OVER_7, "Player won")
    stake(tab, 2, "Banker", "200", patron="P2")
    deal(tab, "47KQ", "Banker won")
    deal(tab, TIE_AT_7, "Tie")
    device.expect_failures(422)
    device.come_back()
    expect(notice(tab)).to_contain_text("Waiting behind it: 1 entry.")
    assert outcomes(casino) == ["player"]

    tab.reload()
    press(notice(tab), "Correct")
    cards = dialog(tab).get_by_label("Cards, in dealing order")
    expect(cards).to_have_attribute("aria-invalid", "true")
    cards.fill("4 7 K Q 2")
    press(dialog(tab), "Send again")
    expect_all_sent(tab)
    assert outcomes(casino) == ["player", "banker", "tie"]
    assert casino.tabs() == {"P2": "10.00"}
    assert [(hand["key"], datetime.fromisoformat(hand["at"])) for hand in hands(casino)] == [
        (event["key"], datetime.fromisoformat(event["body"]["at"])) for event in network.batches[0]
    ]


def test_a_refused_entry_is_shown_with_its_own_faults_and_not_those_of_one_behind_it(device):
    tab = device.at_table()
    device.go_offline(tab)
    deal(tab, PLAYER_9_OVER_7, "Banker won")
    deal(tab, "47KQ", "Banker won")
    device.expect_failures(422)
    device.come_back()
    press(notice(tab), "Correct")
    expect(dialog(tab).get_by_label("Outcome")).to_have_attribute("aria-invalid", "true")
    expect(dialog(tab).get_by_role("alert")).to_have_count(1)


def test_a_call_that_the_cards_contradict_is_refused_and_can_be_discarded(device, casino):
    tab = device.at_table()
    device.go_offline(tab)
    deal(tab, PLAYER_9_OVER_7, "Banker won")
    deal(tab, TIE_AT_7, "Tie")
    device.expect_failures(422)
    device.come_back()
    press(notice(tab), "Discard")
    assert outcomes(casino) == []
    press(dialog(tab), "Discard")
    expect_all_sent(tab)
    assert outcomes(casino) == ["tie"]


def test_more_than_500_entries_go_in_parts_and_in_order(device, casino, network):
    store_buy_ins(device, 503)
    expect_all_sent(device.at_table())
    assert [len(batch) for batch in network.batches] == [500, 3]
    assert amounts(casino) == one_to(503)


def test_a_batch_that_is_too_large_is_halved_until_it_fits(device, casino, network):
    device.expect_failures(413)
    network.instead = lambda events: Response("", 413) if len(events) > 2 else None
    store_buy_ins(device, 7)
    expect_all_sent(device.at_table())
    assert amounts(casino) == one_to(7)


def test_a_hand_that_cannot_be_stored_is_not_sent_and_stays_on_the_page(device, casino):
    tab = device.at_table()
    tab.evaluate("() => { IDBObjectStore.prototype.add = () => { throw new DOMException('', 'QuotaExceededError') } }")
    tab.keyboard.type(f"{PLAYER_9_OVER_7}\n")
    expect(tab.get_by_text("The hand is not recorded")).to_be_visible()
    expect(region(tab, "Cards")).to_contain_text("Player wins")
    assert outcomes(casino) == []
    assert "QuotaExceededError" in device.errors.pop()


def test_a_tablet_whose_clock_is_a_day_fast_records_by_the_servers(new_device, casino):
    device = new_device
    device.context.clock.set_system_time(datetime.now(UTC) + timedelta(days=1))
    tab = device.at_table()
    deal(tab, PLAYER_9_OVER_7)
    expect(region(tab, "Last hands")).to_contain_text("Hand 1")
    (hand,) = hands(casino)
    assert abs(datetime.fromisoformat(hand["at"]) - datetime.fromisoformat(hand["recorded_at"])) < timedelta(minutes=1)
