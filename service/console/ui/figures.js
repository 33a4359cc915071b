// Figures, alone and in tables.

import { accounting, isNegative, isZero } from "../words/money.js";
import { button, h } from "./dom.js";

const missing = () => h("span.figure.nil", "–");

export function money(/** @type {string} */ amount) {
  if (!amount) return missing();
  return h("span.figure", { class: isNegative(amount) ? "loss" : isZero(amount) && "nil" }, accounting(amount));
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

export const tile = (title, figure, note = null, onclick = null) =>
  h(onclick ? "button.tile" : "div.tile", { onclick }, tileText(title, figure, note));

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
  return h("div.scrolls", h("table.grid", h("thead", h("tr", titles)), h("tbody", body)));
}
