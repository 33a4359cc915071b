// The cards on the felt, and who gets the next. The rules are the server's, repeated here so that no card waits for
// the network. The server checks every hand again.

/** @typedef {{card: string, side: string}[]} Felt */
/** Each side's cards, as a hand's request has them. @typedef {Record<string, string[]>} Hand */

export const RANKS = "A23456789TJQK";

const NATURAL = 8;
/** By Banker's total, what Player's third card must count for Banker to draw. */
const BANKER_DRAWS_AGAINST = ["0123456789", "0123456789", "0123456789", "012345679", "234567", "4567", "67"];
const BETS_ON_SUITS = ["perfect_pair"];
const SPELLING = /^(0|(10|[A1-9TJQK])[SHDC♠♥♦♣♤♡♢♧]?)\p{Variation_Selector}*$/iu;

export const isCard = (/** @type {string} */ typed) => SPELLING.test(typed);

const pips = (/** @type {string} */ card) => Number(card.replace(/^a/i, "1").match(/^\d+/)?.[0] ?? 0) % 10;
export const totalOf = (/** @type {string[]} */ cards) => cards.reduce((sum, card) => sum + pips(card), 0) % 10;
export const isNatural = (/** @type {string[]} */ cards) => cards.length === 2 && totalOf(cards) >= NATURAL;

/** It is "player" when `cards` beat the banker's. In banque, a natural beats a banker who then draws. */
export function outcomeAgainst(/** @type {string[]} */ cards, /** @type {string[]} */ banker) {
  if (isNatural(cards) && banker.length > 2) return "player";
  return ["banker", "tie", "player"][Math.sign(totalOf(cards) - totalOf(banker)) + 1];
}

/** What a hand's request comes to. Banque has no one outcome. */
export function outcomeOf({ outcome = null, player = null, banker = null }) {
  return outcome ?? (Array.isArray(player) && Array.isArray(banker) ? outcomeAgainst(player, banker) : null);
}

function puntoDraw(/** @type {Hand} */ { player, banker }) {
  if (isNatural(player) || isNatural(banker) || banker.length > 2) return null;
  if (player.length === 2) return ["player", "banker"].find((side) => totalOf({ player, banker }[side]) <= 5) ?? null;
  return BANKER_DRAWS_AGAINST[totalOf(banker)]?.includes(`${pips(player[2])}`) ? "banker" : null;
}

/** Where patrons bank, the sides that may still take a card. */
function freeDraws(/** @type {Hand} */ hand) {
  const { banker, ...punters } = hand;
  if (isNatural(banker) || Object.values(punters).every(isNatural)) return [];
  return Object.keys(hand).filter((side) => hand[side].length === 2 && !isNatural(hand[side]));
}

/** Punters draw on 0 to 4 and choose on 5, so after a 5 the dealer must say whose the next card is. */
function customaryDraw(/** @type {Hand} */ hand, /** @type {string[]} */ choices) {
  if (!choices.includes("banker")) return null;
  const side = choices.find((each) => each === "banker" || totalOf(hand[each]) <= 5);
  return side !== "banker" && totalOf(hand[side]) === 5 ? null : side;
}

/**
 * Where a hand stands. `next` gets the next card, and the dealer may give it to any of `choices` instead.
 * A `complete` hand can be recorded, though where patrons bank someone may yet draw.
 */
export function dealOf(/** @type {Felt} */ felt, /** @type {Table} */ table, chosen = null) {
  const sides = table.game === "baccarat_banque" ? ["right", "left", "banker"] : ["player", "banker"];
  const cardsOf = (side) => felt.filter((each) => each.side === side).map(({ card }) => card);
  /** @type {Hand} */
  const hand = Object.fromEntries(sides.map((side) => [side, cardsOf(side)]));
  if (felt.length < 2 * sides.length) {
    return { hand, next: sides[felt.length % sides.length], choices: [], complete: false };
  }
  if (!table.bank_state) return { hand, next: puntoDraw(hand), choices: [], complete: !puntoDraw(hand) };
  const choices = freeDraws(hand);
  return { hand, next: choices.includes(chosen) ? chosen : customaryDraw(hand, choices), choices, complete: true };
}

/** The place of the first card whose suit a stake depends on and that has none, or -1. */
export function lackingSuit(/** @type {Felt} */ felt, stakes) {
  const matters = stakes.some(({ bet }) => BETS_ON_SUITS.includes(bet));
  return matters ? felt.slice(0, 4).findIndex(({ card }) => card.length === 1) : -1;
}

/** A suit is for the card that is `lacking` one, and otherwise for the last. */
export function withSuit(/** @type {Felt} */ felt, suit, lacking) {
  const place = lacking < 0 ? felt.length - 1 : lacking;
  return felt.map((each, index) => (index === place ? { ...each, card: each.card[0] + suit } : each));
}
