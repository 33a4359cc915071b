// The routes that a table and a cage both have. A cage's id is its path below /properties, and no table's has a slash.

import { get, path, post } from "./client.js";

export const isCage = (/** @type {string} */ book) => book.includes("/");

/**
 * The route is named as a table's, which gives the answer its type.
 * @type {<R extends Route>(route: R, book: string, ...ids: number[]) => R}
 */
function below(route, book, ...ids) {
  if (!isCage(book)) return path(route, book, ...ids);
  const [property, , currency] = book.split("/");
  const atCage = /** @type {typeof route} */ (
    route.replace("/tables/{table}", "/properties/{property}/cages/{currency}")
  );
  return path(atCage, property, currency, ...ids);
}

export const readBook = (book, options = {}) => get(below("/tables/{table}", book), {}, options);
export const readEntries = (book, query) => get(below("/tables/{table}/entries", book), query);
export const readEntry = (book, seq) => get(below("/tables/{table}/entries/{seq}", book, seq));
export const voidEntry = (book, seq, body, key) =>
  post(below("/tables/{table}/entries/{seq}/void", book, seq), body, { key });
