// A quarter beside the one before it, the same one a year earlier, and its budget.

import { figureColumn, grid, moneyOrCount, percent, points, textColumn } from "../ui/figures.js";
import { empty, panel } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { figureOf, isRatio } from "./columns.js";
import { periodName } from "./periods.js";

const TITLE = "Against earlier quarters";
const MEASURES = [
  "drop",
  "counted_win",
  "hold",
  "handle",
  "win",
  "theoretical_win",
  "win_rate",
  "tables_in_play",
  "win_per_table_day",
  "cagnotte",
  "net_revenue",
];
const ROLLING = ["rolling_volume", "rolling_win_rate", "non_rolling_drop", "non_rolling_hold"];
const COVERAGE = { full: "", partial: " (part)", loaded: " (loaded)", none: " (no books)" };

function quarterColumns(/** @type {Rows["comparison"][0]} */ quarter, /** @type {Rows["changes"]} */ changes) {
  const change = changes.find(({ basis }) => basis === quarter.basis);
  const title = quarter.basis === "budget" ? "Budget" : periodName(quarter.quarter);
  const own = figureColumn(title + COVERAGE[quarter.coverage], (name) => figureOf(quarter, name));
  if (!change || quarter.coverage === "none") return [own];
  return [
    own,
    figureColumn("Change", (name) => (isRatio(name) ? points : moneyOrCount)(change[`${name}_change`])),
    figureColumn("%", (name) => !isRatio(name) && percent(change[`${name}_growth`])),
  ];
}

export function comparison(quarters, changes) {
  if (changes.every(({ coverage }) => coverage === "none")) {
    return panel(TITLE, empty("The books hold neither the quarter before nor the same one a year earlier."));
  }
  const columns = quarters.flatMap((quarter) => quarterColumns(quarter, changes));
  const rolled = quarters.some((each) => [each.rolling_volume, each.rolling_win].some((sum) => sum && !isZero(sum)));
  return panel(TITLE, grid([textColumn("Figure", label), ...columns], rolled ? [...MEASURES, ...ROLLING] : MEASURES));
}
