// Figures, alone and in tables.

import { accounting, isNegative, isZero } from "../words/money.js";
import { button, h } from "./dom.js";

const missing = () => h("span.figure.nil", "–");

/**
 * An amount. Give its `currency` unless the heading over it does. `to` leads to what lies behind the amount.
 * @param {string} amount
 * @param {{currency?: string, to?: string | (() => unknown)}} [options]
 */
export function money(amount, { currency = null, to = null } = {}) {
  if (!amount) return missing();
  const tone = isNegative(amount) ? "loss" : isZero(amount) && "nil";
  return leading(to, h("span.figure", { class: tone }, currency && h("span.unit", `${currency} `), accounting(amount)));
}

/** An amount within a sentence. */
export const moneyText = (/** @type {string} */ amount, /** @type {string} */ currency) =>
  `${currency} ${accounting(amount)}`;

/** Any figure as a link, if `to` is an address, or as a button, if it is a function. It wins over a row that opens. */
export function leading(to, /** @type {Element} */ figure) {
  if (!to) return figure;
  const lead =
    typeof to === "string" ? h("a.leads", { href: to }, figure) : button(figure, to, { class: "plain leads" });
  lead.addEventListener("click", (event) => event.stopPropagation());
  return lead;
}

export const count = (number) =>
  (number ?? null) === null ? missing() : h("span.figure", number.toLocaleString("en-US"));

function hundredths(ratio, unit) {
  if ((ratio ?? null) === null) return missing();
  const text =
    Math.abs(ratio * 100).toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 }) + unit;
  return h("span.figure", { class: ratio < 0 && "loss" }, ratio < 0 ? `(${text})` : text);
}

export const percent = (ratio) => hundredths(ratio, "%");
export const points = (ratio) => hundredths(ratio, " pts");

/** A figure as the API writes it: money is a string, and a count is a number. */
export const moneyOrCount = (value) => (typeof value === "string" ? money(value) : count(value));

/** @type {<Row = any>(title: string, cell: (row: Row) => unknown) => Column<Row>} */
export const textColumn = (title, cell) => ({ title, cell });
/** @type {typeof textColumn} */
export const figureColumn = (title, cell) => ({ title, cell, numeric: true });

export const tileText = (title, figure, note) => [h("span.tile-title", title), h("strong", figure), h("small", note)];

/** `to` is an address or a function, as for `leading`. */
export function tile(title, figure, note = null, to = null) {
  const text = tileText(title, figure, note);
  if (typeof to === "string") return h("a.tile", { href: to }, text);
  return h(to ? "button.tile" : "div.tile", { onclick: to }, text);
}

/** With `open`, the whole row answers to a tap, and its first cell is a button for the keyboard. */
function gridRow(columns, row, { open = null, rowClass = null }) {
  const cells = columns.map(({ cell, numeric }, index) =>
    h("td", { class: numeric && "numeric" }, open && !index ? button(cell(row), null, { class: "plain" }) : cell(row)),
  );
  const element = h("tr", { class: rowClass?.(row), onclick: open && (() => open(row)) }, cells);
  element.classList.toggle("opens", Boolean(open));
  return element;
}

export function grid(columns, rows, options = {}) {
  const titles = columns.map(({ title, numeric }) => h("th", { scope: "col", class: numeric && "numeric" }, title));
  const body = rows.map((row) => gridRow(columns, row, options));
  // A grid that is wider than the page is scrolled with the arrow keys.
  return h("div.scrolls", { tabindex: 0 }, h("table.grid", h("thead", h("tr", titles)), h("tbody", body)));
}
