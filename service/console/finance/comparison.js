// A period beside the one before it, the same one a year earlier, and its budget.

import { figureColumn, grid, moneyOrCount, percent, points, textColumn } from "../ui/figures.js";
import { empty, panel } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { figureOf, isRatio } from "./columns.js";
import { periodName } from "./periods.js";

const TITLE = "Against earlier periods and the budget";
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

function periodColumns(/** @type {Rows["comparison"][0]} */ period, /** @type {Rows["changes"]} */ changes) {
  const change = changes.find(({ basis }) => basis === period.basis);
  const title = period.basis === "budget" ? "Budget" : periodName(period.quarter ?? period.month ?? period.year);
  const own = figureColumn(title + COVERAGE[period.coverage], (name) => figureOf(period, name));
  if (!change || period.coverage === "none") return [own];
  return [
    own,
    figureColumn("Change", (name) => (isRatio(name) ? points : moneyOrCount)(change[`${name}_change`])),
    figureColumn("%", (name) => !isRatio(name) && percent(change[`${name}_growth`])),
  ];
}

export function comparison(/** @type {View} */ { rows }) {
  const [periods, changes] = [rows("comparison"), rows("changes")];
  if (!periods.length) return null;
  if (changes.every(({ coverage }) => coverage === "none")) {
    return panel(TITLE, empty("The books hold no budget for it, nor the period before, nor the one a year earlier."));
  }
  const columns = periods.flatMap((period) => periodColumns(period, changes));
  const rolled = periods.some((each) => [each.rolling_volume, each.rolling_win].some((sum) => sum && !isZero(sum)));
  const names = [...MEASURES, ...(rolled ? ROLLING : [])].filter((name) => name in periods[0]);
  return panel(TITLE, grid([textColumn("Figure", label), ...columns], names));
}
