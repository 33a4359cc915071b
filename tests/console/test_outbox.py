"""Whatever befalls the network, the page or the key, each entry reaches the books once, and in its order."""

import json
import re
import threading
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect
from werkzeug.wrappers import Response

from tests.casino import BANKER_WINS, PASSWORD, at, part, wager
from tests.console.device import (
    BANKER_7_OVER_6,
    PATIENCE_MS,
    PLAYER_9_OVER_7,
    TIE_AT_7,
    deal,
    dialog,
    entry_line,
    expect_all_sent,
    expect_saved,
    fill_in,
    hands,
    notice,
    nudge,
    press,
    region,
    stake,
    stake_field,
    tap_cards,
)
from tests.console.network import UNAVAILABLE

# As the first release stored its entries, with no code of today's console.
_STORE = """(entries) => new Promise((resolve) => {
    const request = indexedDB.open("pitbook.outbox", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("entries", { keyPath: "id", autoIncrement: true });
    request.onsuccess = () => {
        const transaction = request.result.transaction("entries", "readwrite");
        for (const entry of entries) transaction.objectStore("entries").add(entry);
        transaction.oncomplete = () => resolve();
    };
})"""

_UNTIL_FILES_ARE_KEPT = """async (patience) => {
    const deadline = Date.now() + patience;
    await navigator.serviceWorker.ready;
    while (Date.now() < deadline && !(await caches.match("/console/main.js"))) await new Promise(requestAnimationFrame);
}"""


def leave_in_outbox(device, *events):
    """Each is a type and a body, and perhaps a refusal. They are stored from a page that does not send them."""
    entries = [
        {"version": 1, "table": "BAC-1", "key": f"console-{index}", "type": route, "body": {"at": at(), **body}}
        | {"refusal": refusal[0] if refusal else None}
        for index, (route, body, *refusal) in enumerate(events)
    ]
    tab = device.new_tab()
    device.expect_failures(404)  # Such a page names no icon, so the browser tries /favicon.ico.
    tab.goto("/console/icon.svg")
    tab.evaluate(_STORE, entries)
    tab.goto("about:blank")


def store_buy_ins(device, count):
    leave_in_outbox(device, *(("movements", {"type": "buy_in", "amount": each}) for each in one_to(count)))


def called(ranks, outcome, *wagers):
    """A hand as the first release sent it: cards in dealing order, and the dealer's call, which could be wrong."""
    return "hands", {"cards": list(ranks), "outcome": outcome, "wagers": wagers}


def outcomes(casino):
    return [hand["outcome"] for hand in hands(casino)]


def amounts(casino):
    return [entry["amount"] for entry in casino.every("/v1/tables/BAC-1/entries", limit=1000)[1:]]


def one_to(last):
    return [f"{number}.00" for number in range(1, last + 1)]


def test_play_goes_on_offline_and_arrives_as_one_batch_with_the_times_of_dealing(device, casino, network):
    casino.hand(BANKER_WINS, wager("banker", "100"))
    tab = device.at_table()
    device.go_offline(tab)
    press(tab, "Collect P1")
    expect(entry_line(tab, "Tab collected")).to_contain_text("To be sent")
    expect(region(tab, "Tabs")).to_contain_text("No commission is owed")
    stake(tab, 1, "Player", "50")
    deal(tab, PLAYER_9_OVER_7)
    press(tab, "Repeat")
    deal(tab, BANKER_7_OVER_6)
    expect(notice(tab)).to_contain_text("3 entries kept on this device")
    expect(tab.get_by_role("heading", level=1)).to_have_text("BAC-1 Shoe 1, hand 4")
    expect(tab.get_by_role("img", name="Bead plate")).to_have_text("BPB")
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
    deal(tab, TIE_AT_7)
    stake(tab, 4, "Banker", "75", patron="P4")

    tab.reload()
    expect(notice(tab)).to_contain_text("1 entry kept")
    expect(stake_field(tab, 4, "Banker")).to_have_value("75")
    deal(tab, BANKER_7_OVER_6)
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
    expect(entry_line(tab, "Hand")).to_have_text([re.compile("Hand 1.*Recorded")])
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
    deal(first, PLAYER_9_OVER_7)
    deal(second, TIE_AT_7)
    deal(first, BANKER_7_OVER_6)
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


