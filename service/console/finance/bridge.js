// Why the win moved, as a waterfall from each earlier period and the budget. Money becomes a float here only to find a place to draw.

import { h, svg } from "../ui/dom.js";
import { panel } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { accounting, isNegative, isZero } from "../words/money.js";
import { periodName } from "./periods.js";

const STEPS = /** @type {const} */ (["volume", "mix", "luck"]);
const [TOP, BOTTOM, THINNEST] = [10, 88, 0.5]; // In percent of the drawing's height.
const BAR = 0.62; // Of its slot.
const ABOUT =
  "Volume is the change in handle at the earlier edge, mix the change in the edge, " +
  "and luck the change in win less theoretical win.";

const signed = (/** @type {string} */ amount) => (isNegative(amount) || isZero(amount) ? "" : "+") + accounting(amount);

const startName = (/** @type {Rows["bridge"][0]} */ row) =>
  row.basis === "budget" ? "Budget" : periodName(row.period);

/** Zero, and then the win after each step. */
function levelsOf(/** @type {Rows["bridge"][0]} */ row) {
  const levels = [0, Number(row.earlier_win)];
  for (const name of STEPS) levels.push(levels.at(-1) + Number(row[name]));
  return levels;
}

function waterfall(/** @type {Rows["bridge"][0]} */ row, period, y, partial) {
  const bars = [
    [startName(row), accounting(row.earlier_win), "earlier"],
    ...STEPS.map((name) => [label(name), signed(row[name]), isNegative(row[name]) ? "fall" : "rise"]),
    [periodName(period), accounting(row.win), "now"],
  ];
  const heights = [...levelsOf(row), 0].map(y);
  const x = (slots) => `${(100 * slots) / bars.length}%`;
  const level = (spec, from, to, height) => svg(spec, { x1: x(from), x2: x(to), y1: `${height}%`, y2: `${height}%` });

  function bar([name, amount, tone], index) {
    const [start, end, middle] = [heights[index], heights[index + 1], index + 0.5];
    const [top, height] = [`${Math.min(start, end)}%`, `${Math.max(Math.abs(end - start), THINNEST)}%`];
    return [
      index > 0 && level("line.rule.zero", middle - 1 + BAR / 2, middle - BAR / 2, start),
      svg(`rect.${tone}`, { x: x(middle - BAR / 2), y: top, width: x(BAR), height }),
      svg("text.amount", { x: x(middle), y: top, dy: -6 }, amount),
      svg("text", { x: x(middle), y: "98%" }, name),
    ];
  }
  const spoken = bars.map(([name, amount]) => `${name} ${amount}`).join(", ");
  return h(
    "figure.chart.waterfall",
    h("figcaption", `From ${partial ? "part of " : ""}${startName(row)}: ${signed(row.change)}`),
    svg("svg", { role: "img", "aria-label": spoken }, level("line.rule.zero", 0, bars.length, y(0)), bars.map(bar)),
  );
}

/** The waterfalls share one scale. */
export function bridges(/** @type {View} */ { report, rows }) {
  const known = rows("bridge").filter((row) => row.change);
  if (!known.length) return null;
  const levels = known.flatMap(levelsOf);
  const [least, most] = [Math.min(...levels), Math.max(...levels)];
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - least)) / (most - least || 1);
  const partial = rows("comparison").filter((row) => row.days_closed + row.days_loaded < row.days);
  const isPartial = (row) => partial.some(({ basis }) => basis === row.basis);
  const drawn = known.map((row) => waterfall(row, report.period, y, isPartial(row)));
  return panel("Why the win moved", [h("div.waterfalls", drawn), h("p.prose", ABOUT)]);
}
