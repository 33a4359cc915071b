// What the workers found when they last checked the books.

import { get } from "../api/client.js";
import { zoneOf } from "../api/session.js";
import { entryLink } from "../entries/detail.js";
import { h } from "../ui/dom.js";
import { count, figureColumn, grid, textColumn } from "../ui/figures.js";
import { awaited, badge, panel } from "../ui/panels.js";
import { counted, label } from "../words/labels.js";
import { dayAndTime } from "../words/time.js";

/** @type {Column<Api["Fault"]>[]} */
const FAULTS = [
  textColumn("Where", (fault) => fault.table ?? fault.property),
  textColumn("Entry", (fault) => fault.table && fault.seq && entryLink(fault.seq, fault)),
  textColumn("Check", (fault) => label(fault.check)),
  textColumn("What differs", (fault) => h("span.wraps", fault.detail)),
];

/** @type {Column<Api["TableVerified"]>[]} */
const TABLES = [
  textColumn("Table", (table) => table.table),
  textColumn("Verified", ({ verified_at: at, table }) => (at ? dayAndTime(at, zoneOf(table)) : "Not yet")),
  figureColumn("Through entry", (table) => count(table.through)),
  figureColumn("Faults", (table) => count(table.verified_at && table.faults.length)),
];

function standing(
  /** @type {Api["Verification"]} */ { verified_at: at, unverified_tables: unverified, faults, tables },
) {
  if (!at) return [badge("Not yet run"), "The workers check each table once a gaming day."];
  const latest = tables.find((table) => table.verified_at === at);
  const when = `Last run ${dayAndTime(at, zoneOf(latest.table))}.`;
  if (faults.length) return [badge(counted(faults.length, "fault"), "bad"), when];
  if (unverified) return [badge(`${counted(unverified, "table")} not yet verified`, "warn"), when];
  return [badge("No faults", "good"), `${when} Chains, settlements, reports and seals agree.`];
}

async function latest() {
  const found = await get("/verification");
  return [
    h("details.verdict", h("summary", standing(found)), grid(TABLES, found.tables)),
    found.faults.length > 0 && grid(FAULTS, found.faults),
  ];
}

export const verification = () => panel("Verification", awaited(latest));