def test_a_sign_in_that_ends_loses_no_entry_and_no_stake(device, casino):
    for name in ("d17", "d18"):
        casino.add_person(name, "terminal")
        casino.sign_in(name)
    tab = device.at_table("d17")
    tab.get_by_label("Dealer").fill("D17")
    device.go_offline(tab)
    deal(tab, PLAYER_9_OVER_7)
    stake(tab, 2, "Banker", "200", patron="P2")
    tap_cards(tab, "47")
    casino.send("DELETE", "/v1/sessions/current", "d17")
    device.expect_failures(401)
    device.come_back()
    expect(notice(tab)).to_contain_text("1 entry kept on this device. Someone who may record at BAC-1 must sign in.")

    tab.get_by_label("Name").fill("d18")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.keyboard.press("Enter")
    deal(tab, "KQ2")
    expect_all_sent(tab)
    assert [part(hand, "actor", "dealer", "win") for hand in hands(casino)] == [
        ("d18", "D17", "0.00"),
        ("d18", None, "-190.00"),
    ]


def test_an_outbox_left_by_the_first_release_is_sent_and_each_refusal_in_it_has_a_way_out(device, casino, network):
    casino.add_person("sue", "supervisor")
    jam = {"code": "commission_outstanding", "detail": "Tabs are still open: P2 10.00. Send `carry`.", "errors": []}
    leave_in_outbox(
        device,
        called(PLAYER_9_OVER_7, "player"),
        called("47KQ", "banker", wager("banker", "200.00", "P2", seat=2)),
        called(PLAYER_9_OVER_7, "banker"),
        ("shoes", {}, jam),
        ("commission", {"action": "waive", "patron": "P2", "amount": "4.00", "reason": "A regular"}),
        called(TIE_AT_7, "tie"),
    )
    device.expect_failures(403, 422)
    tab = device.at_table()
    expect(notice(tab)).to_contain_text("Player should have drawn")
    expect(notice(tab)).to_contain_text("Waiting behind it: 4 entries.")
    expect(entry_line(tab, "Held up")).to_have_count(4)
    assert outcomes(casino) == ["player"]

    press(notice(tab).locator(".refused").first, "Correct")
    expect(dialog(tab).get_by_role("alert")).to_have_count(1)  # And not the fault of the hand behind it.
    fill_in(tab, "Send again", cards="4 7 K Q 2 2")
    expect(dialog(tab)).to_contain_text("is extra")
    fill_in(tab, "Send again", cards="4 7 K Q 2")
    expect_saved(tab)
    expect(notice(tab)).to_contain_text("so the outcome is player")
    press(notice(tab).locator(".refused").first, "Discard")
    press(dialog(tab), "Discard")
    expect(notice(tab)).to_contain_text("Tabs were still open at the shuffle.")
    expect(region(tab, "Tabs")).to_contain_text("P2")
    press(notice(tab), "Carry the tabs")
    expect(notice(tab)).to_contain_text("the waiver of 21:00 was refused. This needs a supervisor.")
    press(notice(tab), "Approve")
    fill_in(tab, "Approve", supervisor="sue", password=PASSWORD)
    expect_all_sent(tab)

    assert [part(entry, "key", "actor", "at") for entry in casino.journal()[1:]] == [
        (f"console-{index}", "sue" if index == 4 else "terminal", "2026-07-05T04:00:00Z") for index in (0, 1, 3, 4, 5)
    ]
    assert casino.tabs() == {"P2": "6.00"}


def test_a_hand_that_is_corrected_still_ends_its_round(device, casino):
    wagers = [wager("player", "10")]
    hand = {"cards": list("47KQ"), "round": "r-1", "wagers": wagers}
    leave_in_outbox(device, ("rounds", {"round": "r-1", "wagers": wagers}), ("hands", hand))
    device.expect_failures(422)
    tab = device.open("terminal")
    press(notice(tab), "Correct")
    fill_in(tab, "Send again", cards="4 7 K Q 2")
    expect_all_sent(tab)
    assert part(hands(casino)[0], "round", "flags") == ("r-1", ["late"])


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
    tab.evaluate("() => { IDBObjectStore.prototype.add = function () { this.transaction.abort() } }")
    tab.keyboard.type(f"{PLAYER_9_OVER_7}\n")
    expect(tab.get_by_text("The hand is not recorded")).to_be_visible()
    expect(region(tab, "Cards")).to_contain_text("Player wins")
    assert outcomes(casino) == []
    assert "storage failed" in device.errors.pop()


def test_a_tablet_whose_clock_is_a_day_fast_records_by_the_servers(new_device, casino):
    device = new_device
    device.context.clock.set_system_time(datetime.now(UTC) + timedelta(days=1))
    tab = device.at_table()
    deal(tab, PLAYER_9_OVER_7)
    expect_all_sent(tab)
    (hand,) = hands(casino)
    assert abs(datetime.fromisoformat(hand["at"]) - datetime.fromisoformat(hand["recorded_at"])) < timedelta(minutes=1)
