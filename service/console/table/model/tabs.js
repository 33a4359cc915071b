// What each patron owes in commission, with what the unsent entries will add and settle.

import { fromUnits, toUnits } from "../../words/money.js";

/** @typedef {{patron: string, seat: number, balance: string}} Tab */

const RATE_DIGITS = 6;

export const isSameHolder = (one, other) =>
  one.patron ? one.patron === other.patron : !other.patron && one.seat === other.seat;

// biome-ignore lint/complexity/useMathMinMax: Math.min takes no BigInt.
const lesser = (one, other) => (one < other ? one : other);

/** What a winning Banker wager puts on its tab. It is the one amount that the page works out for itself. */
function commissionOn(wager, /** @type {Table} */ { rules, digits }) {
  const { method, rate, step, rounding } = rules.commission;
  if (rules.variant !== "standard" || (wager.commission_method ?? method) !== "tab") return 0n;
  const [stake, stepUnits] = [toUnits(wager.amount, digits), toUnits(step, digits)];
  const won = rules.over_limit === "cap" && rules.max_bet ? lesser(stake, toUnits(rules.max_bet, digits)) : stake;
  const divisor = stepUnits * 10n ** BigInt(RATE_DIGITS);
  const carry = { up: divisor - 1n, nearest: divisor / 2n, down: 0n }[rounding];
  return lesser(((won * toUnits(rate, RATE_DIGITS) + carry) / divisor) * stepUnits, won);
}

/** What an entry adds to tabs, as pairs of a holder and an amount. */
function chargesOf(/** @type {import("./journal.js").Line} */ line, /** @type {Table} */ table) {
  const units = (amount) => toUnits(amount, table.digits);
  if (!line.unsent) {
    return line.postings.filter(({ account }) => account === "tab").map((each) => [each, units(each.amount)]);
  }
  if (line.kind === "commission") return [[line, line.action === "refund" ? units(line.amount) : -units(line.amount)]];
  if (line.kind !== "hand" || line.outcome !== "banker") return [];
  return line.wagers.filter(({ bet }) => bet === "banker").map((wager) => [wager, commissionOn(wager, table)]);
}

/** Patrons by name and then seats, so that a tab keeps its place when the server's answer comes. @returns {Tab[]} */
export function tabsOf(/** @type {Table} */ table, /** @type {import("./journal.js").Line[]} */ news) {
  const opening = table.tabs.map((tab) => [tab, toUnits(tab.balance, table.digits)]);
  const tabs = [];
  for (const [{ patron = null, seat = null }, amount] of [
    ...opening,
    ...news.flatMap((each) => chargesOf(each, table)),
  ]) {
    const tab = tabs.find((each) => isSameHolder(each, { patron, seat }));
    if (tab) tab.owed += amount;
    else tabs.push({ patron, seat: patron ? null : seat, owed: amount });
  }
  return tabs
    .filter(({ owed }) => owed)
    .sort((one, other) => one.seat - other.seat || one.patron.localeCompare(other.patron))
    .map(({ owed, ...holder }) => ({ ...holder, balance: fromUnits(owed, table.digits) }));
}
