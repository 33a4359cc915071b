// Times are shown as the casino's clocks read, wherever the reader is.

import { now } from "../api/clock.js";

const DAY_MS = 86_400_000;
const TIME = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const DAY = { day: "numeric", month: "short", year: "numeric" };

const written = (moment, timeZone, parts) => new Date(moment).toLocaleString("en-GB", { timeZone, ...parts });

export const clockTime = (/** @type {string} */ moment, zone) => written(moment, zone, TIME);
export const dayAndTime = (/** @type {string} */ moment, zone) => written(moment, zone, { ...DAY, ...TIME });
export const exactTime = (/** @type {string} */ moment, zone) =>
  written(moment, zone, { ...DAY, ...TIME, second: "2-digit", timeZoneName: "short" });

const offsetAt = (moment, zone) =>
  written(moment, zone, { timeZoneName: "longOffset" }).match(/[+-]\d\d:\d\d$/)?.[0] ?? "Z";

/** The moment at which the casino's clocks read `2026-07-04T21:00`. The first guess is wrong only near a clock change. */
export function momentOf(/** @type {string} */ reading, zone) {
  const guess = `${reading}:00${offsetAt(`${reading}Z`, zone)}`;
  return `${reading}:00${offsetAt(guess, zone)}`;
}

/** What the casino's clocks read at a moment, as a field holds it. Swedish writes dates and times as ISO 8601 does. */
export const readingAt = (/** @type {string} */ moment, timeZone) =>
  new Date(moment).toLocaleString("sv-SE", { timeZone }).replace(" ", "T").slice(0, 16);

/** The gaming day that a moment falls in. */
export function gamingDayAt(/** @type {string} */ moment, /** @type {Api["Property"]} */ property) {
  const [day, time] = readingAt(moment, property.timezone).split("T");
  return time < property.day_starts_at ? new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, 10) : day;
}

/** Ask each time that it is needed: a page stays open past the day's end. */
export const todayAt = (/** @type {Api["Property"]} */ property) => gamingDayAt(now(), property);

export const dayName = (day) => written(day, "UTC", DAY);
export const shortDayName = (day) => written(day, "UTC", { day: "numeric", month: "short" });
export const fullDayName = (day) => written(day, "UTC", { ...DAY, weekday: "long", month: "long" });
export const monthName = (month) => written(`${month}-01`, "UTC", { month: "long", year: "numeric" });
