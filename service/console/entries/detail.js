// One entry in full, with the entries that it is tied to and what can be done to it.

import { readEntry } from "../api/books.js";
import { bookNamed, zoneOf } from "../api/session.js";
import { reloadPage } from "../shell/addresses.js";
import { learnOfBook } from "../shell/sign-in.js";
import { openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { awaited } from "../ui/panels.js";
import { holderName } from "../words/labels.js";
import { dayAndTime } from "../words/time.js";
import { sentMarker } from "./amounts.js";
import { particulars } from "./particulars.js";
import { reassignButton } from "./reassigning.js";
import { marks, title } from "./summary.js";
import { voidButtons } from "./voiding.js";

const movedTo = (/** @type {Entry} */ { present_shift }) =>
  present_shift ? `into shift ${present_shift}` : "out of its shift";

const whoAndWhen = (/** @type {Entry} */ entry) =>
  `${entry.actor}, ${dayAndTime(entry.recorded_at, zoneOf(entry.table))}`;

function relatives(/** @type {Entry} */ entry, /** @type {Entry} */ voiding, open) {
  const link = (seq) => button(`entry ${seq}`, () => open(seq), { class: "plain link" });
  const [replacement, sent] = [voiding ?? entry, sentMarker(entry)];
  const wagerOf = (wagers, index) => `${holderName(wagers[index])}'s wager`;
  return [
    voiding && h("p.callout.bad", "Voided by ", link(voiding.seq), ` (${whoAndWhen(voiding)}): ${voiding.reason}`),
    entry.voids && h("p.callout", "This reverses ", link(entry.voids), "."),
    replacement.replaced && h("p.callout", "The correction is ", link(replacement.seq + 1), "."),
    entry.amends &&
      h("p.callout", `This reassigns ${wagerOf(entry.original.wagers, entry.wager)} in `, link(entry.amends), "."),
    entry.reassigned?.map(({ wager, by }) =>
      h("p.callout", `${wagerOf(entry.wagers, wager)} was reassigned by `, link(by), "."),
    ),
    entry.round_seq && h("p.callout", "Its bets were locked by ", link(entry.round_seq), "."),
    entry.abandoned?.map(({ round, seq }) => h("p.callout.warn", `Round ${round}, `, link(seq), ", was still open.")),
    entry.moved_by && h("p.callout", `This was moved ${movedTo(entry)} by `, link(entry.moved_by), "."),
    sent && h("p.callout", `This came from ${sent.table}, `, entryLink(`entry ${sent.seq}`, sent), "."),
    entry.replaces && h("p.callout", "This stands in place of ", link(entry.replaces), "."),
  ];
}

/**
 * Shows any entry of a table or a cage. `changed` is called after it has been voided or corrected from here.
 * @type {(table: string, seq: number, changed?: () => unknown) => void}
 */
export function openEntry(table, seq, changed = reloadPage) {
  const read = (number) => readEntry(table, number);
  function open(number) {
    dialog.close();
    openEntry(table, number, changed);
  }
  function done() {
    dialog.close();
    changed();
  }
  async function load() {
    const [entry] = await Promise.all([read(seq), learnOfBook(table)]);
    const voiding = entry.voided_by && (await read(entry.voided_by));
    const reassignments = await Promise.all((entry.reassigned ?? []).map(({ by }) => read(by)));
    const actions = [reassignButton(entry, reassignments, done), voidButtons(entry, done)];
    return h(
      "div.entry",
      h("div.entry-head", h("h3", title(entry)), h("span.marks", marks(entry)), h("div.controls", actions)),
      relatives(entry, voiding, open),
      particulars(entry),
    );
  }
  const dialog = openDialog(`${table}, entry ${seq}`, awaited(load), { wide: true });
}

export const entryLink = (text, { table, seq }) => button(text, () => openEntry(table, seq), { class: "plain link" });

/** A list may have entries of a table that was set up after signing in, whose zone and currency are not known yet. */
export async function learnOfBooks(/** @type {{table: string}[]} */ entries) {
  const unknown = entries.find(({ table }) => !bookNamed(table));
  if (unknown) await learnOfBook(unknown.table);
}
