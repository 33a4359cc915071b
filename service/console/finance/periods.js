// Days, months and fiscal quarters, by the names that the API gives them: 2026-07-04, 2026-07 and 2026-Q3.

import { path } from "../api/client.js";
import { fullDayName, monthName } from "../words/time.js";

const DAY_MS = 86_400_000;
const ROUTES = /** @type {const} */ ({
  day: "/properties/{property}/reports/daily/{day}",
  month: "/properties/{property}/reports/monthly/{month}",
  quarter: "/properties/{property}/reports/quarterly/{quarter}",
});

export const KINDS = Object.keys(ROUTES);

export const kindOf = (period) => (/Q/i.test(period) ? "quarter" : period.length <= "2026-07".length ? "month" : "day");

export const reportPath = (property, period) => path(ROUTES[kindOf(period)], property, period);

export function periodName(period) {
  const kind = kindOf(period);
  if (kind === "quarter") return period.split("-").reverse().join(" ");
  return kind === "month" ? monthName(period) : fullDayName(period);
}

const monthsSinceYearZero = (day) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1;

/** The period of this kind that holds the day. A fiscal year is named by the calendar year in which it ends. */
export function periodOf(kind, day, /** @type {Api["Property"]} */ property) {
  if (kind !== "quarter") return kind === "day" ? day : day.slice(0, 7);
  const months = monthsSinceYearZero(day);
  const intoYear = (months - (property.fiscal_year_starts - 1)) % 12;
  return `${Math.floor((months - intoYear + 11) / 12)}-Q${Math.floor(intoYear / 3) + 1}`;
}

export const daysOn = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
