"""What a person does at the console."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE_MS = 30_000
TABLET = {"width": 1180, "height": 820}

BANKER_7_OVER_6 = "47KQ2"
PLAYER_9_OVER_7 = "93K4"
TIE_AT_7 = "KQ77"

_ENTRIES_LEFT = """async (patience) => {
    const { outboxEvents, waiting } = await import("/console/outbox/store.js");
    await new Promise((resolve) => {
        const check = async () => (await waiting()).length || resolve();
        outboxEvents.addEventListener("change", check);
        setTimeout(resolve, patience);
        check();
    });
    return (await waiting()).length;
}"""


class Device:
    def __init__(self, context, casino):
        self.context = context
        self.errors = []
        self._casino = casino
        self._expected = []
        self.listeners = {"console": self._logged, "weberror": self._raised, "dialog": self._alerted}

    def expect_failures(self, *causes):
        """Chromium itself logs every request that fails. Name the statuses, or `net::`, that this test brings about."""
        self._expected += map(str, causes)

    def new_tab(self):
        return next((tab for tab in self.context.pages if tab.url == "about:blank"), None) or self.context.new_page()

    def open(self, name, page=None):
        """A new tab, signed in with the key of this name."""
        tab = self.new_tab()
        tab.goto(f"/#key={self._casino.key(name)}")
        expect(tab.get_by_role("button", name="Sign out")).to_be_visible()
        if page:
            tab.goto(f"/#/{page}")
        return tab

    def at_table(self, name="terminal", table="BAC-1"):
        """The same on a table's page, at the size of a tablet."""
        self.new_tab().set_viewport_size(TABLET)
        tab = self.open(name, f"table?id={table}")
        expect(region(tab, "Last entries")).to_contain_text(re.compile("Recorded|Nothing has been entered"))
        return tab

    def go_offline(self, tab):
        self.expect_failures("net::")
        self.context.set_offline(True)
        expect(notice(tab)).to_contain_text("Offline")

    def come_back(self):
        self.context.set_offline(False)

    def _logged(self, message):
        failed_request = message.text.startswith("Failed to load resource")
        if message.type == "error" and not (failed_request and any(cause in message.text for cause in self._expected)):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _raised(self, raised):
        self.errors.append(str(raised.error))

    def _alerted(self, alert):
        self.errors.append(f"alert: {alert.message}")
        alert.dismiss()


@contextmanager
def using(context, address, casino):
    device = Device(context, casino)
    context.set_default_timeout(PATIENCE_MS)
    for event, listener in device.listeners.items():
        context.on(event, listener)
    yield device
    for event, listener in device.listeners.items():
        context.remove_listener(event, listener)
    _wipe(context, address)
    assert not device.errors, device.errors


def _wipe(context, address):
    """Leaves one blank tab, since a browser's first is slow to open."""
    kept, *others = context.pages or [context.new_page()]
    for tab in others:
        tab.close()
    kept.evaluate("() => location.protocol === 'http:' && sessionStorage.clear()")
    kept.goto("about:blank")
    kept.set_viewport_size({"width": 1280, "height": 720})  # Playwright's own, which the other pages' tests expect.
    context.set_offline(False)
    browser = context.new_cdp_session(kept)
    browser.send("Storage.clearDataForOrigin", {"origin": address, "storageTypes": "indexeddb,local_storage"})
    browser.detach()


def region(tab, name):
    return tab.get_by_role("region", name=name, exact=True)


def notice(tab):
    return tab.get_by_role("complementary", name="Connection", include_hidden=True)


def dialog(tab):
    return tab.get_by_role("dialog").last


def press(within, name):
    within.get_by_role("button", name=name).click()


def stake_field(tab, seat, bet):
    return tab.get_by_label(f"Seat {seat} {bet}", exact=True)


def stake(tab, seat, bet, amount, patron=None):
    if patron:
        tab.get_by_label(f"Seat {seat} patron").fill(patron)
    stake_field(tab, seat, bet).fill(amount)


def tap_cards(tab, ranks):
    for rank in ranks:
        tab.get_by_role("group", name="Card pad").get_by_role("button", name=rank, exact=True).click()


def deal(tab, ranks):
    region(tab, "Cards").get_by_role("button", name="Undo").focus()
    tab.keyboard.type(ranks)
    press(region(tab, "Cards"), "Record hand")
    expect(region(tab, "Cards").locator(".card:not(.slot)")).to_have_count(0)


def fill_in(tab, action, **fields):
    """Fills in the open dialog, each field by the start of its label, and presses its button."""
    for label, text in fields.items():
        dialog(tab).get_by_label(re.compile(f"^{label}", re.IGNORECASE)).fill(text)
    dialog(tab).get_by_role("button", name=action, exact=True).click()


def expect_saved(tab):
    expect(tab.get_by_role("dialog")).to_have_count(0)


def entry_line(tab, text):
    return region(tab, "Last entries").get_by_role("row").filter(has_text=text)


def expect_all_sent(tab):
    """The store is asked first, since a page that has yet to draw its entries shows none either."""
    assert tab.evaluate(_ENTRIES_LEFT, PATIENCE_MS) == 0
    expect(tab.get_by_text("To be sent")).to_have_count(0)
    expect(notice(tab)).to_be_empty()


def nudge(tab):
    """Saves waiting for the next retry or refresh."""
    tab.evaluate("dispatchEvent(new Event('online'))")


def hands(casino):
    return [entry for entry in casino.journal() if entry["kind"] == "hand"]
