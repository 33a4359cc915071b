// The parts of a group's report. Each figure is a sum of the properties' months, which lead on to their entries.

import { address } from "../shell/addresses.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { figureColumn, grid, leading, money, percent, textColumn, tile } from "../ui/figures.js";
import { empty, panel } from "../ui/panels.js";
import { dotted, label } from "../words/labels.js";
import { bridges } from "./bridge.js";
import { figureOf } from "./columns.js";
import { comparison } from "./comparison.js";
import { periodName } from "./periods.js";
import { revenue } from "./revenue.js";

const FIGURES = ["handle", "win", "drop", "gross_revenue", "net_revenue", "gaming_tax", "contribution"];

/** `leadOf(row, name)` gives where a figure leads. */
const leadingTo = (leadOf, names = FIGURES) =>
  names.map((name) => figureColumn(label(name), (row) => leading(leadOf(row, name), figureOf(row, name))));

const sourceOf = (/** @type {Rows["translations"][0]} */ row) =>
  address("finance", { property: row.property, period: row.month, currency: row.source_currency });

function translations(/** @type {Rows["translations"]} */ rows, names = FIGURES) {
  /** @type {Column<Rows["translations"][0]>[]} */
  const columns = [
    textColumn("Property", (row) => row.property),
    textColumn("Month", (row) => periodName(row.month)),
    textColumn("From", (row) => row.source_currency),
    figureColumn("Average rate", (row) => row.average),
    ...leadingTo(sourceOf, names),
  ];
  return grid(columns, rows);
}

/** A property's own report may be in another currency, so its figure leads first to its months as translated. */
const monthsOf =
  (/** @type {View} */ { report }) =>
  (row, name) =>
  () => {
    const months = report.translations.filter(({ property }) => property === row.property);
    const sum = h("p", "These months add up to ", h("strong", money(row[name], { currency: report.currency })));
    openDialog(dotted(label(name), row.name), h("section.panel", translations(months, [name]), h("footer", sum)), {
      wide: true,
    });
  };

export function groupSections(/** @type {View} */ view) {
  const { report, rows, link } = view;
  const [[total], [earned]] = [rows("totals"), rows("revenue")];
  const rates = report.missing_rates.length > 0 && [" ", h("a", { href: link({ view: "rates" }) }, "Enter the rates")];
  const remarks = report.remarks.length > 0 && h("p.callout.warn", report.remarks.join(" "), rates);
  if (!total) return [remarks, panel("Figures", empty("No property has figures in this period."))];
  const columns = [textColumn("Property", (row) => row.name), ...leadingTo(monthsOf(view))];
  const byProperty = panel("By property", grid(columns, report.properties));
  const down = () => byProperty.scrollIntoView({ behavior: "smooth" });
  const sum = (title, amount, note = null) => tile(title, money(amount), note ?? report.currency, down);
  return [
    remarks,
    h(
      "div.tiles",
      sum("Win", total.win, [percent(total.win_rate), " of handle"]),
      sum("Drop", total.drop, [percent(total.hold), " hold"]),
      ["gross_revenue", "net_revenue", "contribution"].map((name) => sum(label(name), earned?.[name])),
    ),
    revenue(view),
    bridges(view),
    byProperty,
    comparison(view),
    panel("Each month, translated", translations(report.translations)),
  ];
}
