// A period's report as of one moment, with its downloads.

import { address, go } from "../shell/addresses.js";
import { fill, h } from "../ui/dom.js";
import { downloadButtons } from "../ui/downloads.js";
import { badge, pageHead, segments } from "../ui/panels.js";
import { poll } from "../ui/polling.js";
import { dotted, label } from "../words/labels.js";
import { clockTime, dayName, todayAt } from "../words/time.js";
import { getWithMoment } from "./behind.js";
import { cautions, finalBadge } from "./finality.js";
import { groupSections } from "./group.js";
import { periodControls } from "./period-bar.js";
import { KINDS, kindOf, LOCKED_KINDS, periodName, periodOf, reportPath } from "./periods.js";
import { propertySections, tableSections } from "./sections.js";
import { waitingShifts } from "./shifts.js";

const REVISION_AWAITED_MS = 3000;
const TONES = { provisional: "warn", open: "warn", closed: "good", locked: "good" };

function heading(/** @type {View} */ view) {
  const { owner, report, readAt, link } = view;
  const status = report.locked ? "locked" : report.status;
  const about = dotted(
    report.property_name ?? report.group_name,
    report.first_day !== report.last_day && `${dayName(report.first_day)} to ${dayName(report.last_day)}`,
    report.revision && `Revision ${report.revision}`,
    report.seal && `Seal ${report.seal.number}`,
    view.currency && `Amounts in ${view.currency}`,
    status !== "locked" && `Read at ${clockTime(readAt, owner.property.timezone)}`,
  );
  const title = [periodName(report.period), badge(label(status), TONES[status]), finalBadge(report)];
  const closing = report.status === "open" && h("a", { href: link({ view: "closing" }) }, "Close this period");
  const downloads = downloadButtons(reportPath(owner, report.period), { revision: report.revision });
  return pageHead(title, about, closing, downloads);
}

function currencies(/** @type {View} */ { report, currency, link }) {
  const links = report.totals.map(({ currency: code }) => [
    code,
    link({ currency: code, table: null }),
    code === currency,
  ]);
  return links.length > 1 && segments("Currency", links);
}

/** @returns {View} */
function viewOf(/** @type {Owner} */ owner, parameters, { answer: report, readAt }) {
  const { currency } = report.totals.find((row) => row.currency === parameters.currency) ?? report.totals[0] ?? {};
  const changed = (changes) => ({ ...parameters, ...(changes.period && { revision: null }), ...changes });
  const table = owner.group ? undefined : parameters.table;
  const shown = report.tables?.find((row) => row.table === table)?.currency ?? currency;
  return {
    owner,
    property: owner.property,
    report,
    readAt,
    currency: shown,
    table,
    rows: (section) => report[section]?.filter((row) => row.currency === shown) ?? [],
    link: (changes) => address("finance", changed(changes)),
    open: (changes) => go("finance", changed(changes)),
  };
}

function drawn(/** @type {View} */ view, parameters, waiting) {
  const { owner, report, table } = view;
  const sections = owner.group ? groupSections : table ? tableSections : propertySections;
  const controls = periodControls(owner, parameters, report, owner.group ? LOCKED_KINDS : KINDS);
  return [heading(view), h("div.controls", controls, currencies(view)), cautions(report), waiting, sections(view)];
}

function queryOf(/** @type {Owner} */ owner, { period, table, revision }) {
  if (owner.group) return {};
  const kind = kindOf(period);
  return {
    revision,
    shift_play_of: table,
    shift_play: (kind === "day" && !table) || null,
    compared: kind === "month" || null,
  };
}

export async function reportView(/** @type {Owner} */ owner, asked, signal) {
  const parameters = { period: periodOf("quarter", todayAt(owner.property), owner.property), ...asked };
  const read = () => getWithMoment(reportPath(owner, parameters.period), queryOf(owner, parameters));
  let [reading, waiting] = await Promise.all([read(), !owner.group && waitingShifts(owner.property)]);
  const content = h("div.part");
  const draw = () => fill(content, drawn(viewOf(owner, parameters, reading), parameters, waiting));
  // The figures hold still to be read, unless it is known that the workers are about to replace them.
  async function awaitRevision() {
    if (!reading.answer.stale) return;
    const next = await read();
    if (next.answer.stale) return;
    reading = next;
    draw();
  }
  draw();
  if (!parameters.revision) poll(awaitRevision, REVISION_AWAITED_MS, signal);
  return content;
}
