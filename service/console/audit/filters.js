// A field for each filter of the searches.

import { books, session } from "../api/session.js";
import { codesOf, filterCodes } from "../api/terms.js";
import { choiceField, dayField, decimalField, momentField, textField, wholeField } from "../ui/forms.js";
import { anyOr } from "../ui/lists.js";
import { choices, dotted } from "../words/labels.js";

/** @typedef {(name: string, value: string, property: Api["Property"]) => Element} Filter */

/** @type {(make: Function, title: string) => Filter} */
const typed = (make, title) => (name, value) => make(name, title, value);
/** @type {(title: string, pairs: (property: Api["Property"]) => string[][]) => Filter} */
const chosen = (title, pairs) => (name, value, property) => choiceField(name, title, value, anyOr(pairs(property)));
/** @type {(title: string) => Filter} */
const moment = (title) => (name, value, property) =>
  momentField(name, title, property.timezone, { value: Date.parse(value) ? value : null });

const inOrder = (codes) => choices(codes).sort(([, one], [, other]) => one.localeCompare(other));
const either = (title, yes, no) =>
  chosen(title, () => [
    ["true", yes],
    ["false", no],
  ]);

const of = (/** @type {Api["Property"]} */ { id }, all) => all.filter(({ property }) => property === id);
const named = (all) => all.map(({ id, name }) => [id, dotted(id, name)]);
export const bookChoices = (property) => named(of(property, books()));
export const tableChoices = (property) => named(of(property, session().tables));
const currencies = (property) => [...new Set(of(property, books()).map(({ currency }) => currency))];

/** @type {Record<string, Filter>} */
const FILTERS = {
  table: chosen("Table", bookChoices),
  kind: chosen("Kind", () => inOrder(filterCodes("kind"))),
  flag: chosen("Flag", () => inOrder(codesOf("Flag"))),
  actor: typed(textField, "Recorded by"),
  dealer: typed(textField, "Dealer"),
  patron: typed(textField, "Patron"),
  recorded_from: moment("Recorded from"),
  recorded_to: moment("Recorded until"),
  from: typed(dayField, "From gaming day"),
  to: typed(dayField, "To gaming day"),
  booked_from: typed(dayField, "Booked from"),
  booked_to: typed(dayField, "Booked to"),
  shift: typed(wholeField, "Shift"),
  shoe: typed(wholeField, "Shoe"),
  round: typed(textField, "Round"),
  seat: typed(wholeField, "Seat"),
  outcome: chosen("Outcome", () => choices(codesOf("Outcome"))),
  stake_type: chosen("Staked in", () => choices(codesOf("StakeType"))),
  min_amount: typed(decimalField, "A stake of at least"),
  currency: chosen("Currency", (property) => currencies(property).map((code) => [code, code])),
  voided: either("Voided", "Only voided", "Left out"),
  has_dealer: either("Names a dealer", "Yes", "No"),
  house_banked: either("Banked by", "The house", "A patron"),
  figure: chosen("Adds to the figure", () => inOrder(filterCodes("figure"))),
  account: chosen("Posts to the account", () => inOrder(filterCodes("account"))),
};

export const filterFields = (names, values, property) =>
  names.map((name) => FILTERS[name](`/${name}`, values[name], property));
