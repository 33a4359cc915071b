// One alert, with its entries and its acknowledgement.

import { path, post } from "../api/client.js";
import { hasRole, propertyNamed } from "../api/session.js";
import { entryLink } from "../entries/detail.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { textField } from "../ui/forms.js";
import { badge, toast } from "../ui/panels.js";
import { counted, dotted, label } from "../words/labels.js";
import { dayAndTime } from "../words/time.js";

const LINKS_SHOWN = 3;

function askToAcknowledge(/** @type {Api["Alert"]} */ alert, done) {
  // The first acknowledgement stands, so it is safe to send again.
  async function acknowledge(body) {
    const acknowledged = await post(path("/alerts/{alert}/acknowledge", alert.id), body);
    toast(`Alert ${alert.id} is acknowledged by ${acknowledged.acknowledged_by}.`);
    done(acknowledged);
  }
  ask({
    title: `Acknowledge alert ${alert.id}`,
    about: alert.fact,
    fields: textField("/note", "What was found or done", "", { wide: true }),
    action: "Acknowledge",
    submit: acknowledge,
    again: acknowledge,
  });
}

function entryLinks(/** @type {Api["Alert"]} */ { id, entries }) {
  const link = ({ table, seq }) => entryLink(`${table} entry ${seq}`, { table, seq });
  const listAll = () => openDialog(`Entries behind alert ${id}`, h("div.links", entries.map(link)), { wide: true });
  const all = button(counted(entries.length, "entry", "entries"), listAll, { class: "plain link" });
  return h("div.links", entries.length > LINKS_SHOWN ? [link(entries.at(-1)), all] : entries.map(link));
}

/** `acknowledged` is given the alert as it then stands. */
export function alertItem(/** @type {Api["Alert"]} */ alert, acknowledged) {
  const when = (moment) => dayAndTime(moment, propertyNamed(alert.property).timezone);
  const open = !alert.acknowledged_at;
  const acknowledge = () => askToAcknowledge(alert, acknowledged);
  return h(
    "li.callout",
    { class: open && !alert.cleared_at && "warn", "aria-label": `Alert ${alert.id}`, tabindex: -1 },
    h(
      "div",
      h(
        "p.marks",
        h("strong", label(alert.kind)),
        h("span.about", dotted(alert.tables.join(", "), when(alert.raised_at))),
        alert.cleared_at && badge("No longer holds", "good"),
      ),
      h("p", alert.fact),
      entryLinks(alert),
      !open &&
        h("p.about", dotted(`Acknowledged by ${alert.acknowledged_by}`, when(alert.acknowledged_at), alert.note)),
    ),
    open && hasRole("supervisor") && button("Acknowledge", acknowledge, { "data-key": `alert ${alert.id}` }),
  );
}
