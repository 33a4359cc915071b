// The parts of a report. `view.rows(name)` gives a section's rows in the currency that is shown.

import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { figureColumn, grid, money, percent, textColumn, tile } from "../ui/figures.js";
import { pagedList, pagesIn } from "../ui/lists.js";
import { empty, panel } from "../ui/panels.js";
import { counted, dotted, label } from "../words/labels.js";
import { accounting, isZero } from "../words/money.js";
import { dayName } from "../words/time.js";
import { behind } from "./behind.js";
import { bridges } from "./bridge.js";
import { chart } from "./chart.js";
import { HEADLINE, traced, tracedFigure } from "./columns.js";
import { comparison } from "./comparison.js";
import { kindOf, periodName } from "./periods.js";
import { revenue } from "./revenue.js";
import { revisions } from "./revisions.js";
import { shiftList } from "./shifts.js";

const OTHER_FIGURES = [
  "gross_win",
  "commission_charged",
  "commission_collected",
  "commission_forgiven",
  "commission_outstanding",
  "pushed",
  "mispaid",
  "fills",
  "credits",
  "cagnotte",
  "cagnotte_counted",
  "promo_played",
  "promo_taken",
  "promo_paid",
];
const ROLLING = ["rolling_wagered", "rolling_volume", "rolling_win", "rolling_win_rate"];
const NON_ROLLING = ["non_rolling_drop", "non_rolling_win", "non_rolling_hold"];
const TO_DATE = /** @type {const} */ (["month_to_date", "year_to_date"]);

const listing = (title, columns, rows, open = null) => rows.length > 0 && panel(title, grid(columns, rows, { open }));

const ofTable = (row) => ({ table: row.table });

/** Where only patrons bank, the house has no win, and its takings are the cagnotte. */
function tiles(/** @type {View} */ view, /** @type {Rows["totals" | "tables"][0]} */ row) {
  const { currency } = row;
  const sum = (name, note) => tile(label(name), money(row[name]), note, behind(view, name, ofTable(row)));
  const uncounted = row.uncounted_shifts > 0 && `Without ${counted(row.uncounted_shifts, "uncounted shift")}`;
  const patronsBank = !isZero(row.cagnotte);
  const houseBanks = !patronsBank || !isZero(row.win) || !isZero(row.theoretical_win);
  return h(
    "div.tiles",
    houseBanks && [sum("win", [percent(row.win_rate), " of handle"]), sum("theoretical_win", currency)],
    patronsBank && sum("cagnotte", "Where patrons bank"),
    sum("handle", counted(row.hands, "hand")),
    sum("drop", uncounted || currency),
    sum("counted_win", [percent(row.hold), " hold"]),
    sum("over_short", uncounted || "Against expected"),
  );
}

function luckSentence(/** @type {Rows["luck"][0]} */ { luck, range_low: low, range_high: high, verdict }) {
  const range = `${accounting(low)} to ${accounting(high)}`;
  return `Win less theoretical is ${accounting(luck)}. The win is ${verdict} the 95% range of ${range}.`;
}

function trend(/** @type {View} */ { report, rows, open }) {
  const [days, [luck], [note]] = [rows("days"), rows("luck"), rows("disclosure")];
  if (!days.length) return null;
  const daily = kindOf(report.period) === "day";
  const words = note?.text ?? (luck && !daily && luckSentence(luck));
  const title = `Actual against theoretical win${daily ? ", month to date" : ""}`;
  return panel(title, [chart(days, (period) => open({ period })), words && h("p.prose", words)]);
}

function otherFigures(/** @type {View} */ view, row) {
  const amount = figureColumn(row.currency, (name) => tracedFigure(view, row, name, ofTable(row)));
  const names = OTHER_FIGURES.filter((name) => name.startsWith("commission") || !isZero(row[name]));
  return listing("Other figures", [textColumn("Figure", label), amount], names);
}

/** Shown only where rolling chips were played, since the rest otherwise repeats drop and hold. */
function rollingPlay(/** @type {View} */ view, rows, total = null) {
  const rolled = rows.filter((row) => !isZero(row.rolling_wagered) || !isZero(row.rolling_win));
  if (!rolled.length) return null;
  const columns = [
    textColumn("Table", (row) => row.table ?? "All tables"),
    ...traced(view, [...ROLLING, ...NON_ROLLING], ofTable),
  ];
  const lines = total && rows.length > 1 ? [...rolled, total] : rolled;
  return panel("Rolling and other play", grid(columns, lines, { rowClass: (row) => row === total && "total" }));
}

