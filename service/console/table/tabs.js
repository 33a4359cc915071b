// The open tabs, each collected with one tap.

import { hasRole, noteTable, session, tableNamed } from "../api/session.js";
import { enter } from "../outbox/sender.js";
import { outboxEvents } from "../outbox/store.js";
import { button, h } from "../ui/dom.js";
import { money } from "../ui/figures.js";
import { badge, empty, explain, toast } from "../ui/panels.js";
import { holderName } from "../words/labels.js";
import { isNegative, isZero, magnitude } from "../words/money.js";
import { askForEntry } from "./actions.js";

const isOf = (/** @type {Api["Tab"]} */ tab, { patron, seat }) =>
  tab.patron ? tab.patron === patron : !patron && tab.seat === seat;

/** The table with the balances that these entries left, so that a tab just collected is not offered again. */
export function withTabsAfter(/** @type {Table} */ table, /** @type {Entry[]} */ entries) {
  const news = entries.filter((each) => each.kind === "commission" && each.table === table.id && each.seq > table.seq);
  const balanceOf = (tab) => (news.findLast((entry) => isOf(tab, entry)) ?? tab).balance;
  const tabs = table.tabs.map((tab) => ({ ...tab, balance: balanceOf(tab) }));
  return { ...table, tabs: tabs.filter((tab) => !isZero(tab.balance)) };
}

/** Does that for the stored tables too, whichever page is open, since they are all that there is to go by offline. */
export function followTabs() {
  outboxEvents.addEventListener("recorded", (/** @type {CustomEvent<Entry[]>} */ { detail: entries }) => {
    const table = session() && tableNamed(entries[0].table);
    if (table) noteTable(withTabsAfter(table, entries));
  });
}

function tabLine(table, /** @type {Api["Tab"]} */ tab, unsent, dealer) {
  const action = isNegative(tab.balance) ? "refund" : "collect";
  const body = { action, patron: tab.patron, seat: tab.seat, amount: magnitude(tab.balance) };
  async function settle({ currentTarget: pressed, detail: taps }) {
    // The second tap of a double tap may land on the next tab, which has moved up.
    if (taps > 1) return;
    pressed.disabled = true;
    await enter(table.id, "commission", { ...body, dealer: dealer() }).catch((error) => {
      pressed.disabled = false;
      toast(explain(error));
    });
  }
  const verb = action === "refund" ? "Refund" : "Collect";
  const other = () => askForEntry(table, "commission", `Tab of ${holderName(tab)}`, { ...body, dealer: dealer() });
  const controls = unsent.some((entry) => isOf(tab, entry))
    ? badge("To be sent", "warn")
    : [
        button(verb, settle, { class: "primary", "aria-label": `${verb} ${holderName(tab)}` }),
        button("…", other, { "aria-label": `Part of the tab${hasRole("supervisor") ? ", or a waiver" : ""}` }),
      ];
  return h("li", h("span.clipped", holderName(tab)), money(tab.balance), controls);
}

/** `unsent` are the bodies of the commission entries that are still on this device. */
export function tabList(table, tabs, unsent, dealer) {
  const lines = tabs.map((tab) => tabLine(table, tab, unsent, dealer));
  return lines.length ? h("ul.tabs", lines) : empty("No commission is owed.");
}
