// Downloading a period's evidence.

import { path } from "../api/client.js";
import { download } from "../api/files.js";
import { hasRole, session } from "../api/session.js";
import { fill, h } from "../ui/dom.js";
import { checkField, dayField, onSubmit } from "../ui/forms.js";
import { panel } from "../ui/panels.js";
import { dayName } from "../words/time.js";

/** The server answers only once the whole file is written and signed. */
const PATIENCE_MS = 3_600_000;

/** Evidence, samples and verification are of whole properties. */
export const mayTakeAway = () => hasRole("finance", "auditor") && !session().me.tables;

export const periodFields = ({ from, to }) => [
  dayField("/from", "From booked day", from, { required: true }),
  dayField("/to", "To booked day", to, { required: true }),
];

function draw(/** @type {Api["Property"]} */ property, filters) {
  const status = h("p.prose", { role: "status" });
  const form = h(
    "form.filters",
    periodFields(filters),
    checkField("/whole", "Start every journal at its first entry, so that no opening state need be trusted"),
    h("div.wide", h("button.primary", "Download the evidence")),
  );
  onSubmit(form, async (period) => {
    fill(status, "Writing and signing the file. A long period can take minutes.");
    const route = path("/properties/{property}/evidence", property.id);
    await download(route, period, PATIENCE_MS).finally(() => fill(status));
    fill(status, `The evidence for ${dayName(period.from)} to ${dayName(period.to)} is downloaded.`);
  });
  const about = h(
    "p.prose.about",
    "One signed file of a period's entries, reports and seals. It can be checked on any machine, with no database: ",
    h("code", "pitbook verify FILE --public-key KEY"),
    ". Get the public key by another route than the file.",
  );
  return panel("Evidence", [about, form, status]);
}

/** @type {Tab} */
export const evidenceTab = { view: "evidence", title: "Evidence", filters: ["from", "to"], offered: mayTakeAway, draw };
