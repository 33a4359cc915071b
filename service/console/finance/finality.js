// Whether a report's figures are final, and if not, why not.

import { h } from "../ui/dom.js";
import { badge } from "../ui/panels.js";
import { counted, label } from "../words/labels.js";
import { dayName } from "../words/time.js";

const leftOut = (/** @type {PeriodReport} */ { missing_days: days }, of) =>
  `Not closed yet, and left out of ${of}: ${counted(days.length, "day")}, from ${dayName(days[0])}.`;

/** @type {Record<Api["Pending"], (report: PeriodReport) => string>} */
const CAUSES = {
  not_closed: (report) => `${dayName(report.last_day)} has not been closed.`,
  stale: (report) =>
    report.stale
      ? "A late entry has arrived, and new figures are on their way."
      : "A later revision has replaced these figures.",
  missing_days: (report) => leftOut(report, "these figures"),
  uncounted_shifts: () => "Drop, counted win and over/short leave out shifts that are not counted yet.",
};

/** A locked report that is final says only that it is locked, which is more. */
export function finalBadge(/** @type {PeriodReport} */ report) {
  if (!report.final) return badge("Not final", "bad");
  return !report.locked && report.status !== "locked" && badge("Final", "good");
}

export function cautions(/** @type {PeriodReport} */ report) {
  const causes = report.pending.map((code) => CAUSES[code]?.(report) ?? `${label(code)}.`);
  // Earlier days that are missing do not keep a day's own figures from being final.
  const toDate = report.missing_days.length > 0 && !report.pending.includes("missing_days");
  return [
    !report.final && h("p.callout.bad", h("strong", "Not final. "), causes.join(" ")),
    toDate && h("p.callout.warn", leftOut(report, "the figures to date")),
  ];
}
