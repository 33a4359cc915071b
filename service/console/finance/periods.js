// Days, months, fiscal quarters and years, by the names that the API gives them: 2026-07-04, 2026-07, 2026-Q3 and 2026.

import { fullDayName, monthName } from "../words/time.js";

const DAY_MS = 86_400_000;
const IN_ROUTES = { day: "daily", month: "monthly", quarter: "quarterly", year: "annual" };

export const KINDS = Object.keys(IN_ROUTES);
export const LOCKED_KINDS = KINDS.filter((kind) => kind !== "day");

export function kindOf(/** @type {string} */ period) {
  if (/Q/i.test(period)) return "quarter";
  return ["year", "month"][period.split("-").length - 1] ?? "day";
}

/** Its answer is a property's or a group's, and the type says only one of them. */
export const reportPath = (/** @type {Owner} */ owner, period, below = "") =>
  /** @type {any} */ (`${owner.route}/reports/${IN_ROUTES[kindOf(period)]}/${encodeURIComponent(period)}${below}`);

const NAMES = {
  day: fullDayName,
  month: monthName,
  quarter: (period) => period.split("-").reverse().join(" "),
  year: (period) => `Year ${period}`,
};

export const periodName = (period) => NAMES[kindOf(period)](period);

const monthsSinceYearZero = (day) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1;

/** The period of this kind that holds the day. A fiscal year is named by the calendar year in which it ends. */
export function periodOf(kind, day, /** @type {Api["Property"]} */ property) {
  const months = monthsSinceYearZero(day);
  const intoYear = (months - (property.fiscal_year_starts - 1)) % 12;
  const year = `${Math.floor((months - intoYear + 11) / 12)}`;
  return { day, month: day.slice(0, 7), quarter: `${year}-Q${Math.floor(intoYear / 3) + 1}`, year }[kind];
}

export const daysOn = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
