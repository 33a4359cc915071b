// Cumulative win against theoretical, inside the 95% range. Money becomes a float here only to find a place to draw.

import { h, svg } from "../ui/dom.js";
import { accounting } from "../words/money.js";
import { dayName, shortDayName } from "../words/time.js";

const MOST_RULES = 5;
const MOST_DAY_LABELS = 7;
const SERIES = ["cumulative_win", "cumulative_theoretical_win", "range_low", "range_high"];
const KEYS = { actual: "Actual", theoretical: "Theoretical", band: "95% range" };
const [LEFT, RIGHT, TOP, BOTTOM] = [6, 99, 3, 90]; // The plot's edges, in percent of the drawing.

/** Round values, evenly spaced, that span `least` to `most`. */
function rulesFor(least, most) {
  const rough = Math.max((most - least) / MOST_RULES, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((times) => times * power).find((each) => each >= rough);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, index) => (first + index) * step);
}

function axisText(value) {
  const text = Math.abs(value).toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 1 });
  return value < 0 ? `(${text})` : text;
}

function tooltip(/** @type {Rows["days"][0]} */ row) {
  const [win, theoretical] = [row.cumulative_win, row.cumulative_theoretical_win].map(accounting);
  return `${dayName(row.day)}: win ${accounting(row.win)}\nTo date: ${win}, against ${theoretical}`;
}

/** `days` are one currency's rows of the report's `days`. Each line starts from zero, before the first of them. */
export function chart(/** @type {Rows["days"]} */ days, openDay) {
  const values = days.flatMap((row) => SERIES.map((name) => Number(row[name])));
  const rules = rulesFor(Math.min(0, ...values), Math.max(0, ...values));
  const x = (ended) => LEFT + ((RIGHT - LEFT) * ended) / days.length;
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - rules[0])) / (rules.at(-1) - rules[0]);
  const points = (name) =>
    [0, ...days.map((row) => Number(row[name]))].map((value, index) => `${x(index)},${y(value)}`);

  const across = { x1: `${LEFT}%`, x2: `${RIGHT}%` };
  const rule = (value) => [
    svg("line.rule", { class: !value && "zero", ...across, y1: `${y(value)}%`, y2: `${y(value)}%` }),
    svg("text", { x: `${LEFT}%`, y: `${y(value)}%`, dx: -8, dy: 4, "text-anchor": "end" }, axisText(value)),
  ];
  const dayLabel = (row, index) =>
    index % Math.ceil(days.length / MOST_DAY_LABELS) === 0 &&
    svg("text", { x: `${x(index + 0.5)}%`, y: "98%", "text-anchor": "middle" }, shortDayName(row.day));
  const dayStrip = (row, index) =>
    svg(
      "rect.day",
      { x: x(index), y: TOP, width: x(1) - LEFT, height: BOTTOM - TOP, onclick: () => openDay(row.day) },
      svg("title", tooltip(row)),
    );

  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon.band", { points: [...points("range_high"), ...points("range_low").reverse()].join(" ") }),
    svg("polyline.theoretical", { points: points("cumulative_theoretical_win").join(" ") }),
    svg("polyline.actual", { points: points("cumulative_win").join(" ") }),
    days.map(dayStrip),
  );
  const keys = Object.entries(KEYS).map(([name, text]) => h(`span.key-${name}`, text));
  return h(
    "figure.chart",
    h("figcaption", keys),
    svg("svg", { role: "img", "aria-label": tooltip(days.at(-1)) }, rules.map(rule), days.map(dayLabel), plot),
  );
}
