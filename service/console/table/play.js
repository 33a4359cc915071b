// A hand from its wagers to its payouts, at a table that the house banks.

import { enter } from "../outbox/sender.js";
import { outboxEvents } from "../outbox/store.js";
import { h } from "../ui/dom.js";
import { explain, toast } from "../ui/panels.js";
import { dotted, label } from "../words/labels.js";
import { Dealing } from "./dealing.js";
import { listenToKeys } from "./keyboard.js";
import { Wagers } from "./wagers.js";

export function play(/** @type {Table} */ table, dealer, signal) {
  const wagers = new Wagers(table);
  const dealing = new Dealing(record, signal);
  let awaitedKey;

  async function record(hand) {
    const placed = wagers.read();
    if (!placed) return false;
    try {
      awaitedKey = (await enter(table.id, "hands", { ...hand, dealer: dealer(), wagers: placed })).key;
    } catch (error) {
      toast(`The hand is not recorded. ${explain(error)}`);
      return false;
    }
    wagers.sweep(placed);
    return true;
  }

  function settled(/** @type {CustomEvent<Entry[]>} */ { detail: entries }) {
    const hand = entries.find((entry) => entry.key === awaitedKey);
    if (!hand) return;
    awaitedKey = undefined;
    wagers.showDue(hand.wagers);
    // An answer that comes late must not put stakes on a layout that the dealer has moved on with.
    if (wagers.isEmpty && !dealing.cards.length) wagers.place(hand.wagers.filter(({ result }) => result === "push"));
    if (hand.flags.length) toast(`Hand ${hand.number} is recorded, and flagged: ${dotted(...hand.flags.map(label))}`);
  }

  outboxEvents.addEventListener("recorded", settled, { signal });
  listenToKeys(dealing, wagers, signal);
  return { element: h("div.play", wagers.element, dealing.element), dealing };
}
