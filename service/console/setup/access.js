// Roles and limits, which people and keys have alike.

import { propertyNamed, session } from "../api/session.js";
import { checksField } from "../ui/fieldsets.js";
import { textColumn } from "../ui/figures.js";
import { dotted, label } from "../words/labels.js";
import { cagesAt } from "./parts.js";

/** @type {Record<Api["Role"], string>} */
const DUTIES = {
  terminal: "deals and records hands",
  supervisor: "runs the pit, and voids",
  cage: "keeps patrons' accounts",
  finance: "counts, reports and locks",
  auditor: "reads everything",
  admin: "sets up",
  display: "shows a table's board",
};

/** All that a limit may name: tables, and then cages. */
export async function bookIds() {
  const cages = await Promise.all(session().properties.map(cagesAt));
  return [...session().tables, ...cages.flat()].map(({ id }) => id);
}

/** With `held`, they change what someone has: a limit with nothing ticked is lifted. */
export function accessFields(/** @type {string[]} */ books, held = null) {
  const roles = Object.entries(DUTIES).map(([role, duty]) => [role, `${label(role)}: ${duty}`]);
  const properties = session().properties.map(({ id, name }) => [id, name]);
  // A limit may name a book that is not set up yet, and must not lose it here.
  const named = [...new Set([...books, ...(held?.tables ?? [])])].map((id) => [id, id]);
  const limit = { clears: Boolean(held), hint: "With none ticked, all of them." };
  return [
    checksField("/roles", "Roles", held?.roles, roles, { required: true }),
    properties.length > 0 &&
      checksField("/properties", "Only at these properties", held?.properties, properties, limit),
    named.length > 0 && checksField("/tables", "Only at these tables and cages", held?.tables, named, limit),
  ];
}

/** @type {Column<Api["Person"] | Api["Key"]>[]} */
export const ACCESS_COLUMNS = [
  textColumn("Roles", ({ roles }) => roles.map(label).join(", ")),
  textColumn(
    "Where",
    ({ properties, tables }) =>
      dotted(properties?.map((id) => propertyNamed(id)?.name ?? id).join(", "), tables?.join(", ")) || "Everywhere",
  ),
];
