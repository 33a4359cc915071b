// Closing a period: all that stands in the way of its lock, each with the way to mend it.

import { get, path, post } from "../api/client.js";
import { hasRole, propertyNamed } from "../api/session.js";
import { entriesBehind } from "../audit/addresses.js";
import { address, reloadPage } from "../shell/addresses.js";
import { ask } from "../ui/dialogs.js";
import { button, h, redrawer } from "../ui/dom.js";
import { grid, textColumn } from "../ui/figures.js";
import { badge, empty, pageHead, panel, toast, whileDown } from "../ui/panels.js";
import { keepFresh } from "../ui/polling.js";
import { dotted } from "../words/labels.js";
import { dayName, todayAt } from "../words/time.js";
import { periodControls } from "./period-bar.js";
import { daysOn, kindOf, LOCKED_KINDS, periodName, periodOf, reportPath } from "./periods.js";
import { waitingShifts } from "./shifts.js";

/** @typedef {Api["PeriodReadiness"] & Api["GroupReadiness"]} Readiness */

const REFRESH_MS = 10_000;

const link = (text, href) => h("div", h("a", { href }, text));

function askWorkers(/** @type {Owner} */ { property }, /** @type {Readiness} */ { days_due: days }) {
  async function work() {
    await post(path("/properties/{property}/reports/daily/{day}", property.id, days[0]));
    toast("The workers have been asked. This page will show when they are done.");
  }
  return hasRole("finance") && days.length > 0 && button("Ask the workers now", whileDown(work));
}

/** By the code of a blocker or a warning. One that only time mends has none. */
function remedies(/** @type {Owner} */ owner, /** @type {Readiness} */ readiness) {
  const { period, first_day: from, last_day: to } = readiness;
  const property = owner.property.id;
  const finance = (parameters) => address("finance", { ...owner.place, period, ...parameters });
  // A lock takes in every earlier day that is not locked, so what is in its way may lie before its own period.
  const spans = LOCKED_KINDS.map((kind) => [from, to].map((day) => periodOf(kind, day, owner.property)));
  const [, whole] = spans.find(([first, last]) => first === last) ?? spans.at(-1);
  const tableReport = (text, table) => link(text, finance({ table, period: whole }));
  const taxes = () => link("Taxes", finance({ view: "taxes" }));
  const toShifts = () => document.querySelector("#waiting-shifts")?.scrollIntoView({ behavior: "smooth" });
  const closeAt = (id) =>
    link(`Close ${propertyNamed(id).name}`, address("finance", { property: id, view: "closing", period }));
  return {
    days_due: () => askWorkers(owner, readiness),
    uncounted_shifts: () => button("The shifts, below", toShifts, { class: "plain link" }),
    outside_shift: ({ table }) => [
      tableReport("That play", table),
      link("Enter or correct a shift", address("pit", { view: "shifts", property, table, from, to })),
    ],
    over_short: ({ table }) => tableReport("Its shifts", table),
    old_markers: ({ currency }) =>
      link("Markers by age", address("cage", { property, currency, view: "markers", day: to })),
    turnover_mismatch: () => link("The settlements", entriesBehind({ property, flag: "turnover_mismatch" })),
    no_tax: taxes,
    no_other_revenue: taxes,
    verification_failed: () => link("The faults", address("audit", { property })),
    period_not_ready: () => readiness.unlocked_properties.map(closeAt),
    rate_missing: () => link("Enter the rates", finance({ view: "rates" })),
  };
}

function askToLock(/** @type {Owner} */ owner, /** @type {Readiness} */ { period, warnings = [] }) {
  const name = periodName(period);
  const lock = () => post(reportPath(owner, period, "/lock"));
  const about = owner.group
    ? "Its figures and its rates of exchange will never change."
    : "Its figures, and those of every earlier day, will never change. " +
      "Later entries for these days are booked on the day that they arrive.";
  ask({
    title: `Lock ${name} at ${owner.name}?`,
    about: `${about} A lock cannot be undone.${warnings.length ? " The warnings have not been cleared." : ""}`,
    action: `Lock ${name}`,
    danger: true,
    submit: lock,
    again: () => lock().catch((error) => error.code === "already_locked" || Promise.reject(error)),
    done: reloadPage,
  });
}

function standing(/** @type {Readiness} */ { status, ready }) {
  if (status === "locked") return badge("Locked", "good");
  return ready ? badge("Ready to lock", "good") : badge("Not ready", "warn");
}

function drawn(/** @type {Owner} */ owner, parameters, /** @type {Readiness} */ readiness) {
  const { period, status, ready, blockers, warnings } = readiness;
  const mend = remedies(owner, readiness);
  const columns = [
    textColumn("What", ({ table, detail }) => h("span.wraps", dotted(table, detail))),
    textColumn("To mend it", (item) => mend[item.code]?.(item)),
  ];
  const listed = (items, none) => (items.length ? grid(columns, items) : empty(none));
  const lock = () => askToLock(owner, readiness);
  const controls = [
    h("a", { href: address("finance", { ...owner.place, period }) }, "Its report"),
    status !== "locked" && hasRole("finance") && button("Lock…", lock, { class: "primary", disabled: !ready }),
  ];
  const about = dotted(owner.name, `${dayName(readiness.first_day)} to ${dayName(readiness.last_day)}`);
  return [
    pageHead([`Close ${periodName(period)}`, standing(readiness)], about, controls),
    h("div.controls", periodControls(owner, parameters, readiness, LOCKED_KINDS)),
    status !== "locked" && panel("In the way", listed(blockers, "Nothing is in the way.")),
    status !== "locked" && warnings && panel("To look at first", listed(warnings, "There is no warning.")),
  ];
}

/** By default, the last month that has ended. */
function periodToClose(/** @type {Owner} */ { property }, asked) {
  if (asked) return kindOf(asked) === "day" ? asked.slice(0, 7) : asked;
  return periodOf("month", daysOn(`${todayAt(property).slice(0, 7)}-01`, -1), property);
}

export async function closingView(/** @type {Owner} */ owner, parameters, signal) {
  const [content, shifts] = [h("div.part"), h("div.part")];
  const draw = redrawer(content, (readiness) => drawn(owner, parameters, readiness));
  let listedFor;
  async function refresh() {
    const route = reportPath(owner, periodToClose(owner, parameters.period), "/readiness");
    const readiness = /** @type {any} */ (await get(route));
    const uncounted = readiness.blockers.find(({ code }) => code === "uncounted_shifts")?.detail;
    if (uncounted !== listedFor) {
      shifts.replaceChildren((uncounted && (await waitingShifts(owner.property, readiness.last_day))) || "");
    }
    listedFor = uncounted;
    draw(readiness);
  }
  const { warning } = await keepFresh(refresh, { everyMs: REFRESH_MS, zone: owner.property.timezone, signal });
  return [warning, content, shifts];
}
