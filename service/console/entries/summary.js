// An entry in one line of a list.

import { zoneOf } from "../api/session.js";
import { h } from "../ui/dom.js";
import { count, figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { badge } from "../ui/panels.js";
import { dotted, holderName, label } from "../words/labels.js";
import { grouped, isNegative, magnitude } from "../words/money.js";
import { clockTime, dayAndTime } from "../words/time.js";
import { currencyOf, houseWin, originalOf, ownSum, postedTo, sentMarker } from "./amounts.js";
import { outcomeMark, sidesOf } from "./cards.js";
import { rulesSet } from "./rule-changes.js";

const TABLEAU_RESULTS = { player: "won", banker: "lost", tie: "tied" };

export const isHand = (/** @type {Entry} */ entry) => entry.kind === "hand";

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

/** What it put into an account of errors, with the word for a debit or that for a credit. */
function error(/** @type {Entry} */ entry, account, debit, credit) {
  const amount = postedTo(entry, account);
  return amount && `${grouped(magnitude(amount))} ${isNegative(amount) ? credit : debit}`;
}

const mispaid = (/** @type {Entry} */ entry) =>
  entry.flags.includes("mispay") && error(entry, "mispays", "overpaid", "underpaid");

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

function told(/** @type {Entry} */ entry) {
  if (entry.kind === "rules") return rulesSet(entry);
  if (entry.kind === "void") return dotted(title(originalOf(entry)), whose(originalOf(entry)), entry.reason);
  const exposure = entry.exposure && `Exposure ${grouped(entry.exposure)}`;
  const discrepancy = error(entry, "over_short", "short", "over");
  return dotted(whose(entry), entry.name, discrepancy, mispaid(entry), exposure, entry.reason);
}

function particulars(/** @type {Entry} */ entry) {
  if (isHand(entry)) return [result(entry), mispaid(entry) && h("small.under", mispaid(entry))];
  return h("span.excerpt", told(entry));
}

const named = (name, figure) => [name && h("small.under", name), figure];

/** The flags of one entry are seldom about the same sum: a late hand's is its stakes, and its mispay's is less. */
function atIssue(/** @type {Entry} */ entry, written) {
  const sums = Object.entries(entry.at_issue_by_flag ?? {});
  if (!sums.length) return written(null);
  return sums.map(([flag, amount]) => named(entry.flags.length > 1 && label(flag), written(amount)));
}

/**
 * `cell` is given the way to write an amount.
 * @type {(title: string, cell: (entry: Entry, written: (amount: string) => Element) => unknown) => object}
 */
const moneyColumn = (title, cell) => ({ title, cell, inCurrency: true });
const amountColumn = (title, /** @type {(entry: Entry) => any} */ amountOf) =>
  moneyColumn(title, (entry, written) => written(amountOf(entry)));

const timeOf = (/** @type {Entry} */ entry, moment) => dayAndTime(moment, zoneOf(entry.table));

/** @type {Record<string, Column<Entry>>} */
const PLAIN_COLUMNS = {
  time: textColumn("Time", (entry) => clockTime(entry.at, zoneOf(entry.table))),
  when: textColumn("Time", (entry) => h("span.moment", timeOf(entry, entry.at))),
  recorded: textColumn("Recorded", (entry) => [
    h("span.excerpt", entry.actor),
    h("small.moment", timeOf(entry, entry.recorded_at)),
  ]),
  table: textColumn("Table", (entry) => entry.table),
  seq: figureColumn("Entry", (entry) => count(entry.seq)),
  shoe: figureColumn("Shoe", (entry) => count(entry.shoe)),
  what: textColumn("What", (entry) => h("span.wraps", title(entry))),
  particulars: textColumn("Result", particulars),
  detail: textColumn("Detail", particulars),
  dealer: textColumn("Dealer", (entry) => h("span.excerpt", entry.dealer)),
  counts: figureColumn("Counts", (entry) => count(entry.adds)),
  marks: textColumn("Flags", (entry) => h("span.marks", marks(entry))),
};

const COLUMNS = {
  ...PLAIN_COLUMNS,
  win: amountColumn("House win", houseWin),
  cagnotte: amountColumn("Cagnotte", (entry) => entry.cagnotte),
  bank: amountColumn("Bank after", (entry) => entry.bank?.amount),
  adds: amountColumn("Adds", (entry) => entry.adds),
  staked: amountColumn("Patron staked", (entry) => entry.patron_staked),
  net: amountColumn("Patron's net", (entry) => entry.patron_net),
  amount: moneyColumn("Amount", (entry, written) => named(ownSum(entry).name, written(ownSum(entry).amount))),
  unplayed: amountColumn("Amount", (entry) => !entry.patron_net && ownSum(entry).amount),
  issue: moneyColumn("At issue", atIssue),
};

/** The headings name the currency if there is only one, and otherwise each amount does. */
function inCurrency({ title, cell }, /** @type {Entry[]} */ entries) {
  const [only, other] = new Set(entries.map(currencyOf));
  return figureColumn(only && !other ? `${title}, ${only}` : title, (entry) =>
    cell(entry, (amount) => money(amount, { currency: other && currencyOf(entry) })),
  );
}

/** A hand's result is the house's win or, where a patron banks, the cagnotte. These are the columns that have any. */
export const takings = (/** @type {Entry[]} */ hands) =>
  [hands.some(houseWin) && "win", hands.some((hand) => hand.bank_before) && "cagnotte"].filter(Boolean);

/** A voided entry's figures are struck out, unless its void is listed too and they are to be added up. */
export function entryGrid(names, /** @type {Entry[]} */ entries, open) {
  const columns = names.map((name) => (COLUMNS[name].inCurrency ? inCurrency(COLUMNS[name], entries) : COLUMNS[name]));
  return grid(columns, entries, { open, rowClass: (entry) => entry.voided_by && !("adds" in entry) && "voided" });
}
