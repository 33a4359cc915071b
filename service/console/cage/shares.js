// The way down from a balance or a trip's figure: the entries behind it, with a running total that ends in it.

import { isCage } from "../api/books.js";
import { hasRole, mayTouch } from "../api/session.js";
import { openEntry } from "../entries/detail.js";
import { openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { pagedList, pagesOf } from "../ui/lists.js";
import { dotted, label } from "../words/labels.js";
import { plus } from "../words/money.js";
import { dayAndTime } from "../words/time.js";
import { below, zoneAt } from "./routes.js";

export const BALANCES = {
  front_money: "Front money",
  markers: "Markers",
  markers_at_tables: "Markers at tables",
  limit: "Credit limit",
  written_off: "Written off",
};
export const AGES = {
  days_0_30: "Up to 30 days",
  days_31_60: "31 to 60 days",
  days_61_90: "61 to 90 days",
  over_90: "Over 90 days",
  total: "Owed",
};
export const TRIP_FIGURES = { turnover: "Turnover", volume: "Volume", win: "House win" };

/** A cashier may not read a table's journal. */
const mayOpen = (book) => isCage(book) || (hasRole("terminal", "supervisor", "finance", "auditor") && mayTouch(book));

function entryCell(/** @type {Api["Share"]} */ { table, seq }) {
  const text = `${isCage(table) ? "Cage" : table}, entry ${seq}`;
  return mayOpen(table) ? button(text, () => openEntry(table, seq), { class: "plain link" }) : text;
}

const described = (/** @type {Api["Share"]} */ { kind, action }) =>
  dotted(kind === "void" && action && "Void", label(action ?? kind));

function withTotals(/** @type {Api["Share"][]} */ shares) {
  let total = "0";
  return shares.map((share) => {
    total = plus(share.adds, total);
    return { ...share, total };
  });
}

function openShares(/** @type {Cage} */ cage, title, route, query, { ofAll = false } = {}) {
  const columns = [
    textColumn("Time", ({ at }) => dayAndTime(at, zoneAt(cage))),
    textColumn("Entry", entryCell),
    textColumn("What", described),
    ...(ofAll ? [textColumn("Patron", ({ patron }) => patron)] : []),
    figureColumn(`Adds, ${cage.currency}`, ({ adds }) => money(adds)),
    figureColumn(`Running total, ${cage.currency}`, ({ total }) => money(total)),
  ];
  const list = pagedList({
    read: pagesOf(route, query),
    draw: (shares) => grid(columns, withTotals(shares)),
    noun: ["entry", "entries"],
    order: "earliest first",
    none: "No entry has added to this.",
  });
  openDialog(title, h("section.panel", list), { wide: true });
}

/** A limit is no sum, so it leads to the one entry that set it. */
export function behindBalance(cage, /** @type {Api["PatronAccount"]} */ { patron, limit_seq }, name) {
  if (name === "limit") return limit_seq && (() => openEntry(cage.id, limit_seq));
  return () =>
    openShares(cage, dotted(patron, BALANCES[name]), below(cage, "/patrons/{patron}/entries", patron), {
      figure: name,
    });
}

export const behindFigure = (cage, trip, name) => () =>
  openShares(cage, dotted(`Trip ${trip}`, TRIP_FIGURES[name]), below(cage, "/trips/{trip}/entries", trip), {
    figure: name,
  });

/** Each marker adds what is still owed of it. With no `patron`, they are everyone's. */
export const behindAge = (cage, day, patron, figure) => () =>
  openShares(
    cage,
    dotted(patron ?? "All patrons", AGES[figure]),
    below(cage, "/markers/entries"),
    { day, patron, figure },
    { ofAll: !patron },
  );
