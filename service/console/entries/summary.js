// An entry in one line of a list.

import { zoneOf } from "../api/session.js";
import { fieldsOf } from "../api/terms.js";
import { h } from "../ui/dom.js";
import { count, figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { badge } from "../ui/panels.js";
import { dotted, holderName, label } from "../words/labels.js";
import { grouped, isNegative, magnitude } from "../words/money.js";
import { clockTime, dayAndTime } from "../words/time.js";
import { outcomeMark, sidesOf } from "./cards.js";

const TABLEAU_RESULTS = { player: "won", banker: "lost", tie: "tied" };

export const isHand = (/** @type {Entry} */ entry) => entry.kind === "hand";

/** The table's entry that a cage's transfer brings. */
export const sentMarker = (/** @type {Entry} */ entry) =>
  entry.kind === "transfer" ? /** @type {Api["SentMarker"]} */ (entry.cites) : null;

export const whose = (/** @type {Entry} */ entry) =>
  dotted(sentMarker(entry)?.patron ?? holderName(entry), entry.patrons?.join(", "), entry.trip, entry.month);

export function title(/** @type {Entry} */ entry) {
  if (isHand(entry)) return `Hand ${entry.number}`;
  if (entry.kind === "round") return `Round ${entry.round}`;
  if (entry.kind === "void") return `Void of entry ${entry.voids}`;
  if (entry.kind === "movement" || entry.kind === "cage_movement") return label(entry.type);
  const sort = entry.action ?? entry.type;
  return sort ? `${label(entry.kind)}: ${label(sort).toLowerCase()}` : label(entry.kind);
}

export const marks = (/** @type {Entry} */ entry) => [
  entry.voided_by && badge("Voided", "bad"),
  entry.reassigned && badge("Reassigned"),
  entry.replaces && badge("Correction"),
  entry.flags.map((flag) => badge(label(flag), "warn")),
];

function result(/** @type {Entry} */ hand) {
  const totals = sidesOf(hand).map((name) => hand[name].total);
  const tableau = (side) => `${label(side)} ${TABLEAU_RESULTS[hand[`${side}_outcome`]]}`;
  const tableaux = ["right", "left"].filter((side) => hand[`${side}_outcome`]);
  return h(
    "span.result",
    hand.outcome ? outcomeMark(hand.outcome) : dotted(...tableaux.map(tableau)),
    h("span.about", totals.join("–")),
  );
}

function discrepancy(/** @type {Entry} */ { postings, kind }) {
  const amount = kind !== "void" && postings.find(({ account }) => account === "over_short")?.amount;
  return amount && `${grouped(magnitude(amount))} ${isNegative(amount) ? "over" : "short"}`;
}

const exposure = (/** @type {Entry} */ entry) => entry.exposure && `Exposure ${grouped(entry.exposure)}`;

function particulars(/** @type {Entry} */ entry) {
  if (isHand(entry)) return result(entry);
  return h("span.clipped", dotted(whose(entry), entry.name, entry.reason, discrepancy(entry), exposure(entry)));
}

/** Where a patron banks, the house has no stake, and so no win to show. */
const houseWin = (/** @type {Entry} */ entry) => (entry.bank_before ? null : entry.win);

function amountOf(/** @type {Entry} */ entry) {
  const first = fieldsOf(entry.kind).find(({ sort }) => sort === "money");
  return (
    entry.difference ?? houseWin(entry) ?? (sentMarker(entry) ?? entry).amount ?? entry[first?.name] ?? entry.cagnotte
  );
}

/** @type {Record<string, Column<Entry>>} */
const COLUMNS = {
  time: textColumn("Time", (entry) => clockTime(entry.at, zoneOf(entry.table))),
  when: textColumn("Time", (entry) => dayAndTime(entry.at, zoneOf(entry.table))),
  recorded: textColumn("Recorded", (entry) => dayAndTime(entry.recorded_at, zoneOf(entry.table))),
  table: textColumn("Table", (entry) => entry.table),
  seq: figureColumn("Entry", (entry) => count(entry.seq)),
  shoe: figureColumn("Shoe", (entry) => count(entry.shoe)),
  what: textColumn("What", title),
  particulars: textColumn("Result", particulars),
  detail: textColumn("Detail", particulars),
  dealer: textColumn("Dealer", (entry) => entry.dealer),
  actor: textColumn("By", (entry) => entry.actor),
  wagers: figureColumn("Wagers", (entry) => count(entry.wagers?.length)),
  win: figureColumn("House win", (entry) => money(houseWin(entry))),
  cagnotte: figureColumn("Cagnotte", (entry) => money(entry.cagnotte)),
  bank: figureColumn("Bank after", (entry) => money(entry.bank?.amount)),
  amount: figureColumn("Amount", (entry) => money(amountOf(entry))),
  marks: textColumn("Flags", (entry) => h("span.marks", marks(entry))),
};

export function entryGrid(names, /** @type {Entry[]} */ entries, open) {
  const columns = names.map((name) => COLUMNS[name]);
  return grid(columns, entries, { open, rowClass: (entry) => entry.voided_by && "voided" });
}
