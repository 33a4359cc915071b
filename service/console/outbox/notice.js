// The bar along the bottom of every page, which says when the network is away and what is still to be sent.

import { connection } from "../api/client.js";
import { save } from "../api/files.js";
import { session, zoneOf } from "../api/session.js";
import { button, h, redrawer } from "../ui/dom.js";
import { counted } from "../words/labels.js";
import { clockTime } from "../words/time.js";
import { askForApproval, askForCorrection, askToDiscard, resend } from "./correction.js";
import { asEvent, maySend, setbacks } from "./sender.js";
import { outboxEvents, waiting } from "./store.js";
import { inDealersWords, nounOf } from "./wording.js";

const entriesCounted = (number) => counted(number, "entry", "entries");

/** Each file is the body of its table's batch, with the keys, so sending it from elsewhere doubles nothing. */
async function saveCopies() {
  for (const [table, entries] of Map.groupBy(await waiting(), (entry) => entry.table)) {
    const text = JSON.stringify({ events: entries.map(asEvent) }, null, 2);
    save(new Blob([text], { type: "application/json" }), `${table}-unsent.json`);
  }
}

/** The likeliest way out of a refusal. */
function remedyFor(entry) {
  const [text, remedy] = {
    role_required: ["Approve", () => askForApproval(entry)],
    commission_outstanding: ["Carry the tabs", () => resend(entry, { body: { ...entry.body, carry: true } })],
  }[entry.refusal.code] ?? ["Correct", () => askForCorrection(entry)];
  return button(text, remedy, { class: "primary" });
}

function refusedNotice({ entry, behind }) {
  const { table, body, refusal } = entry;
  return h(
    "div.notice.refused",
    h(
      "p",
      h("strong", `${table}: the ${nounOf(entry)} of ${clockTime(body.at, zoneOf(table))} was refused.`),
      " ",
      inDealersWords(refusal).detail,
      behind > 0 && ` Waiting behind it: ${entriesCounted(behind)}.`,
    ),
    remedyFor(entry),
    button("Try again", () => resend(entry)),
    button("Discard", () => askToDiscard(entry)),
  );
}

function heldNotice(up, kept, cause) {
  const keeping = kept ? `${entriesCounted(kept)} kept on this device.` : "Figures may be out of date.";
  return h(
    "div.notice",
    h("p", h("strong", up ? "Not sent yet." : "Offline."), ` ${keeping} `, cause, kept > 0 && !up && " Retrying…"),
    kept > 0 && session() && button("Save a copy", saveCopies),
  );
}

function causeOfDelay(entries) {
  const barred = entries.find((entry) => !maySend(entry.table));
  if (barred) return `Someone who may record at ${barred.table} must sign in.`;
  return entries.map((entry) => setbacks.get(entry.table)).find(Boolean);
}

export function showOutbox(place) {
  const draw = redrawer(place, (up, kept, cause, refused) => [
    refused.map(refusedNotice),
    (!up || cause) && heldNotice(up, kept, cause),
  ]);
  async function update() {
    const entries = await waiting();
    const refused = entries
      .filter((entry) => entry.refusal && maySend(entry.table))
      .map((entry) => ({ entry, behind: entries.filter(({ table }) => table === entry.table).length - 1 }));
    draw(connection.up, entries.length, causeOfDelay(entries), refused);
  }
  outboxEvents.addEventListener("change", update);
  connection.addEventListener("change", update);
  addEventListener("navigated", update);
}
