// Cards and outcomes, as they are drawn.

import { h } from "../ui/dom.js";
import { label } from "../words/labels.js";

export const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
export const rankName = (rank) => ({ T: "10", 0: "10+" })[rank] ?? rank;

export const card = (/** @type {Iterable<string>} */ [rank, suit]) =>
  h("span.card", { class: "HD".includes(suit ?? "S") && "red" }, rankName(rank), suit && h("small", SUITS[suit]));

export const outcomeMark = (outcome) =>
  h("span.outcome", { class: outcome }, h("i", label(outcome)[0]), label(outcome));

/** The names of the sides that a hand has, in dealing order. */
export const sidesOf = (/** @type {Entry} */ hand) =>
  ["player", "right", "left", "banker"].filter((name) => hand[name]);

/** `side` has its cards, and its total if that is known. */
export function sideOfHand(name, /** @type {Partial<Api["Side"]>} */ side, { won = false, next = false } = {}) {
  const unseen = !side.cards.length && side.count ? Array.from({ length: side.count }, () => h("span.card.back")) : [];
  return h(
    "div.side",
    { class: [name, won && "won"].filter(Boolean).join(" "), role: "group", "aria-label": `${label(name)}'s cards` },
    h("h3", label(name), h("b.total", side.total)),
    h("div.cards", side.cards.map(card), unseen, next && h("span.card.slot")),
  );
}
