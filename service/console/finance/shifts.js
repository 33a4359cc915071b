// Shifts: their list, the counts still to enter, and one shift's walk from hand win to counted win.

import { every, get, path, post } from "../api/client.js";
import { hasRole, tableNamed, zoneOf } from "../api/session.js";
import { openEntry } from "../entries/detail.js";
import { requestFields } from "../entries/request-fields.js";
import { address, reloadPage } from "../shell/addresses.js";
import { learnOfBook } from "../shell/sign-in.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { awaited, badge, empty, facts, panel, toast } from "../ui/panels.js";
import { dotted, label } from "../words/labels.js";
import { dayAndTime, dayName } from "../words/time.js";
import { figures } from "./columns.js";

const COUNTED_FIGURES = { drop: null, counted_win: null, hold: null, over_short: null };
const HOLDINGS = {
  tray: "Tray",
  rolling_tray: "Of which rolling chips",
  box: "Drop box",
  cagnotte_box: "Cagnotte's box",
};
const TABLE = textColumn("Table", (/** @type {Shift} */ shift) => shift.table);
const SHIFT = textColumn("Shift", (/** @type {Shift} */ shift) => dotted(`Shift ${shift.shift}`, shift.name));
const DAY = textColumn("Gaming day", (/** @type {Shift} */ shift) => dayName(shift.gaming_day));
const FIGURES = figures("hands", "win", "drop", "counted_win", "hold", "over_short");

const status = (/** @type {Shift} */ shift) =>
  badge(label(shift.status), { closed: "warn", counted: "good" }[shift.status]);

async function askForCount(/** @type {Shift} */ shift) {
  await learnOfBook(shift.table);
  ask({
    title: `Count ${shift.table}, shift ${shift.shift}`,
    fields: requestFields("count", {}, tableNamed(shift.table)),
    action: "Enter the count",
    async submit(body, key) {
      await post(path("/tables/{table}/shifts/{shift}/count", shift.table, shift.shift), body, { key });
      toast(`Shift ${shift.shift} of ${shift.table} is counted.`);
      reloadPage();
    },
  });
}

function reconciliation(/** @type {Api["ShiftReport"]} */ shift) {
  const { table } = shift;
  const entryButton = (kind) =>
    shift[`${kind}_seq`] && button(label(kind), () => openEntry(table, shift[`${kind}_seq`]));
  const hands = h("a", { href: address("audit", { table, shift: shift.shift }) }, "Hands of this shift");
  const holdings = Object.entries(HOLDINGS).flatMap(([name, title]) =>
    shift[name] ? [{ title, ...shift[name] }] : [],
  );
  const walk = [
    textColumn("From hands to the count", (line) => line.label),
    figureColumn(shift.currency, (line) => money(line.amount)),
  ];
  return h(
    "div.entry",
    h("div.entry-head", status(shift), hands, h("div.controls", ["opener", "closer", "count"].map(entryButton))),
    facts([
      ["Gaming day", dayName(shift.gaming_day)],
      ["Opened", dayAndTime(shift.opened_at, zoneOf(table))],
      ["Closed", shift.closed_at && dayAndTime(shift.closed_at, zoneOf(table))],
      ["Hands", shift.hands],
      ...["opener", "fills", "credits", "closer"].map((name) => [label(name), money(shift[name])]),
    ]),
    grid(walk, shift.walk, { rowClass: (line) => line.total && "total" }),
    grid([textColumn("Counted", (row) => row.title), ...figures("expected", "counted", "over_short")], holdings),
  );
}

function openShift({ table, shift }) {
  const load = async () => reconciliation(await get(path("/tables/{table}/shifts/{shift}", table, shift)));
  openDialog(`${table}, shift ${shift}`, awaited(load), { wide: true });
}

/** The shifts of the report's days: of one table, or of all those in the currency. */
export function shiftList(/** @type {View} */ { property, report, currency, table }) {
  const route = table ? path("/tables/{table}/shifts", table) : path("/properties/{property}/shifts", property.id);
  const columns = [SHIFT, table ? DAY : TABLE, textColumn("Status", status), ...FIGURES];
  async function load() {
    const shifts = (await every(route, { from: report.first_day, to: report.last_day }))
      .filter((shift) => shift.currency === currency)
      .map((shift) => (shift.status === "counted" ? shift : { ...shift, ...COUNTED_FIGURES }));
    return shifts.length ? grid(columns, shifts, { open: openShift }) : empty("No shift was opened.");
  }
  return panel("Shifts", awaited(load));
}

/** Nothing, if no closed shift awaits its count. */
export async function countsToEnter(property) {
  const uncounted = await every(path("/properties/{property}/shifts", property.id), { uncounted: true });
  const closed = uncounted.filter((shift) => shift.status === "closed");
  /** @type {Column<Shift>[]} */
  const columns = [
    textColumn("Closed", (shift) => dayAndTime(shift.closed_at, property.timezone)),
    figureColumn("Count", (row) => (hasRole("finance") ? button("Enter count", () => askForCount(row)) : "Awaited")),
  ];
  return closed.length > 0 && panel("Counts still to enter", grid([TABLE, SHIFT, DAY, ...columns], closed));
}