const handsAddress = (/** @type {View} */ { property, report, table }) =>
  address("audit", { property: property.id, table, from: report.first_day, to: report.last_day });

function breakdowns(/** @type {View} */ view, total) {
  const by = (title, section, name, names, written = label) => {
    const sums = traced(view, names, (row) => ({ [name]: row[name] }));
    return listing(title, [textColumn(label(name), (row) => written(row[name])), ...sums], view.rows(section));
  };
  const late = traced(view, HEADLINE, () => ({ prior_period: true }));
  return [
    listing("Of which from locked periods", late, view.rows("prior_period")),
    h(
      "div.columns",
      by("By game", "games", "game", ["handle", "win", "cagnotte"]),
      otherFigures(view, total),
      by("By bet", "bets", "bet", ["handle", "win", "theoretical_win"]),
      by("Largest wins and losses of the house", "largest_patrons", "patron", ["win"], String),
    ),
  ];
}

function byPit(/** @type {View} */ view) {
  const sums = traced(view, HEADLINE, ({ pit }) => (pit ? { pit } : { no_pit: true }));
  const columns = [textColumn("Pit", (row) => row.pit ?? "No pit"), ...sums];
  return view.rows("pits").some((row) => row.pit) && listing("By pit", columns, view.rows("pits"));
}

function overTime(/** @type {View} */ view) {
  const { report, rows, open } = view;
  function over(section, name, written) {
    const sums = traced(view, HEADLINE, (row) => ({ period: row[name] }));
    const columns = [textColumn(label(name), (row) => written(row[name])), ...sums];
    return listing(`By ${name}`, columns, rows(section), (row) => open({ period: row[name] }));
  }
  function toDate() {
    const spans = TO_DATE.flatMap((name) => rows(name).map((row) => ({ ...row, name })));
    const sums = traced(view, HEADLINE, ({ name }) => ({ to_date: name.split("_")[0] }));
    return listing("To date", [textColumn("Period", (row) => label(row.name)), ...sums], spans);
  }
  return {
    day: toDate,
    month: () => over("days", "day", dayName),
    quarter: () => over("months", "month", periodName),
    year: () => over("quarters", "quarter", periodName),
  }[kindOf(report.period)]();
}

const whyNoFigures = (/** @type {View} */ { report, property }) =>
  report.last_day < property.opens_on
    ? `These books begin on ${dayName(property.opens_on)}.`
    : "No day of this period has been closed yet.";

function byTable(/** @type {View} */ view, total) {
  const cagnotte = isZero(total.cagnotte) ? [] : ["cagnotte"];
  const columns = [
    textColumn("Table", (row) => dotted(row.table, row.name)),
    ...traced(view, [...HEADLINE, ...cagnotte], ofTable),
  ];
  const draw = (tables) => grid(columns, tables, { open: ({ table }) => view.open({ table }) });
  const list = pagedList({ read: pagesIn(view.rows("tables")), draw, noun: ["table"], none: "No table was in play." });
  return panel("By table", list, h("a", { href: handsAddress(view) }, "All hands"));
}

export function propertySections(/** @type {View} */ view) {
  const { report, rows } = view;
  const [total] = rows("totals");
  if (!total) return panel("Figures", empty(whyNoFigures(view)));
  return [
    tiles(view, total),
    trend(view),
    revenue(view),
    bridges(view),
    byPit(view),
    byTable(view, total),
    rollingPlay(view, rows("tables"), total),
    kindOf(report.period) === "day" && shiftList(view),
    report.revision && revisions(view),
    comparison(view),
    overTime(view),
    breakdowns(view, total),
  ];
}

export function tableSections(/** @type {View} */ view) {
  const row = view.report.tables.find(({ table }) => table === view.table);
  const back = h("a", { href: view.link({ table: null }) }, "← All tables");
  if (!row) return [h("p", back), panel(view.table, empty("This table has no figures in this period."))];
  const hands = h("a", { href: handsAddress(view) }, "Hands of this table");
  return [
    h("div.period-bar", back, h("h2", dotted(row.table, row.name, label(row.game))), hands),
    tiles(view, row),
    shiftList(view),
    rollingPlay(view, [row]),
    otherFigures(view, row),
  ];
}
