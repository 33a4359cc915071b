// Giving one of a hand's wagers to the right patron.

import { path, post } from "../api/client.js";
import { hasRole, session } from "../api/session.js";
import { ask } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { choiceField, textField } from "../ui/forms.js";
import { toast } from "../ui/panels.js";
import { dotted, holderName, label } from "../words/labels.js";
import { grouped } from "../words/money.js";
import { isHand, title } from "./summary.js";

/** An entry's wagers, each in the name of who holds it by now. */
export const heldWagers = (/** @type {Entry} */ { wagers, reassigned = [] }) =>
  wagers.map((wager, index) => {
    const { patron, seat } = reassigned.find((given) => given.wager === index) ?? wager;
    return { ...wager, patron, seat };
  });

function askToReassign(/** @type {Entry} */ hand, indexes, done) {
  const named = (wager) => dotted(holderName(wager), wager.bet && label(wager.bet), grouped(wager.amount));
  const wagers = indexes.map((index) => [index, named(heldWagers(hand)[index])]);
  ask({
    title: `Reassign a wager of ${hand.table}, ${title(hand).toLowerCase()}`,
    about: "The hand stands. The wager, and any commission on a tab, go to the patron named here.",
    fields: [
      choiceField("/wager", "Wager", indexes[0], wagers),
      textField("/patron", "The right patron", "", { required: true }),
      textField("/reason", "Why it is reassigned", "", { required: true, wide: true }),
    ],
    action: "Reassign the wager",
    async submit(body, key) {
      const route = path("/tables/{table}/entries/{seq}/reassign", hand.table, hand.seq);
      await post(route, body, { key });
      toast(`The wager is now ${body.patron}'s.`);
      done();
    },
  });
}

/** It takes a second person: not whoever last said whose the wager is, in the hand or in one of its `reassignments`. */
export function reassignButton(/** @type {Entry} */ entry, /** @type {Entry[]} */ reassignments, done) {
  if (!isHand(entry) || entry.voided_by || !hasRole("supervisor")) return null;
  const namedBy = (index) => (reassignments.find(({ wager }) => wager === index) ?? entry).actor;
  const indexes = [...entry.wagers.keys()].filter((index) => namedBy(index) !== session().me.name);
  return indexes.length > 0 && button("Reassign", () => askToReassign(entry, indexes, done));
}
