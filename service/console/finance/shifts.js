// Shifts: their part of a report, those that await a count, and one shift's walk from hand win to counted win.

import { get, path, post } from "../api/client.js";
import { hasRole, tableNamed, zoneOf } from "../api/session.js";
import { openEntry } from "../entries/detail.js";
import { requestFields } from "../entries/request-fields.js";
import { shiftStatus } from "../pit/shift.js";
import { address, reloadPage } from "../shell/addresses.js";
import { learnOfBook } from "../shell/sign-in.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { pagedList, pagesIn, pagesOf } from "../ui/lists.js";
import { awaited, badge, facts, panel, toast } from "../ui/panels.js";
import { dotted, label } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { dayAndTime, dayName, todayAt } from "../words/time.js";
import { figures, traced } from "./columns.js";
import { daysOn } from "./periods.js";

/** @typedef {Rows["shift_play"][0]} Part */

const HOLDINGS = {
  tray: "Tray",
  rolling_tray: "Of which rolling chips",
  box: "Drop box",
  cagnotte_box: "Cagnotte's box",
};
const TABLE = textColumn("Table", ({ table }) => table);

const shiftName = ({ shift, name }) => dotted(`Shift ${shift}`, name);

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
    h("div.entry-head", shiftStatus(shift), hands, h("div.controls", ["opener", "closer", "count"].map(entryButton))),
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
  openDialog(`${table}, shift ${shift}, as it stands now`, awaited(load), { wide: true });
}

const partName = (/** @type {Part} */ row) => [
  row.shift ? button(shiftName(row), () => openShift(row), { class: "plain link" }) : "Outside any shift",
  " ",
  row.part === "prior_period" && badge("Of a locked day", "warn"),
  row.uncounted_shifts > 0 && badge("Not counted", "warn"),
];

const filtersOf = (/** @type {Part} */ { table, shift, part }) => ({
  table,
  prior_period: part === "prior_period",
  ...(shift ? { shift } : { no_shift: true }),
});

/** The rows are the report's own, so they add up to its totals whatever has been recorded since. */
export function shiftList(/** @type {View} */ view) {
  const parts = view.rows("shift_play");
  const cagnotte = parts.some((row) => !isZero(row.cagnotte)) ? ["cagnotte"] : [];
  const columns = [
    textColumn("Shift", partName),
    view.table ? textColumn("From", (row) => dayName(row.first_day)) : TABLE,
    ...traced(view, ["hands", "win", ...cagnotte, "drop", "counted_win", "hold", "over_short"], filtersOf),
  ];
  const draw = (rows) => grid(columns, rows);
  return panel("Shifts", pagedList({ read: pagesIn(parts), draw, none: "No shift has figures here." }));
}

function nextStep(/** @type {Shift} */ shift) {
  const atThePit = address("pit", { view: "shifts", table: shift.table, property: tableNamed(shift.table)?.property });
  if (shift.status === "open") return h("a", { href: atThePit }, "A supervisor must close it");
  return hasRole("finance") ? button("Enter count", () => askForCount(shift)) : "Its count is awaited";
}

/**
 * The shifts that are closed and not counted, or were never closed. Nothing if none is.
 * With `to`, all that stand in the way of a lock up to that gaming day, which includes those still in play.
 */
export async function waitingShifts(/** @type {Api["Property"]} */ property, to = null) {
  const query = { uncounted: true, ...(to ? { to } : { waiting: true }) };
  const read = pagesOf(path("/properties/{property}/shifts", property.id), query);
  const unclosed = (/** @type {Shift} */ shift) =>
    to && shift.gaming_day >= daysOn(todayAt(property), -1)
      ? badge("Still open", "warn")
      : badge("Never closed", "bad");
  const first = /** @type {{items: Shift[]}} */ (await read(null));
  if (!first.items.length) return null;
  /** @type {Column<Shift>[]} */
  const columns = [
    TABLE,
    textColumn("Shift", shiftName),
    textColumn("Gaming day", (shift) => dayName(shift.gaming_day)),
    textColumn("Closed", (shift) =>
      shift.status === "open" ? unclosed(shift) : dayAndTime(shift.closed_at, property.timezone),
    ),
    figureColumn("Next", nextStep),
  ];
  const draw = (shifts) => grid(columns, shifts);
  const list = pagedList({ read: (cursor) => (cursor ? read(cursor) : first), draw, noun: ["shift"] });
  return Object.assign(panel("Counts still to enter", list), { id: "waiting-shifts" });
}
