// Voids, mispays and waivers, by who recorded them and by dealer.

import { get } from "../api/client.js";
import { h } from "../ui/dom.js";
import { csvButton } from "../ui/downloads.js";
import { count, figureColumn, grid, leading, money, textColumn } from "../ui/figures.js";
import { filtered, filterForm } from "../ui/lists.js";
import { empty, panel } from "../ui/panels.js";
import { entriesBehind } from "./addresses.js";
import { filterFields } from "./filters.js";

/** @typedef {Item<"/exceptions/summary">} Person */

const FILTERS = ["table", "recorded_from", "recorded_to", "from", "to"];
const MISPAYS = { flag: "mispay", voided: false };
const WAIVERS = { flag: "waiver", voided: false };

function peopleGrid(by, /** @type {Person[]} */ people, query) {
  const behind = (/** @type {Person} */ { name, currency }, filters) =>
    entriesBehind({ ...query, currency, ...(name ? { [by]: name } : { has_dealer: false }), ...filters });
  const counts = (title, key, filters) =>
    figureColumn(title, (row) => leading(row[key] && behind(row, filters), count(row[key])));
  const sums = (title, key, filters) => figureColumn(title, (row) => money(row[key], { to: behind(row, filters) }));
  const columns = [
    textColumn(by === "actor" ? "Recorded by" : "Dealer", (row) => h("span.excerpt", row.name ?? "No dealer named")),
    textColumn("Currency", (row) => row.currency),
    by === "actor" && counts("Voids made", "voids", { kind: "void" }),
    counts("Own entries voided", "voided", by === "actor" ? { voided: true } : { kind: "void" }),
    counts("Mispays", "mispays", MISPAYS),
    sums("Mispaid", "mispaid", { ...MISPAYS, figure: "mispaid" }),
    counts("Waivers", "waivers", WAIVERS),
    sums("Waived", "waived", { ...WAIVERS, figure: "commission_forgiven" }),
  ];
  const rows = people.filter((person) => person.by === by);
  return grid(columns.filter(Boolean), rows);
}

function draw(/** @type {Api["Property"]} */ property, filters) {
  const query = { ...filters, property: property.id };
  const form = filterForm("audit", { view: "people", property: property.id }, filterFields(FILTERS, filters, property));
  async function load() {
    const { items } = await get("/exceptions/summary", query);
    if (!items.length) return empty("No void, mispay or waiver matches.");
    return ["actor", "dealer"].map((by) => peopleGrid(by, items, query));
  }
  const download = csvButton("/exceptions/summary", query);
  return panel("Voids, mispays and waivers", [form, filtered(form, load)], download);
}

/** @type {Tab} */
export const peopleTab = { view: "people", title: "By person", filters: FILTERS, draw };
