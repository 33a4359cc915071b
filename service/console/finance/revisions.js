// A day's revisions: what each changed, and the entries that changed it.

import { every } from "../api/client.js";
import { openEntry } from "../entries/detail.js";
import { reloadPage } from "../shell/addresses.js";
import { button, h } from "../ui/dom.js";
import { grid, moneyOrCount, textColumn } from "../ui/figures.js";
import { awaited, badge, panel } from "../ui/panels.js";
import { dayAndTime } from "../words/time.js";
import { reportPath } from "./periods.js";

const changeLine = (change) =>
  h("div", `${change.label} (${change.currency}): `, moneyOrCount(change.before), "→ ", moneyOrCount(change.after));

const entryLink = (entry) =>
  h(
    "div",
    button(`${entry.table} entry ${entry.seq}, ${entry.kind}`, () => openEntry(entry, reloadPage), {
      class: "plain link",
    }),
  );

function causes({ entries, entry_count: all }) {
  return [entries.map(entryLink), all > entries.length && h("div.about", `and ${all - entries.length} more`)];
}

export function revisions({ property, report, link }) {
  const name = ({ revision }) => [
    h("a", { href: link({ revision }) }, `Revision ${revision}`),
    " ",
    revision === report.revision && badge("Shown"),
  ];
  const columns = [
    textColumn("Revision", name),
    textColumn("Built", (note) => dayAndTime(note.built_at, property.timezone)),
    textColumn("What changed", (note) => (note.revision === 1 ? "The day's close" : note.changes.map(changeLine))),
    textColumn("Changed by", causes),
  ];
  const load = async () => grid(columns, await every(`${reportPath(property.id, report.period)}/revisions`));
  return panel("Revisions", awaited(load));
}
