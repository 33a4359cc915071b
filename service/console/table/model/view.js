// All that the page shows, worked out from the books, the outbox and the layout.

import { label } from "../../words/labels.js";
import { bankOf } from "./bank.js";
import { dealOf, lackingSuit } from "./cards.js";
import { journalOf, lastHandOf } from "./journal.js";
import { payoutsOf } from "./payouts.js";
import { stakesUp } from "./stakes.js";
import { tabsOf } from "./tabs.js";

/** @typedef {ReturnType<typeof viewOf>} View */

function suitWanted(/** @type {import("./cards.js").Felt} */ felt, place) {
  if (place < 0) return null;
  const { card, side } = felt[place];
  return `Which suit is ${label(side)}'s ${card.replace("T", "10")}?`;
}

export function viewOf(
  /** @type {import("./books.js").Books} */ books,
  outbox,
  /** @type {import("./layout.js").Layout} */ layout,
) {
  const { table } = books;
  const { news, ...journal } = journalOf(books, outbox);
  const standing = news.filter(({ unsent }) => unsent !== "refused");
  const bank = bankOf(table, standing);
  const stakes = stakesUp(layout, table, bank?.bank);
  const lacking = lackingSuit(layout.felt, stakes);
  const lastHand = lastHandOf(journal.lines);
  // A round that was discarded, voided or abandoned no longer holds the bets, and no hand may name it.
  const round = layout.round === journal.round ? layout.round : null;
  return {
    ...journal,
    table,
    layout,
    isRead: Boolean(books.shoe),
    unsent: outbox.length,
    tabs: tabsOf(table, standing),
    bank,
    /** What this shoe has dropped in the cagnotte, as last read. */
    cagnotte: journal.shoe === table.shoe ? books.shoe?.cagnotte : undefined,
    stakes,
    round,
    locked: Boolean(round && !layout.unlocked),
    deal: dealOf(layout.felt, table, layout.drawing),
    lackingSuit: lacking,
    /** What the dealer must see to before the hand can be recorded. */
    obstacle: bank && !bank.bank ? "Nobody holds the bank" : suitWanted(layout.felt, lacking),
    lastHand,
    payouts: payoutsOf(lastHand, layout),
  };
}
