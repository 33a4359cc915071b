// Voiding an entry, alone or with the right one in its place.

import { path, post } from "../api/client.js";
import { hasRole, tableNamed } from "../api/session.js";
import { ask } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { textField } from "../ui/forms.js";
import { toast } from "../ui/panels.js";
import { sidesOf } from "./cards.js";
import { requestFields } from "./request-fields.js";
import { isHand, title } from "./summary.js";

const ROUTES = { misdeal: "misdeals", commission: "commission", movement: "movements" };
const COUNTS = ["opener", "closer", "count"];

/** The hand as it was sent. The outcome is left to follow from the cards, or from their totals. */
function toldAgain(hand) {
  const sides = sidesOf(hand);
  const told = ({ cards, total, count }) => (cards.length ? cards : { total, count });
  return {
    ...Object.fromEntries(sides.map((side) => [side, told(hand[side])])),
    outcome: sides.length ? null : hand.outcome,
    dealer: hand.dealer,
    wagers: hand.wagers.map((wager) => (wager.banco ? { ...wager, amount: null } : wager)),
  };
}

function replacementFields(entry) {
  const [type, body] = isHand(entry) ? ["hands", toldAgain(entry)] : [ROUTES[entry.kind] ?? entry.kind, entry];
  return requestFields(type, body, tableNamed(entry.table), "/replacement");
}

function askToVoid(entry, replacing, done) {
  const reason = replacing ? "Why it is corrected" : "Why it is voided";
  ask({
    title: `${replacing ? "Correct" : "Void"} ${entry.table}, ${title(entry).toLowerCase()}`,
    about: replacing
      ? "The entry is reversed, and this one is booked in its place. Both stay in the journal."
      : "The entry stays in the journal, and a second one reverses it. This cannot be undone.",
    fields: [textField("/reason", reason, "", { required: true, wide: true }), replacing && replacementFields(entry)],
    wide: replacing && Boolean(entry.wagers),
    action: replacing ? "Book the correction" : "Void the entry",
    danger: !replacing,
    async submit(body, key) {
      // An emptied form must be refused as a replacement, and not pass for a plain void.
      const request = replacing ? { replacement: {}, ...body } : body;
      await post(path`/tables/${entry.table}/entries/${entry.seq}/void`, request, { key });
      toast(`Entry ${entry.seq} is ${replacing ? "corrected" : "voided"}.`);
      done();
    },
  });
}

/** The buttons that this key may use on this entry. */
export function voidButtons(entry, done) {
  if (entry.voided_by || !hasRole(entry.kind === "count" ? "finance" : "supervisor")) return [];
  const play = isHand(entry) || entry.kind in ROUTES;
  return [
    (play || COUNTS.includes(entry.kind)) && button("Correct", () => askToVoid(entry, true, done)),
    (play || entry.kind === "bank") && button("Void", () => askToVoid(entry, false, done), { class: "danger" }),
  ].filter(Boolean);
}
