// From gross revenue down to contribution, and the taxes with their working.

import { h } from "../ui/dom.js";
import { figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { panel } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { tracedFigure } from "./columns.js";
import { periodName } from "./periods.js";

const LINES = [
  "gross_revenue",
  "programme_commission",
  "rebates",
  "discounts",
  "comps",
  "net_revenue",
  "gaming_tax",
  "bad_debt",
  "contribution",
];
const SUBTOTALS = ["gross_revenue", "net_revenue", "contribution"];
const WORKED_OUT = ["net_revenue", "gaming_tax", "contribution"];

export function revenue(/** @type {View} */ view) {
  const { owner, report, rows } = view;
  const [total] = rows("revenue");
  if (!total) return null;
  const periods = [...rows(owner.group ? "months" : "revenue_months"), { ...total, month: report.period }];
  const cell = (row, name) =>
    owner.group || WORKED_OUT.includes(name) ? money(row[name]) : tracedFigure(view, row, name, { period: row.month });
  const columns = periods.map((row) => figureColumn(periodName(row.month), (name) => cell(row, name)));
  const names = LINES.filter((name) => SUBTOTALS.includes(name) || periods.some((row) => !isZero(row[name])));
  const rowClass = (name) => SUBTOTALS.includes(name) && "total";
  const notes = [total.note, ...rows("taxes").map(({ tax, working }) => `${tax}: ${working}`)].filter(Boolean);
  return panel("Revenue", [
    grid([textColumn("Figure", label), ...columns], names, { rowClass }),
    notes.length > 0 &&
      h(
        "div.workings",
        notes.map((note) => h("p.prose", note)),
      ),
  ]);
}
