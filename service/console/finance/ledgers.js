// The general ledger, the trial balance, the commission ledger and the cash report, over a range of booked days.

import { path } from "../api/client.js";
import { session } from "../api/session.js";
import { tableChoices } from "../audit/filters.js";
import { openEntry } from "../entries/detail.js";
import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { csvButton, downloadButtons } from "../ui/downloads.js";
import { count, figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { choiceField, dayField, moneyField, textField } from "../ui/forms.js";
import { anyOr, filtered, filterForm, pagedList, pagesIn, pagesOf } from "../ui/lists.js";
import { pageHead, panel, segments } from "../ui/panels.js";
import { choices, dotted, holderName, label } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { dayAndTime, dayName, todayAt } from "../words/time.js";
import { getWithMoment, openShares } from "./behind.js";
import { daysOn } from "./periods.js";

/** @typedef {{property: Api["Property"], query: Record<string, string>, readAt?: string}} Reading */

const WORKED_OUT = ["gaming_tax", "tax_payable"];
const CASH = ["buy_ins", "markers_repaid", "cage_in", "cash_in", "booked_later", "cash_out"];

const CURRENCY = textColumn("Currency", (row) => row.currency);
const ACCOUNT = textColumn("Account", (row) => label(row.account));

/** `leadOf(row)` gives where the amount leads. */
const amounts = (name, leadOf) =>
  figureColumn(label(name), (row) => money(row[name], { to: row[name] && !isZero(row[name]) && leadOf(row) }));

const postings =
  (/** @type {Reading} */ { property, readAt }, { account, currency, table = null }, filters) =>
  () =>
    openShares(dotted(label(account), table), path("/properties/{property}/ledger-entries", property.id), {
      ...{ account, currency, table, as_of: readAt },
      ...filters,
    });

function ledgerColumns(/** @type {Reading} */ reading) {
  const { by } = reading.query;
  const centreOf = (row) => (by === "pit" && !row.pit ? { no_pit: true } : by && { [by]: row[by] });
  const leadOf = (row) =>
    WORKED_OUT.includes(row.account)
      ? address("finance", { property: reading.property.id, period: row.day.slice(0, 7), currency: row.currency })
      : postings(reading, row, { from: row.day, to: row.day, ...centreOf(row) });
  return [
    textColumn("Booked day", (row) => dayName(row.day)),
    CURRENCY,
    ACCOUNT,
    textColumn("Code", (row) => row.code),
    by && textColumn(label(by), (row) => row[by]),
    amounts("debit", leadOf),
    amounts("credit", leadOf),
  ].filter(Boolean);
}

function balanceColumns(/** @type {Reading} */ reading) {
  const { from, to } = reading.query;
  const spans = {
    opening: { to: daysOn(from, -1) },
    debit: { from, to, side: "debit" },
    credit: { from, to, side: "credit" },
    closing: { to },
  };
  const sums = Object.entries(spans).map(([name, span]) => amounts(name, (row) => postings(reading, row, span)));
  return [CURRENCY, textColumn("Table or cage", (row) => row.table), ACCOUNT, ...sums];
}

function cashColumns(/** @type {Reading} */ { property, query, readAt }) {
  const route = path("/properties/{property}/cash-in/entries", property.id);
  const entries =
    (figure) =>
    ({ gaming_day: day, patron, currency }) =>
    () =>
      openShares(dotted(label(figure), patron, dayName(day)), route, {
        ...{ day, patron, currency, figure },
        ...{ booked_by: query.to, as_of: readAt },
      });
  return [
    textColumn("Gaming day", (row) => dayName(row.gaming_day)),
    textColumn("Patron", (row) => row.patron),
    CURRENCY,
    ...CASH.map((figure) => amounts(figure, entries(figure))),
    figureColumn("Transactions", (row) => count(row.transactions)),
  ];
}

/** For a ledger that comes whole, and says whether it is final. */
const whole = (columnsOf) => (route, /** @type {Reading} */ reading, form) =>
  filtered(form, async () => {
    const { answer, readAt } = await getWithMoment(route, reading.query);
    const columns = columnsOf({ ...reading, readAt });
    const list = pagedList({ read: pagesIn(answer.items), draw: (rows) => grid(columns, rows), noun: ["line"] });
    return [!answer.final && h("p.prose", h("strong", "Not final. "), "These days' lines can still change."), list];
  });

function commissionList(route, /** @type {Reading} */ { property, query }, form) {
  /** @type {Column<Api["CommissionLine"]>[]} */
  const columns = [
    textColumn("Time", (line) => dayAndTime(line.at, property.timezone)),
    textColumn("Table", (line) => line.table),
    textColumn("What", (line) => label(line.action ?? line.kind)),
    textColumn("Whose tab", holderName),
    textColumn("Recorded by", (line) => line.actor),
    figureColumn("Adds", ({ amount, currency }) => money(amount, { currency })),
    figureColumn("Owed after", ({ balance, currency }) => money(balance, { currency })),
  ];
  const draw = (lines) => grid(columns, lines, { open: ({ table, seq }) => openEntry(table, seq) });
  return pagedList({ read: pagesOf(route, query), draw, noun: ["line"], form });
}

/** `filters` gives a field for each of the ledger's own parameters. */
const LEDGERS = {
  general_ledger: {
    route: ({ id }) => path("/properties/{property}/general-ledger", id),
    filters: {
      by: (by) => choiceField("/by", "Split by", by, [["", "Nothing"], ...choices(["pit", "table", "game"])]),
    },
    list: whole(ledgerColumns),
  },
  trial_balance: {
    route: ({ id }) => path("/properties/{property}/trial-balance", id),
    filters: {},
    list: whole(balanceColumns),
  },
  commission: {
    route: () => "/commission",
    filters: {
      table: (table, property) => choiceField("/table", "Table", table, anyOr(tableChoices(property))),
      patron: (patron) => textField("/patron", "Patron", patron),
    },
    list: commissionList,
    acrossProperties: true,
  },
  cash: {
    route: ({ id }) => path("/properties/{property}/cash-in", id),
    filters: {
      threshold: (amount, property) =>
        moneyField("/threshold", "More than", amount, { least: 0n, placeholder: property.cash_threshold }),
    },
    list: whole(cashColumns),
  },
};

export function ledgersView(/** @type {Owner} */ { property, place, name: ownerName }, parameters) {
  const name = Object.hasOwn(LEDGERS, parameters.ledger) ? parameters.ledger : "general_ledger";
  const { route, filters, list, acrossProperties } = LEDGERS[name];
  const { to = todayAt(property), from = `${to.slice(0, 7)}-01` } = parameters;
  const own = Object.fromEntries(Object.keys(filters).map((filter) => [filter, parameters[filter]]));
  const query = { from, to, ...own, ...(acrossProperties && place) };
  const form = filterForm("finance", { ...place, view: "ledgers", ledger: name }, [
    dayField("/from", "From", from),
    dayField("/to", "To", to),
    Object.entries(filters).map(([filter, field]) => field(own[filter], property)),
  ]);
  const links = Object.keys(LEDGERS).map((ledger) => [
    label(ledger),
    address("finance", { ...place, view: "ledgers", ledger, from: parameters.from, to: parameters.to }),
    ledger === name,
  ]);
  const hasCage = session().cages.some((cage) => cage.property === property.id);
  if (hasCage) links.push(["Markers by age", address("cage", { ...place, view: "markers", day: parameters.to })]);
  const downloads = (acrossProperties ? csvButton : downloadButtons)(route(property), query);
  return [
    pageHead("Ledgers", ownerName, segments("Ledger", links)),
    panel(label(name), [form, list(route(property), { property, query }, form)], downloads),
  ];
}
