// What finance enters by the month: taxes, other games' revenue, budgets and rates. Entering one again replaces it.

import { get, post } from "../api/client.js";
import { books, hasRole } from "../api/session.js";
import { address, reloadPage } from "../shell/addresses.js";
import { ask } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { grid, textColumn } from "../ui/figures.js";
import { demandedField, textField } from "../ui/forms.js";
import { pagedList, pagesIn } from "../ui/lists.js";
import { awaited, badge, panel } from "../ui/panels.js";
import { dayAndTime, monthName } from "../words/time.js";

export const MONTH = textColumn("Month", (row) => monthName(row.month));

export const monthField = (name, title, month) =>
  textField(name, title, month, { type: "month", required: true, placeholder: "2026-07" });

export const currenciesAt = (/** @type {string[]} */ properties) => [
  ...new Set(books().flatMap(({ property, currency }) => (properties.includes(property) ? currency : []))),
];

export const currencyField = (currencies, chosen) =>
  demandedField(
    "/currency",
    "Currency",
    chosen,
    currencies.map((code) => [code, code]),
  );

/**
 * The list at `below` the owner's route, and the form that adds to it. `fields(row)` draws that, from a row or from {}.
 * `one` names a row.
 */
export function inputsPanel(/** @type {Owner} */ owner, parameters, { title, below, one, columns, fields, about }) {
  const route = /** @type {any} */ (`${owner.route}${below}`);
  const save = (body) => post(route, body);
  const enter = (row) =>
    ask({
      title: `Enter ${one}`,
      about,
      fields: fields(row),
      wide: true,
      action: "Save",
      submit: save,
      again: save,
      done: reloadPage,
    });
  const change = (row) => hasRole("finance") && button("Change", () => enter(row));
  const all = [
    ...columns,
    textColumn("Entered", (row) => [
      h("span.excerpt", row.set_by),
      h("small.moment", dayAndTime(row.set_at, owner.property.timezone)),
    ]),
    textColumn("Change", (row) => (row.replaced ? badge("Replaced") : change(row))),
  ];
  const { history } = parameters;
  async function load() {
    const { items } = /** @type {any} */ (await get(route, { history }));
    return pagedList({ read: pagesIn(items), draw: (rows) => grid(all, rows), none: "None has been entered." });
  }
  const versions = address("finance", { ...parameters, history: history ? null : true });
  return panel(
    title,
    awaited(load),
    h("a", { href: versions }, history ? "Hide what was replaced" : "Show what was replaced"),
    hasRole("finance") && button(`Enter ${one}`, () => enter({}), { class: "primary" }),
  );
}
