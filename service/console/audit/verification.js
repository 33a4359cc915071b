// What the workers found when they last checked the books, and how much they have yet to check.

import { get } from "../api/client.js";
import { entryLink } from "../entries/detail.js";
import { address } from "../shell/addresses.js";
import { h, redrawer } from "../ui/dom.js";
import { count, figureColumn, grid, leading, textColumn } from "../ui/figures.js";
import { awaited, badge, panel } from "../ui/panels.js";
import { keepFresh } from "../ui/polling.js";
import { counted, label } from "../words/labels.js";
import { dayAndTime, dayName } from "../words/time.js";

const REFRESH_MS = 30_000;

/** @type {Column<Api["Fault"]>[]} */
const FAULTS = [
  textColumn("Where", (fault) => fault.table ?? fault.property),
  textColumn("Entry", (fault) => fault.table && fault.seq && entryLink(`Entry ${fault.seq}`, fault)),
  textColumn("Check", (fault) => label(fault.check)),
  textColumn("What differs", (fault) => h("span.wraps", fault.detail)),
];

/** @type {Column<Api["Superseded"]>[]} */
const SUPERSEDED = [
  textColumn("Sealed with wrong figures", (each) => `${each.table}, ${dayName(each.day)}, revision ${each.revision}`),
  textColumn("Put right by", (each) => `Revision ${each.by}`),
  textColumn("What was wrong", (each) => h("span.wraps", each.detail)),
];

const journalOf = (table) => address("audit", { view: "journal", table });

/** @type {(zone: string) => Column<Api["TableVerified"]>[]} */
const tableColumns = (zone) => [
  textColumn("Table", ({ table }) => table),
  textColumn("Last run", ({ verified_at: at }) => (at ? dayAndTime(at, zone) : "Not yet")),
  figureColumn("Through entry", ({ through }) => count(through)),
  figureColumn("Not yet verified", ({ table, unverified_entries: left }) =>
    leading(left && journalOf(table), count(left)),
  ),
  figureColumn("Faults", (table) => count(table.verified_at && table.faults.length)),
];

/** Nothing is known of an entry that no run has read, so the books are called sound only while there is none. */
function standing(/** @type {Api["Verification"]} */ found, zone) {
  const { verified_at: at, unverified_entries: left, faults, tables } = found;
  const read = tables.reduce((sum, { through }) => sum + through, 0);
  const behind =
    left > 0 && badge(`${left.toLocaleString("en-US")} of ${entries(read + left)} not yet verified`, "warn");
  if (!at) return [badge("Not yet run"), behind, "The workers check each table once a gaming day."];
  const when = `Last run ${dayAndTime(at, zone)}.`;
  if (faults.length) return [badge(counted(faults.length, "fault"), "bad"), behind, when];
  if (behind) return [behind, `${when} The ${entries(read)} checked so far agreed.`];
  return [badge("No faults", "good"), `${when} Chains, settlements, reports and seals agree, in all ${entries(read)}.`];
}

const entries = (number) => counted(number, "entry", "entries");

export function verification(/** @type {Api["Property"]} */ { id, timezone: zone }, signal) {
  const [summary, tables, findings] = [h("summary"), h("div"), h("div")];
  const draws = [
    redrawer(summary, (found) => standing(found, zone)),
    redrawer(tables, (found) => grid(tableColumns(zone), found.tables)),
    redrawer(findings, ({ faults, superseded }) => [
      faults.length > 0 && grid(FAULTS, faults),
      superseded.length > 0 && grid(SUPERSEDED, superseded),
    ]),
  ];
  async function refresh() {
    const found = await get("/verification", { property: id });
    for (const draw of draws) draw(found);
  }
  async function load() {
    const { warning } = await keepFresh(refresh, { everyMs: REFRESH_MS, zone, signal });
    return [warning, h("details.verdict", summary, tables), findings];
  }
  return panel("Verification", awaited(load));
}
