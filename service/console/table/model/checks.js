// What is stopped or asked before an entry is stored. Offline, the server's refusal would come too late to be of use,
// and would hold up every entry behind it.
//
// A fault is `{pointer, detail}`, and must be put right. A doubt is a sentence, and need only be confirmed.

import { holderName } from "../../words/labels.js";
import { fromUnits, grouped, isZero, magnitude, toUnits } from "../../words/money.js";
import { bankActions } from "./bank.js";
import { isCard } from "./cards.js";
import { isSameHolder } from "./tabs.js";

/** @typedef {import("./view.js").View} View */

const LAST_SEAT = 99;
const LONGEST = { patron: 64, dealer: 64, reason: 1000 };

const at = (pointer, detail) => ({ pointer, detail });

export const FORGIVING = ["waive", "write_off"];

const notACard = (typed) => `"${typed}" is not a card. Type its rank and then its suit, like 7H, 10S or KD.`;

const cardFaults = (pointer, cards) => cards.filter((card) => !isCard(card)).map((card) => at(pointer, notACard(card)));

function tabFor(body, /** @type {View} */ { tabs, table }) {
  const balance = tabs.find((tab) => isSameHolder(tab, body))?.balance ?? fromUnits(0n, table.digits);
  return { balance, owed: toUnits(balance, table.digits), asked: toUnits(body.amount, table.digits) };
}

function tabFaults(body, /** @type {View} */ view) {
  const { balance, owed, asked } = tabFor(body, view);
  const forgives = FORGIVING.includes(body.action);
  const exceeds = body.action !== "collect" && asked > (forgives ? owed : -owed);
  return [
    !body.patron && !body.seat && at("/patron", "Say whose tab it is: a patron or a seat."),
    forgives && !body.reason && at("/reason", "Say why it is forgiven."),
    exceeds && at("/amount", `That is more than the tab allows. It stands at ${grouped(balance)}.`),
  ];
}

function movementFaults({ type, patron, amount, rolling }, /** @type {View} */ { table: { digits } }) {
  return [
    type.startsWith("marker") && !patron && at("/patron", "Say whose marker it is."),
    rolling && toUnits(rolling, digits) > toUnits(amount, digits) && at("/rolling", "This is more than the amount."),
  ];
}

function shoeFaults({ burn, carry }, /** @type {View} */ { tabs, layout }) {
  const owing = tabs.map((tab) => `${holderName(tab)} ${grouped(tab.balance)}`).join(", ");
  return [
    ...cardFaults("/burn", burn ? [burn] : []),
    layout.felt.length > 0 && at("", "Cards are out. Record the hand or a misdeal first."),
    owing && !carry && at("/carry", `Settle the tabs first (${owing}), or tick this.`),
  ];
}

function bankFaults({ action, patron, seat }, /** @type {View} */ { table, bank }) {
  if (!bankActions(bank, table.game).includes(action)) return [at("", "The bank has changed hands. Look at it again.")];
  if (!["open", "take"].includes(action) || seat !== undefined) return [];
  if (table.game === "chemin_de_fer") return [at("/seat", "The bank goes round by seat. Say which.")];
  return [!patron && at("/patron", "Name the banker.")];
}

const FAULTS = {
  commission: tabFaults,
  movements: movementFaults,
  shoes: shoeFaults,
  misdeals: ({ cards = [] }) => cardFaults("/cards", cards),
  bank: bankFaults,
};

export function faultsOf(type, body, /** @type {View} */ view) {
  const tooLong = Object.entries(LONGEST).filter(([name, most]) => body[name]?.length > most);
  return [
    (body.seat === 0 || body.seat > LAST_SEAT) && at("/seat", `Seats go from 1 to ${LAST_SEAT}.`),
    ...tooLong.map(([name, most]) => at(`/${name}`, `Use at most ${most} characters.`)),
    ...(FAULTS[type]?.(body, view) ?? []),
  ].filter(Boolean);
}

/** More than is owed can be collected, since it may really have been handed over. More often it is a slip. */
export function doubtOfCollection(body, /** @type {View} */ view) {
  const { balance, owed, asked } = tabFor(body, view);
  if (body.action !== "collect" || asked <= owed) return null;
  if (owed > 0n) return `${holderName(body)} owes only ${grouped(balance)}.`;
  return `${holderName(body)} owes nothing. This tab may have been collected already.`;
}

export function doubtOfCount(counted, expected, digits) {
  const over = toUnits(counted, digits) - toUnits(expected, digits);
  const by = `${grouped(magnitude(fromUnits(over, digits)))} ${over > 0n ? "over" : "short of"}`;
  return over ? `${grouped(counted)} is ${by} the ${grouped(expected)} that the tray should hold.` : null;
}

/** What the cage says is `available`, less the markers that it has not heard of. */
export function creditLeft(patron, available, /** @type {View} */ { lines, table: { digits } }) {
  const unsent = lines.filter((line) => line.unsent && line.type === "marker" && line.patron === patron);
  const left = unsent.reduce((rest, { amount }) => rest - toUnits(amount, digits), toUnits(available, digits));
  return fromUnits(left > 0n ? left : 0n, digits);
}

export function doubtOfMarker({ patron, amount }, credit, digits) {
  if (toUnits(amount, digits) <= toUnits(credit, digits)) return null;
  return `${patron} has ${isZero(credit) ? "no credit" : `only ${grouped(credit)} of credit`} available.`;
}
