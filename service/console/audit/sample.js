// Drawing a sample that anyone can draw again.

import { get, path } from "../api/client.js";
import { learnOfBooks, openEntry } from "../entries/detail.js";
import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { csvButton } from "../ui/downloads.js";
import { count, figureColumn, grid, textColumn } from "../ui/figures.js";
import { textField, wholeField } from "../ui/forms.js";
import { filtered, filterForm } from "../ui/lists.js";
import { empty, facts, panel } from "../ui/panels.js";
import { counted, label } from "../words/labels.js";
import { dayAndTime, dayName } from "../words/time.js";
import { mayTakeAway, periodFields } from "./evidence.js";
import { filterFields } from "./filters.js";

const TICKET_DIGITS_SHOWN = 12;
const ABOUT = "The pick follows from the seed. Choose it after the period, and keep it from the casino until then.";

function sampleGrid(/** @type {Api["Sample"]} */ { items }, zone) {
  /** @type {Column<Api["Sample"]["items"][0]>[]} */
  const columns = [
    textColumn("Ticket", ({ ticket }) => h("code", ticket.slice(0, TICKET_DIGITS_SHOWN))),
    textColumn("Table", ({ table }) => table),
    figureColumn("Entry", ({ seq }) => count(seq)),
    textColumn("Kind", ({ kind }) => label(kind)),
    textColumn("Time", ({ at }) => dayAndTime(at, zone)),
    textColumn("Booked on", ({ booked_day: day }) => dayName(day)),
    textColumn("Recorded by", ({ actor }) => h("span.excerpt", actor)),
  ];
  return grid(columns, items, { open: ({ table, seq }) => openEntry(table, seq) });
}

async function drawn(/** @type {Api["Property"]} */ property, filters) {
  const route = path("/properties/{property}/sample", property.id);
  const sample = await get(route, filters);
  if (!sample.population) return empty("No entry is in this population. Try another period, table or kind.");
  await learnOfBooks(sample.items);
  const same = { ...filters, recorded_to: sample.recorded_to };
  return [
    facts([
      ["Drawn", `${sample.items.length} of ${counted(sample.population, "entry", "entries")}`],
      ["Seed", sample.seed],
      ["Recorded until: keep it with the seed", h("code", sample.recorded_to)],
    ]),
    sampleGrid(sample, property.timezone),
    h(
      "footer",
      csvButton(route, same),
      h("a", { href: address("audit", { view: "sample", property: property.id, ...same }) }, "Link to this sample"),
    ),
  ];
}

function draw(/** @type {Api["Property"]} */ property, filters) {
  const fields = [
    periodFields(filters),
    filterFields(["table", "kind"], filters, property),
    textField("/seed", "Seed", filters.seed, { required: true }),
    wholeField("/size", "Size", filters.size ?? "25"),
    textField("/recorded_to", "Recorded until", filters.recorded_to, { hint: "Only to draw an earlier one again." }),
  ];
  const form = filterForm("audit", { view: "sample", property: property.id }, fields, "Draw");
  const sample = filters.seed && filtered(form, () => drawn(property, filters));
  return panel("Sample", [h("p.prose.about", ABOUT), form, sample]);
}

/** @type {Tab} */
export const sampleTab = {
  view: "sample",
  title: "Sample",
  filters: ["from", "to", "table", "kind"],
  offered: mayTakeAway,
  draw,
};
