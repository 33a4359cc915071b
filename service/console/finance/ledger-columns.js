// Each ledger's columns, and where their amounts lead.

import { path } from "../api/client.js";
import { address } from "../shell/addresses.js";
import { count, figureColumn, money, textColumn } from "../ui/figures.js";
import { dotted, holderName, label } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { dayAndTime, dayName } from "../words/time.js";
import { openShares } from "./behind.js";
import { daysOn } from "./periods.js";

/** @typedef {{property: Api["Property"], query: Record<string, string>, readAt?: string}} Reading */

const WORKED_OUT = ["gaming_tax", "tax_payable"];
const CASH = ["buy_ins", "markers_repaid", "cage_in", "cash_in", "booked_later", "cash_out"];

const CURRENCY = textColumn("Currency", (row) => row.currency);
const ACCOUNT = textColumn("Account", (row) => label(row.account));

/** `leadOf(row)` gives where the amount leads. */
const amounts = (name, leadOf) =>
  figureColumn(label(name), (row) => money(row[name], { to: row[name] && !isZero(row[name]) && leadOf(row) }));

function postings(
  /** @type {Reading} */ { property, readAt },
  { account, currency, table = null },
  filters,
  options = {},
) {
  const route = path("/properties/{property}/ledger-entries", property.id);
  const query = { account, currency, table, as_of: readAt, ...filters };
  return () => openShares(dotted(label(account), table), route, query, options);
}

export function ledgerColumns(/** @type {Reading} */ reading) {
  const { by } = reading.query;
  const centreOf = (row) => (by === "pit" && !row.pit ? { no_pit: true } : by && { [by]: row[by] });
  const leadOf = (asCredits) => (row) =>
    WORKED_OUT.includes(row.account)
      ? address("finance", { property: reading.property.id, period: row.day.slice(0, 7), currency: row.currency })
      : postings(reading, row, { from: row.day, to: row.day, ...centreOf(row) }, { asCredits });
  return [
    textColumn("Booked day", (row) => dayName(row.day)),
    CURRENCY,
    ACCOUNT,
    textColumn("Code", (row) => row.code),
    by && textColumn(label(by), (row) => row[by]),
    amounts("debit", leadOf(false)),
    amounts("credit", leadOf(true)),
  ].filter(Boolean);
}

export function balanceColumns(/** @type {Reading} */ reading) {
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

export function cashColumns(/** @type {Reading} */ { property, query, readAt }) {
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

/** @type {(reading: Reading) => Column<Api["CommissionLine"]>[]} */
export const commissionColumns = ({ property }) => [
  textColumn("Time", (line) => dayAndTime(line.at, property.timezone)),
  textColumn("Table", (line) => line.table),
  textColumn("What", (line) => label(line.action ?? line.kind)),
  textColumn("Whose tab", holderName),
  textColumn("Recorded by", (line) => line.actor),
  figureColumn("Adds", ({ amount, currency }) => money(amount, { currency })),
  figureColumn("Owed after", ({ balance, currency }) => money(balance, { currency })),
];
