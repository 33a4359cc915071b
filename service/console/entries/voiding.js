// Voiding an entry, alone or with the right one in its place.

import { voidEntry } from "../api/books.js";
import { bookNamed, hasRole, session } from "../api/session.js";
import { kindNamed } from "../api/terms.js";
import { ask } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { textField } from "../ui/forms.js";
import { toast } from "../ui/panels.js";
import { sidesOf } from "./cards.js";
import { heldWagers } from "./reassigning.js";
import { requestFields } from "./request-fields.js";
import { inThePitsWords } from "./shift-refusals.js";
import { isHand, title } from "./summary.js";

const TAKEN_BACK = {
  opener: "The shift is taken back, and its play is then in no shift.",
  closer: "The shift is open again, and takes in the play since.",
};

/** The hand as it was sent. The outcome is left to follow from the cards, or from their totals. */
function toldAgain(/** @type {Entry} */ hand) {
  const sides = sidesOf(hand);
  const told = ({ cards, total, count }) => (cards.length ? cards : { total, count });
  return {
    ...Object.fromEntries(sides.map((side) => [side, told(hand[side])])),
    outcome: sides.length ? null : hand.outcome,
    dealer: hand.dealer,
    wagers: heldWagers(hand).map((wager) => (wager.banco ? { ...wager, amount: null } : wager)),
  };
}

const replacementFields = (/** @type {Entry} */ entry) =>
  requestFields(entry.kind, isHand(entry) ? toldAgain(entry) : entry, bookNamed(entry.table), "/replacement");

function askToVoid(/** @type {Entry} */ entry, replacing, done) {
  const reason = replacing ? "Why it is corrected" : "Why it is voided";
  ask({
    title: `${replacing ? "Correct" : "Void"} ${entry.table}, ${title(entry).toLowerCase()}`,
    about: replacing
      ? "The entry is reversed, and this one is booked in its place. Both stay in the journal."
      : `${TAKEN_BACK[entry.kind] ?? "The entry stays in the journal, and a second one reverses it."} This cannot be undone.`,
    fields: [textField("/reason", reason, "", { required: true, wide: true }), replacing && replacementFields(entry)],
    wide: replacing && Boolean(entry.wagers),
    action: replacing ? "Book the correction" : "Void the entry",
    danger: !replacing,
    async submit(body, key) {
      // An emptied form must be refused as a replacement, and not pass for a plain void.
      // And with no list of wagers, those that were all removed would come back from the round.
      const replacement = { ...(entry.round_seq && { wagers: [] }), ...body.replacement };
      const request = replacing ? { ...body, replacement } : body;
      await voidEntry(entry.table, entry.seq, request, key).catch(inThePitsWords(entry.table));
      toast(`Entry ${entry.seq} is ${replacing ? "corrected" : "voided"}.`);
      done();
    },
  });
}

/** The buttons that this person may use on this entry. Without `alone`, it can only be replaced. */
export function voidButtons(/** @type {Entry} */ entry, done, { alone = true } = {}) {
  const kind = kindNamed(entry.kind);
  if (entry.voided_by || !kind || !hasRole(...kind.voided_by)) return [];
  if (entry.actor === session().me.name)
    return [h("span.about.wraps", "You recorded this, so someone else must correct it.")];
  return [
    button("Correct", () => askToVoid(entry, true, done)),
    alone && !kind.only_replaced && button("Void", () => askToVoid(entry, false, done), { class: "danger" }),
  ];
}
