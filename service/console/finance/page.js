// A day's, month's or quarter's report, with its downloads and its lock.

import { get, path, post } from "../api/client.js";
import { now } from "../api/clock.js";
import { download } from "../api/files.js";
import { hasRole, session } from "../api/session.js";
import { address, go, reloadPage } from "../shell/addresses.js";
import { chosenProperty, noProperty, propertyPicker } from "../shell/properties.js";
import { ask } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { badge, pageHead, segments, whileDown } from "../ui/panels.js";
import { dotted, label } from "../words/labels.js";
import { dayName } from "../words/time.js";
import { cautions, finalBadge } from "./finality.js";
import { daysOn, KINDS, kindOf, periodName, periodOf, reportPath } from "./periods.js";
import { propertySections, tableSections } from "./sections.js";
import { countsToEnter } from "./shifts.js";

const FORMATS = { pdf: "PDF", xlsx: "Excel", csv: "CSV" };
const LOCKS = /** @type {const} */ ({
  month: "/properties/{property}/reports/monthly/{month}/lock",
  quarter: "/properties/{property}/reports/quarterly/{quarter}/lock",
});
const TONES = { provisional: "warn", open: "warn", closed: "good", locked: "good" };

const todayAt = (/** @type {Api["Property"]} */ property) =>
  session().tables.find((table) => table.property === property.id)?.gaming_day ?? now().slice(0, 10);

function downloads(/** @type {View} */ { property, report }) {
  const fetchAs = (format) =>
    whileDown(() => download(reportPath(property.id, report.period), { format, revision: report.revision }));
  return Object.entries(FORMATS).map(([format, name]) =>
    button(`↓ ${name}`, fetchAs(format), { "aria-label": `Download ${name}` }),
  );
}

function lockButton(/** @type {View} */ { property, report }) {
  if (report.status !== "open" || report.last_day >= todayAt(property) || !hasRole("finance")) return null;
  const name = periodName(report.period);
  const question = {
    title: `Lock ${name}?`,
    about:
      "Its figures, and those of every earlier day, will never change. " +
      "Later entries for these days are booked on the day that they arrive. A lock cannot be undone.",
    action: `Lock ${name}`,
    danger: true,
    submit: () => post(path(LOCKS[kindOf(report.period)], property.id, report.period)).then(reloadPage),
  };
  return button("Lock…", () => ask(question), { class: "primary" });
}

function periodBar(/** @type {View} */ { property, report, currency, link, open }) {
  const [kind, today] = [kindOf(report.period), todayAt(property)];
  const anchor = report.first_day <= today && today <= report.last_day ? today : report.last_day;
  const holding = (day, of = kind) => ({ period: periodOf(of, day, property) });
  const step = (text, name, day) => button(text, () => open(holding(day)), { "aria-label": `${name} ${kind}` });
  // A date field reports a change for each digit of a year that is being typed.
  const onchange = ({ target }) => target.value && target.validity.valid && open(holding(target.value));
  const linkIn = (code) => link({ currency: code, table: null });
  const currencies = report.totals.map(({ currency: code }) => [code, linkIn(code), code === currency]);
  const kinds = KINDS.map((each) => [label(each), link(holding(anchor, each)), each === kind]);
  return h(
    "div.controls",
    segments("Period", kinds),
    step("‹", "Previous", daysOn(report.first_day, -1)),
    h("input", { type: "date", value: anchor, min: property.opens_on, "aria-label": "Go to a day", onchange }),
    step("›", "Next", daysOn(report.last_day, 1)),
    currencies.length > 1 && segments("Currency", currencies),
  );
}

function heading(/** @type {View} */ view) {
  const { property, report } = view;
  const status = report.locked ? "locked" : report.status;
  const about = dotted(
    report.property_name,
    report.first_day !== report.last_day && `${dayName(report.first_day)} to ${dayName(report.last_day)}`,
    report.revision && `Revision ${report.revision}`,
    report.seal && `Seal ${report.seal.number}`,
    status === "provisional" && "Live figures until the day is closed",
  );
  const title = [periodName(report.period), badge(label(status), TONES[status]), finalBadge(report)];
  return pageHead(title, about, propertyPicker("finance", property), downloads(view), lockButton(view));
}

export async function financePage(parameters) {
  const property = chosenProperty(parameters.property);
  if (!property) return noProperty();
  const { table, revision, period = periodOf("quarter", todayAt(property), property) } = parameters;
  const [report, counts] = await Promise.all([
    get(reportPath(property.id, period), { revision }),
    countsToEnter(property),
  ]);
  const { currency } = report.totals.find((row) => row.currency === parameters.currency) ?? report.totals[0] ?? {};
  // A revision belongs to its day, so it is dropped on the way to another period.
  const changed = (changes) => ({ ...parameters, period, ...(changes.period && { revision: null }), ...changes });
  /** @type {View} */
  const view = {
    property,
    report,
    currency,
    table,
    rows: (section) => /** @type {any} */ (report[section])?.filter((row) => row.currency === currency) ?? [],
    link: (changes) => address("finance", changed(changes)),
    open: (changes) => go("finance", changed(changes)),
  };
  const sections = table ? tableSections(view) : propertySections(view);
  return [heading(view), periodBar(view), cautions(report), counts, sections];
}
