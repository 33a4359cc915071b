// The parts of a report. `view.rows(name)` gives a section's rows in the currency that is shown.

import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { figureColumn, grid, money, percent, textColumn, tile } from "../ui/figures.js";
import { empty, panel } from "../ui/panels.js";
import { counted, dotted, label } from "../words/labels.js";
import { accounting, isZero } from "../words/money.js";
import { dayName } from "../words/time.js";
import { bridges } from "./bridge.js";
import { chart } from "./chart.js";
import { figures, HEADLINE } from "./columns.js";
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

function tiles(/** @type {Rows["totals" | "tables"][0]} */ row, details) {
  const down = () => details.scrollIntoView({ behavior: "smooth" });
  const uncounted = row.uncounted_shifts > 0 && `Without ${counted(row.uncounted_shifts, "uncounted shift")}`;
  return h(
    "div.tiles",
    tile("Win", money(row.win), [percent(row.win_rate), " of handle"], down),
    tile("Theoretical", money(row.theoretical_win), row.currency, down),
    tile("Handle", money(row.handle), counted(row.hands, "hand"), down),
    tile("Drop", money(row.drop), uncounted || row.currency, down),
    tile("Counted win", money(row.counted_win), [percent(row.hold), " hold"], down),
    tile("Over/short", money(row.over_short), uncounted || "Against expected", down),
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

function otherFigures(row) {
  const columns = [textColumn("Figure", label), figureColumn(row.currency, (name) => money(row[name]))];
  const names = OTHER_FIGURES.filter((name) => name.startsWith("commission") || !isZero(row[name]));
  return listing("Other figures", columns, names);
}

/** Shown only where rolling chips were played, since the rest otherwise repeats drop and hold. */
function rollingPlay(rows, total = null) {
  if (rows.every((row) => isZero(row.rolling_wagered) && isZero(row.rolling_win))) return null;
  const columns = [textColumn("Table", (row) => row.table ?? "All"), ...figures(...ROLLING, ...NON_ROLLING)];
  const lines = total && rows.length > 1 ? [...rows, total] : rows;
  return panel("Rolling and other play", grid(columns, lines, { rowClass: (row) => row === total && "total" }));
}

const handsAddress = (/** @type {View} */ { property, report, table }, filters = {}) =>
  address("audit", { property: property.id, table, from: report.first_day, to: report.last_day, ...filters });

function breakdowns(/** @type {View} */ view, total) {
  const { rows, property } = view;
  const named = (title, name) => textColumn(title, (row) => label(row[name]));
  const patrons = [textColumn("Patron", (row) => row.patron), figureColumn("House win", (row) => money(row.win))];
  const flagged = address("audit", { view: "exceptions", property: property.id, flag: "prior_period" });
  const entries = h("a", { href: flagged }, "The entries");
  const locked = rows("prior_period");
  return [
    locked.length > 0 && panel("Of which from locked periods", grid(figures(...HEADLINE), locked), entries),
    h(
      "div.columns",
      listing("By game", [named("Game", "game"), ...figures("handle", "win", "cagnotte")], rows("games")),
      otherFigures(total),
      listing("By bet", [named("Bet", "bet"), ...figures("handle", "win", "theoretical_win")], rows("bets")),
      listing("Largest wins and losses", patrons, rows("largest_patrons"), ({ patron }) => {
        location.hash = handsAddress(view, { patron });
      }),
    ),
  ];
}

function byPit(/** @type {Rows["pits"]} */ pits) {
  const columns = [textColumn("Pit", (row) => row.pit ?? "No pit"), ...figures(...HEADLINE)];
  return pits.some((row) => row.pit) && listing("By pit", columns, pits);
}

function overTime(/** @type {View} */ { report, rows, open }) {
  function over(title, name, first, written) {
    const columns = [textColumn(label(first), (row) => written(row[first])), ...figures(...HEADLINE)];
    return listing(title, columns, rows(name), (row) => open({ period: row[first] }));
  }
  const toDate = TO_DATE.flatMap((name) => rows(name).map((row) => ({ ...row, name })));
  return {
    day: () => listing("To date", [textColumn("Period", (row) => label(row.name)), ...figures(...HEADLINE)], toDate),
    month: () => over("By day", "days", "day", dayName),
    quarter: () => over("By month", "months", "month", periodName),
  }[kindOf(report.period)]();
}

const whyNoFigures = (/** @type {View} */ { report, property }) =>
  report.last_day < property.opens_on
    ? `These books begin on ${dayName(property.opens_on)}.`
    : "No day of this period has been closed yet.";

export function propertySections(/** @type {View} */ view) {
  const { report, rows, open } = view;
  const [total] = rows("totals");
  if (!total) return panel("Figures", empty(whyNoFigures(view)));
  const cagnotte = isZero(total.cagnotte) ? [] : ["cagnotte"];
  const columns = [textColumn("Table", (row) => dotted(row.table, row.name)), ...figures(...HEADLINE, ...cagnotte)];
  const tables = rows("tables").length
    ? grid(columns, rows("tables"), { open: ({ table }) => open({ table }) })
    : empty("No table was in play.");
  const byTable = panel("By table", tables, h("a", { href: handsAddress(view) }, "All hands"));
  return [
    tiles(total, byTable),
    trend(view),
    revenue(view),
    bridges(view),
    byPit(rows("pits")),
    byTable,
    rollingPlay(rows("tables"), total),
    kindOf(report.period) === "day" && shiftList(view),
    report.revision && revisions(view),
    report.comparison && comparison(rows("comparison"), rows("changes")),
    overTime(view),
    breakdowns(view, total),
  ];
}

export function tableSections(/** @type {View} */ view) {
  const row = view.report.tables.find(({ table }) => table === view.table);
  const back = h("a", { href: view.link({ table: null }) }, "← All tables");
  if (!row) return [h("p", back), panel(view.table, empty("This table has no figures in this period."))];
  const shifts = shiftList({ ...view, currency: row.currency });
  const hands = h("a", { href: handsAddress(view) }, "Hands of this table");
  return [
    h("div.period-bar", back, h("h2", dotted(row.table, row.name, label(row.game))), hands),
    tiles(row, shifts),
    shifts,
    rollingPlay([row]),
    otherFigures(row),
  ];
}
