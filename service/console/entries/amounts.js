// The sums of money that an entry is about.

import { bookNamed } from "../api/session.js";
import { fieldsOf } from "../api/terms.js";
import { negated } from "../words/money.js";

export const currencyOf = (/** @type {Entry} */ entry) => bookNamed(entry.table)?.currency ?? entry.currency;

/** The table's entry that a cage's transfer brings. */
export const sentMarker = (/** @type {Entry} */ entry) =>
  entry.kind === "transfer" ? /** @type {Api["SentMarker"]} */ (entry.cites) : null;

/** What a void reverses. It has the fields of its kind, and none of those that every entry has. */
export const originalOf = (/** @type {Entry} */ entry) =>
  /** @type {Entry} */ (/** @type {unknown} */ (entry.original));

/** Where a patron banks, the house has no stake, and so no win to show. */
export const houseWin = (/** @type {Entry} */ entry) => (entry.bank_before ? null : entry.win);

/**
 * An entry's own sum, with a `name` if its title does not say what that is. A void has its original's, negated.
 * @returns {{name?: string, amount?: string}}
 */
export function ownSum(/** @type {Entry} */ entry) {
  if (entry.kind === "void") {
    const { name, amount } = ownSum(originalOf(entry));
    return { name, amount: amount && negated(amount) };
  }
  if (houseWin(entry)) return { name: "House win", amount: entry.win };
  if (entry.bank_before) return { name: "Cagnotte", amount: entry.cagnotte };
  if (entry.difference) return { name: "Difference", amount: entry.difference };
  const first = fieldsOf(entry.kind).find(({ sort }) => sort === "money");
  return { amount: (sentMarker(entry) ?? entry).amount ?? entry[first?.name] };
}

/** What it debits to an account. */
export const postedTo = (/** @type {Entry} */ { postings }, name) =>
  postings.find(({ account }) => account === name)?.amount;
