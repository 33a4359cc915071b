// The alerts that nobody has acknowledged yet.

import { path, post } from "../api/client.js";
import { hasRole, propertyNamed } from "../api/session.js";
import { openEntry } from "../entries/detail.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { textField } from "../ui/forms.js";
import { badge, panel, toast } from "../ui/panels.js";
import { counted, dotted, label } from "../words/labels.js";
import { dayAndTime } from "../words/time.js";

const LINKS_SHOWN = 3;

function askToAcknowledge(/** @type {Api["Alert"]} */ alert, done) {
  ask({
    title: `Acknowledge alert ${alert.id}`,
    about: alert.fact,
    fields: textField("/note", "What was found or done", "", { wide: true }),
    action: "Acknowledge",
    async submit(body) {
      const { acknowledged_by: name } = await post(path("/alerts/{alert}/acknowledge", alert.id), body);
      toast(`Alert ${alert.id} is acknowledged by ${name}.`);
      done();
    },
  });
}

function entryLinks(/** @type {Api["Alert"]} */ { id, entries }, changed) {
  const link = (entry) =>
    button(`${entry.table} entry ${entry.seq}`, () => openEntry(entry.table, entry.seq, changed), {
      class: "plain link",
    });
  const listAll = () => openDialog(`Entries behind alert ${id}`, h("div.links", entries.map(link)), { wide: true });
  const all = button(counted(entries.length, "entry", "entries"), listAll, { class: "plain link" });
  return h("div.links", entries.length > LINKS_SHOWN ? [link(entries.at(-1)), all] : entries.map(link));
}

function alertItem(/** @type {Api["Alert"]} */ alert, changed) {
  const raised = dayAndTime(alert.raised_at, propertyNamed(alert.property)?.timezone);
  return h(
    "li.callout",
    { class: !alert.cleared_at && "warn", "aria-label": `Alert ${alert.id}` },
    h(
      "div",
      h(
        "p.marks",
        h("strong", label(alert.kind)),
        h("span.about", dotted(alert.tables.join(", "), raised)),
        alert.cleared_at && badge("No longer holds", "good"),
      ),
      h("p", alert.fact),
      entryLinks(alert, changed),
    ),
    hasRole("supervisor") && button("Acknowledge", () => askToAcknowledge(alert, changed)),
  );
}

/** Nothing at all while there are none, so that the panel's coming is itself the signal. */
export function alertsPanel(/** @type {Answer<"/alerts">} */ { items, next }, changed) {
  if (!items.length) return null;
  const listed = items.map((alert) => alertItem(alert, changed));
  const more = next && h("span.about", "Earlier ones follow as these are acknowledged.");
  return panel("Alerts", h("ul.alerts", listed), more);
}
