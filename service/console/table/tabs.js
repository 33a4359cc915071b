// The open tabs, each collected with one tap.

import { hasRole } from "../api/session.js";
import { enter } from "../outbox/sender.js";
import { button, h } from "../ui/dom.js";
import { money } from "../ui/figures.js";
import { badge, empty, explain, toast } from "../ui/panels.js";
import { holderName } from "../words/labels.js";
import { isNegative, isZero, magnitude } from "../words/money.js";
import { askForEntry } from "./actions.js";

const isOf = (tab, { patron, seat }) => (tab.patron ? tab.patron === patron : !patron && tab.seat === seat);

/** The tabs once a commission entry is in, so that one just collected is not offered again before the next refresh. */
export function tabsAfter(tabs, entry) {
  const changed = tabs.map((tab) => (isOf(tab, entry) ? { ...tab, balance: entry.balance } : tab));
  return changed.filter((tab) => !isZero(tab.balance));
}

function tabLine(table, tab, unsent, dealer) {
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
  if (!tabs.length) return empty("No commission is owed.");
  return h(
    "ul.tabs",
    tabs.map((tab) => tabLine(table, tab, unsent, dealer)),
  );
}
