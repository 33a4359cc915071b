// A day's revisions: what each changed, and the entries that changed it.

import { every, path } from "../api/client.js";
import { entryLink } from "../entries/detail.js";
import { h } from "../ui/dom.js";
import { grid, moneyOrCount, textColumn } from "../ui/figures.js";
import { awaited, badge, panel } from "../ui/panels.js";
import { dayAndTime } from "../words/time.js";

const changeLine = (/** @type {Api["FigureChange"]} */ change) =>
  h("div", `${change.label} (${change.currency}): `, moneyOrCount(change.before), "→ ", moneyOrCount(change.after));

function causes(/** @type {Api["RevisionNote"]} */ { entries, entry_count: all }) {
  const links = entries.map((entry) => h("div", entryLink(`${entry.table} entry ${entry.seq}, ${entry.kind}`, entry)));
  return [links, all > entries.length && h("div.about", `and ${all - entries.length} more`)];
}

export function revisions(/** @type {View} */ { property, report, link }) {
  const name = ({ revision }) => [
    h("a", { href: link({ revision }) }, `Revision ${revision}`),
    " ",
    revision === report.revision && badge("Shown"),
  ];
  /** @type {Column<Api["RevisionNote"]>[]} */
  const columns = [
    textColumn("Revision", name),
    textColumn("Built", (note) => dayAndTime(note.built_at, property.timezone)),
    textColumn("What changed", (note) => (note.revision === 1 ? "The day's close" : note.changes.map(changeLine))),
    textColumn("Changed by", causes),
  ];
  const route = path("/properties/{property}/reports/daily/{day}/revisions", property.id, report.period);
  const load = async () => grid(columns, await every(route));
  return panel("Revisions", awaited(load));
}
