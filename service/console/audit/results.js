// A list of entries that grows a page at a time.

import { readBook, readEntries } from "../api/books.js";
import { get } from "../api/client.js";
import { openEntry } from "../entries/detail.js";
import { entryGrid } from "../entries/summary.js";
import { button, fill, h } from "../ui/dom.js";
import { empty, whileDown } from "../ui/panels.js";
import { counted } from "../words/labels.js";

const PAGE = 50;

export const searchPages = (route, filters) => (cursor) =>
  get(route, { ...filters, descending: true, limit: PAGE, cursor });

/** The journal is numbered without gaps, so it can be read from its end by counting back. */
export const journalPages = (table) => async (last) => {
  last ??= (await readBook(table)).seq;
  const after = Math.max(0, last - PAGE);
  const { items } = await readEntries(table, { after, limit: last - after });
  return { items: items.reverse(), next: after || null };
};

/** `readPage(cursor)` gives `{items, next}`. */
export async function results(columns, readPage) {
  const box = h("div");
  const entries = [];
  async function extend(cursor = null) {
    const { items, next } = await readPage(cursor);
    entries.push(...items);
    if (!entries.length) return fill(box, empty("Nothing matches. Try fewer filters, or more days."));
    const shown = h("span.about", `${counted(entries.length, "entry", "entries")}, latest first`);
    const list = entryGrid(columns, entries, ({ table, seq }) => openEntry(table, seq));
    const more = whileDown(() => extend(next));
    fill(box, list, h("footer", shown, next && button("Show more", more)));
  }
  await extend();
  return box;
}
