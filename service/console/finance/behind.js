// The way down from a figure: the entries behind it, each with its share, as of the moment at which it was read.

import { get, path } from "../api/client.js";
import { now } from "../api/clock.js";
import { learnOfBooks, openEntry } from "../entries/detail.js";
import { entryGrid } from "../entries/summary.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { csvButton } from "../ui/downloads.js";
import { count, money } from "../ui/figures.js";
import { pagedList, pagesOf } from "../ui/lists.js";
import { dotted, label } from "../words/labels.js";
import { negated } from "../words/money.js";
import { periodName } from "./periods.js";

const read = async (/** @type {Response} */ response) => ({
  answer: await response.json(),
  readAt: response.headers.get("Pitbook-As-Of") ?? now(),
});

/** @returns {Promise<{answer: any, readAt: string}>} */
export const getWithMoment = (route, query) => /** @type {any} */ (get(route, query, { read }));

/** `route` is one that answers with shares. It counts a credit as negative, which `asCredits` turns round. */
export function openShares(title, /** @type {Route} */ route, query, { asCredits = false } = {}) {
  const signed = (amount) => (asCredits && amount ? negated(amount) : amount);
  let total;
  async function readPage(cursor) {
    const page = /** @type {Api["EntryShares"]} */ (await pagesOf(route, query)(cursor));
    const items = page.items.map(({ entry, share }) => ({ ...entry, adds: signed(share) }));
    await learnOfBooks(items);
    total ??= signed(page.total);
    return { items, next: page.next };
  }
  function draw(entries) {
    const isMoney = typeof total === "string";
    const sum = isMoney ? money(total, { currency: query.currency }) : count(total);
    const columns = ["when", "table", "what", "detail", "marks", isMoney ? "adds" : "counts"];
    const download = csvButton(route, query);
    return [
      h("footer", h("p", "These entries add up to ", h("strong", sum), asCredits && " in credit"), download),
      entryGrid(columns, entries, ({ table, seq }) => openEntry(table, seq)),
    ];
  }
  const list = pagedList({ read: readPage, draw, noun: ["entry", "entries"], none: "No entry adds to this." });
  openDialog(title, h("section.panel", list), { wide: true });
}

/** Gives what opens a figure of a property's report. `filters` pick its row, as the route takes them. */
export function behind(/** @type {View} */ { property, report, currency, readAt }, figure, filters = {}) {
  const { period = report.period } = filters;
  const revision = period === report.period ? report.revision : null;
  const whose = ["table", "pit", "patron"].map((name) => filters[name]);
  const title = dotted(label(figure), ...whose, filters.shift && `Shift ${filters.shift}`, periodName(period));
  const query = { figure, currency, revision, as_of: readAt, ...filters, period };
  return () => openShares(title, path("/properties/{property}/reports/entries", property.id), query);
}
