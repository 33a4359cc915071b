// The columns of a report's figures.

import { figureColumn, moneyOrCount, percent } from "../ui/figures.js";
import { label } from "../words/labels.js";

const RATIOS = ["win_rate", "hold", "rolling_win_rate", "non_rolling_hold"];

export const isRatio = (name) => RATIOS.includes(name);
export const figureOf = (row, name) => (isRatio(name) ? percent : moneyOrCount)(row[name]);
export const figures = (...names) => names.map((name) => figureColumn(label(name), (row) => figureOf(row, name)));

export const HEADLINE = ["hands", "handle", "win", "theoretical_win", "drop", "counted_win", "over_short"];
