// Searching hands, exceptions and a table's or a cage's journal.

import { Refusal } from "../api/client.js";
import { books, hasRole, session } from "../api/session.js";
import { codesOf } from "../api/terms.js";
import { address, go } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { choiceField, onSubmit, showError, textField, wholeField } from "../ui/forms.js";
import { awaited, empty, pageHead, panel, segments } from "../ui/panels.js";
import { choices, label } from "../words/labels.js";
import { journalPages, results, searchPages } from "./results.js";
import { verification } from "./verification.js";

const ANY = [["", "Any"]];
const ids = (records) => records.map(({ id }) => [id, id]);

const FILTERS = {
  property: (value) =>
    (value || session().properties.length > 1) &&
    choiceField("/property", "Property", value, [...ANY, ...ids(session().properties)]),
  table: (value, view) =>
    choiceField("/table", "Table", value, [
      ...(view === "journal" ? [] : ANY),
      ...ids(view === "hands" ? session().tables : books()),
    ]),
  from: (value) => textField("/from", "From gaming day", value, { type: "date" }),
  to: (value) => textField("/to", "To gaming day", value, { type: "date" }),
  shift: (value) => wholeField("/shift", "Shift", value),
  shoe: (value) => wholeField("/shoe", "Shoe", value),
  patron: (value) => textField("/patron", "Patron", value),
  dealer: (value) => textField("/dealer", "Dealer", value),
  outcome: (value) => choiceField("/outcome", "Outcome", value, [...ANY, ...choices(codesOf("Outcome"))]),
  flag: (value) => choiceField("/flag", "Flag", value, [...ANY, ...choices(codesOf("Flag"))]),
  stake_type: (value) => choiceField("/stake_type", "Staked in", value, [...ANY, ...choices(codesOf("StakeType"))]),
  min_amount: (value) => textField("/min_amount", "A stake of at least", value),
};

const VIEWS = {
  hands: {
    filters: Object.keys(FILTERS),
    columns: ["when", "table", "shoe", "what", "particulars", "dealer", "marks", "wagers", "win"],
    pages: (filters) => searchPages("/hands", filters),
  },
  exceptions: {
    filters: ["property", "table", "from", "to", "flag"],
    columns: ["when", "table", "what", "detail", "marks", "actor", "amount"],
    pages: (filters) => searchPages("/exceptions", filters),
  },
  journal: {
    filters: ["table"],
    columns: ["when", "seq", "what", "detail", "marks", "actor", "amount"],
    pages: ({ table }) => journalPages(table),
  },
};

export async function auditPage(parameters) {
  const view = Object.hasOwn(VIEWS, parameters.view) ? parameters.view : "hands";
  const { filters: names, columns, pages } = VIEWS[view];
  const filters = Object.fromEntries(names.map((name) => [name, parameters[name]]));
  if (view === "journal") filters.table ??= books()[0]?.id;

  const fields = names.map((name) => FILTERS[name](filters[name], view));
  const form = h("form.filters", { role: "search" }, fields, h("button.primary", "Search"));
  onSubmit(form, (typed) => go("audit", { view, ...typed }));

  async function search() {
    if (!books().length) return empty("No table is set up yet.");
    return results(columns, pages(filters)).catch((error) => {
      if (!(error instanceof Refusal && error.errors.length)) throw error;
      showError(form, error);
      return empty("Put the filter right, and search again.");
    });
  }

  const link = (name) => address("audit", { ...filters, view: name });
  const views = Object.keys(VIEWS).map((name) => [label(name), link(name), name === view]);
  const seesVerification = hasRole("finance", "auditor") && !session().me.tables;
  return [
    pageHead("Audit", "Every entry, down to its cards, postings and hash", segments("View", views)),
    seesVerification && verification(),
    panel(label(view), [form, awaited(search)]),
  ];
}
