// The columns of a report's figures.

import { figureColumn, leading, moneyOrCount, percent } from "../ui/figures.js";
import { label } from "../words/labels.js";
import { behind } from "./behind.js";

const RATIOS = ["win_rate", "hold", "rolling_win_rate", "non_rolling_hold"];

export const HEADLINE = ["hands", "handle", "win", "theoretical_win", "drop", "counted_win", "over_short"];

export const isRatio = (name) => RATIOS.includes(name);
export const figureOf = (row, name) => (isRatio(name) ? percent : moneyOrCount)(row[name]);
export const figures = (...names) => names.map((name) => figureColumn(label(name), (row) => figureOf(row, name)));

/** A figure that leads to its entries. A ratio has none of its own. */
export const tracedFigure = (/** @type {View} */ view, row, name, filters = {}) =>
  leading(!isRatio(name) && row[name] && behind(view, name, filters), figureOf(row, name));

/** `filtersOf(row)` picks the row among the report's entries. */
export const traced = (/** @type {View} */ view, names, filtersOf) =>
  names.map((name) => figureColumn(label(name), (row) => tracedFigure(view, row, name, filtersOf(row))));
