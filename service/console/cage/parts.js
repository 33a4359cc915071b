// What the cage's views have in common.

import { propertyNamed } from "../api/session.js";
import { h } from "../ui/dom.js";
import { badge } from "../ui/panels.js";
import { dotted } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { cageAddress } from "./routes.js";

export const REFRESH_MS = 10_000;

export const cageName = (/** @type {Cage} */ cage) =>
  dotted(propertyNamed(cage.property).name, `${cage.currency} cage`);

export const inCurrency = (/** @type {Cage} */ cage) => h("span.about", `Amounts in ${cage.currency}`);

export const patronLink = (cage, patron) => h("a", { href: cageAddress(cage, { patron }) }, patron);
export const tripLink = (cage, trip) => h("a", { href: cageAddress(cage, { trip }) }, trip);

export function tripStatus(/** @type {Api["TripFigures"]} */ { status, difference }) {
  if (status === "open") return badge("Open");
  return isZero(difference) ? badge("Settled", "good") : badge("Changed since settled", "warn");
}
