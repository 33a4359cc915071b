// One table's or cage's journal, from its end.

import { readBook, readEntries } from "../api/books.js";
import { csvButton } from "../ui/downloads.js";
import { choiceField } from "../ui/forms.js";
import { filterForm, PAGE_SIZE } from "../ui/lists.js";
import { empty, panel } from "../ui/panels.js";
import { bookChoices } from "./filters.js";
import { entryList } from "./searches.js";

const columns = () => ["when", "seq", "what", "detail", "marks", "recorded", "amount"];

/** The journal is numbered without gaps, so it can be read from its end by counting back. */
export const journalPages = (table) => async (last) => {
  last ??= (await readBook(table)).seq;
  const after = Math.max(0, last - PAGE_SIZE);
  const { items } = await readEntries(table, { after, limit: last - after });
  return { items: items.reverse(), next: after || null };
};

function draw(/** @type {Api["Property"]} */ property, filters) {
  const books = bookChoices(property);
  const table = filters.table ?? books[0]?.[0];
  if (!table) return panel("Journal", empty("No table is set up yet."));
  const field = choiceField("/table", "Table", table, books);
  const form = filterForm("audit", { view: "journal", property: property.id }, field, "Show");
  const download = csvButton("/entries", { table });
  return panel("Journal", [form, entryList(journalPages(table), columns, filters, form)], download);
}

/** @type {Tab} */
export const journalTab = { view: "journal", title: "Journal", filters: ["table"], draw };
