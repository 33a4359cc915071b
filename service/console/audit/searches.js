// Searching entries, hands and exceptions.

import { learnOfBooks, openEntry } from "../entries/detail.js";
import { entryGrid, takings } from "../entries/summary.js";
import { h } from "../ui/dom.js";
import { csvButton } from "../ui/downloads.js";
import { count, money, tile } from "../ui/figures.js";
import { filterForm, moreFilters, pagedList, pagesOf } from "../ui/lists.js";
import { panel } from "../ui/panels.js";
import { counted, label } from "../words/labels.js";
import { recordedToday } from "./addresses.js";
import { filterFields } from "./filters.js";

const WHO_AND_WHEN = [
  "table",
  "kind",
  "flag",
  "actor",
  "dealer",
  "patron",
  "recorded_from",
  "recorded_to",
  "from",
  "to",
];
const WHERE = ["shift", "shoe", "round", "voided", "currency", "house_banked"];

function sumsOf(/** @type {Entry[]} */ entries, { patron }) {
  if ("adds" in entries[0]) return [typeof entries[0].adds === "string" ? "adds" : "counts"];
  return patron ? ["unplayed", "staked", "net"] : ["amount"];
}

function totalTiles(/** @type {Api["FigureTotal"][]} */ totals, { figure, account }) {
  const total = ({ currency, entries, adds }) =>
    tile(
      figure ? label(figure) : `${label(account)}: debits less credits`,
      typeof adds === "string" ? money(adds, { currency }) : count(adds),
      `What ${counted(entries, "entry adds", "entries add")} up to, in the ${currency} books`,
    );
  return h("div.tiles.totals", { role: "group", "aria-label": "Totals" }, totals.map(total));
}

/** `columns(entries, filters)` names those that suit what was found. `read` is as for `pagedList`. */
export function entryList(read, columns, filters, form) {
  let totals;
  async function readKnown(cursor) {
    const page = await read(cursor);
    await learnOfBooks(page.items);
    totals ??= page.totals;
    return page;
  }
  const draw = (entries) => [
    totals && totalTiles(totals, filters),
    entryGrid(columns(entries, filters), entries, ({ table, seq }) => openEntry(table, seq)),
  ];
  const none = "Nothing matches. Try fewer filters, or more days.";
  return pagedList({ read: readKnown, draw, noun: ["entry", "entries"], order: "latest first", none, form });
}

/** @returns {Tab} */
function search(view, /** @type {Route} */ route, { usual, more, columns }) {
  function draw(property, filters) {
    const fields = (names) => filterFields(names, filters, property);
    const form = filterForm("audit", { view, property: property.id }, [fields(usual), moreFilters(fields(more))]);
    const query = { ...filters, property: property.id, descending: true };
    // Or a spreadsheet of one patron's hands would add up everyone's wagers.
    const own = view === "hands" && filters.patron && { own_wagers: true };
    return panel(
      label(view),
      [form, entryList(pagesOf(route, query), columns, filters, form)],
      h("a", { href: recordedToday({ property: property.id, kind: "void" }) }, "Today's voids"),
      csvButton(route, { ...query, ...own }),
    );
  }
  return { view, title: label(view), filters: [...usual, ...more], draw };
}

export const entriesTab = search("entries", "/entries", {
  usual: WHO_AND_WHEN,
  more: ["booked_from", "booked_to", ...WHERE, "has_dealer", "figure", "account", "seat"],
  columns: (entries, filters) => ["when", "table", "what", "detail", "marks", "recorded", ...sumsOf(entries, filters)],
});

export const handsTab = search("hands", "/hands", {
  usual: ["table", "from", "to", "patron", "dealer", "flag", "outcome", "min_amount"],
  more: ["actor", "recorded_from", "recorded_to", "stake_type", ...WHERE],
  columns: (hands, { patron }) => [
    ...["when", "table", "shoe", "what", "particulars", "dealer", "marks"],
    ...(patron ? ["staked", "net"] : takings(hands)),
  ],
});

export const exceptionsTab = search("exceptions", "/exceptions", {
  usual: WHO_AND_WHEN,
  more: WHERE,
  columns: () => ["when", "table", "what", "detail", "marks", "recorded", "issue"],
});
