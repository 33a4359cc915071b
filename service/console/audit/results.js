// A list of entries that grows a page at a time.

import { get, path } from "../api/client.js";
import { openEntry } from "../entries/detail.js";
import { entryGrid } from "../entries/summary.js";
import { reloadPage } from "../shell/addresses.js";
import { button, fill, h } from "../ui/dom.js";
import { empty, explain, toast } from "../ui/panels.js";
import { counted } from "../words/labels.js";

const PAGE = 50;

export const searchPages = (route, filters) => (cursor) =>
  get(route, { ...filters, descending: true, limit: PAGE, cursor });

/** The journal is numbered without gaps, so it can be read from its end by counting back. */
export const journalPages = (table) => async (last) => {
  last ??= (await get(path`/tables/${table}`)).seq;
  const after = Math.max(0, last - PAGE);
  const { items } = await get(path`/tables/${table}/entries`, { after, limit: last - after });
  return { items: items.reverse(), next: after || null };
};

/** `readPage(cursor)` gives `{items, next}`. */
export async function results(columns, readPage) {
  const box = h("div");
  const entries = [];
  async function more({ currentTarget: pressed }, cursor) {
    pressed.disabled = true;
    await extend(cursor).catch((error) => toast(explain(error)));
    pressed.disabled = false;
  }
  async function extend(cursor) {
    const { items, next } = await readPage(cursor);
    entries.push(...items);
    if (!entries.length) return fill(box, empty("Nothing matches. Try fewer filters, or more days."));
    const shown = h("span.about", `${counted(entries.length, "entry", "entries")}, latest first`);
    const list = entryGrid(columns, entries, (entry) => openEntry(entry, reloadPage));
    fill(box, list, h("footer", shown, next && button("Show more", (event) => more(event, next))));
  }
  await extend();
  return box;
}
