// One entry in full: its cards, wagers, postings, hash and void.

import { readEntry } from "../api/books.js";
import { zoneOf } from "../api/session.js";
import { fieldsOf } from "../api/terms.js";
import { reloadPage } from "../shell/addresses.js";
import { learnOfBook } from "../shell/sign-in.js";
import { openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { awaited, facts } from "../ui/panels.js";
import { dotted, holderName, label } from "../words/labels.js";
import { accounting, isNegative, magnitude } from "../words/money.js";
import { dayName, exactTime } from "../words/time.js";
import { card, sideOfHand, sidesOf } from "./cards.js";
import { heldWagers, reassignButton } from "./reassigning.js";
import { isHand, marks, sentMarker, title, whose } from "./summary.js";
import { voidButtons } from "./voiding.js";

const TRIP_AMOUNTS = ["turnover", "volume", "commission", "withheld", "rebate", "paid", "difference"];
const AMOUNTS = ["amount", "balance", "cagnotte", "bank_change", "exposure", ...TRIP_AMOUNTS];
const SHOWN_APART = [
  "type",
  "action",
  "number",
  "outcome",
  "patron",
  "seat",
  "reason",
  "gaming_day",
  "shoe",
  "dealer",
  "wager",
];
const WRITERS = { money: accounting, boolean: () => "Yes" };
const WAGER_AMOUNTS = {
  amount: "Stake",
  action: "Action",
  commission: "Commission",
  paid: "Paid",
  net: "Patron's net",
};

/** @type {Column<Api["Posting"]>[]} */
const POSTINGS = [
  textColumn("Account", (line) => dotted(label(line.account), holderName(line), line.trip, line.booked_day)),
  figureColumn("Debit", ({ amount }) => !isNegative(amount) && money(amount)),
  figureColumn("Credit", ({ amount }) => isNegative(amount) && money(magnitude(amount))),
];

/** @type {Column<Api["WagerChange"]>[]} */
const WAGER_CHANGES = [
  textColumn("Whose", holderName),
  textColumn("Bet", (change) => dotted(label(change.bet), isOtherStake(change) && label(change.stake_type))),
  figureColumn("Before the cards", (change) => money(change.before)),
  figureColumn("Settled", (change) => money(change.after)),
];

const isOtherStake = ({ stake_type: type = "cash" }) => type !== "cash";

function wagerGrid(/** @type {Entry["wagers"]} */ wagers) {
  const amounts = Object.entries(WAGER_AMOUNTS).filter(([name]) => wagers.some((wager) => wager[name]));
  /** @type {Column<Entry["wagers"][0]>[]} */
  const columns = [
    textColumn("Seat", (wager) => wager.seat),
    textColumn("Patron", (wager) => wager.patron),
    textColumn("Bet", (wager) => dotted(wager.bet && label(wager.bet), wager.banco && "Banco")),
    ...(wagers.some(isOtherStake) ? [textColumn("Chips", (wager) => label(wager.stake_type ?? "cash"))] : []),
    ...(wagers.some((wager) => wager.result) ? [textColumn("Result", (wager) => label(wager.result))] : []),
    ...amounts.map(([name, heading]) => figureColumn(heading, (wager) => money(wager[name]))),
  ];
  return grid(columns, wagers);
}

function cardsOf(/** @type {Entry} */ entry) {
  if (!isHand(entry)) return entry.cards?.length > 0 && h("div.hand", h("div.cards", entry.cards.map(card)));
  const won = (name) => entry.outcome === name || entry[`${name}_outcome`] === "player";
  const sides = sidesOf(entry).map((name) => sideOfHand(name, entry[name], { won: won(name) }));
  return sides.length > 0 && h("div.hand", sides);
}

/** What its request told, and no other part of the page shows. This is all that a new kind of entry needs. */
const otherFacts = (entry) =>
  fieldsOf(entry.kind)
    .filter(({ name }) => !SHOWN_APART.includes(name) && !AMOUNTS.includes(name))
    .filter(({ name }) => entry[name] && typeof entry[name] !== "object")
    .map(({ name, sort, codes }) => [label(name), (codes ? label : (WRITERS[sort] ?? String))(entry[name])]);

const factsOf = (/** @type {Entry} */ entry) =>
  facts([
    ["Outcome", entry.outcome && dotted(label(entry.outcome), entry.natural && "natural")],
    ["House win", !entry.bank_before && entry.win && accounting(entry.win)],
    ...AMOUNTS.map((name) => [label(name), entry[name] && accounting(entry[name])]),
    ["Bank after", entry.bank && dotted(holderName(entry.bank), accounting(entry.bank.amount))],
    ["For", whose(entry)],
    ...otherFacts(entry),
    ["Reason", entry.reason],
    ["Slip", entry.slip],
    ["Happened", exactTime(entry.at, zoneOf(entry.table))],
    ["Recorded", exactTime(entry.recorded_at, zoneOf(entry.table))],
    ["Gaming day", dayName(entry.gaming_day)],
    ["Booked on", entry.booked_day !== entry.gaming_day && dayName(entry.booked_day)],
    ["Shoe", entry.shoe],
    ["Shift", entry.moved_by ? entry.present_shift : entry.shift],
    ["Dealer", entry.dealer],
    ["Recorded by", entry.actor],
    ["Rules version", entry.rules_version || null],
  ]);

const movedTo = (/** @type {Entry} */ { present_shift }) =>
  present_shift ? `into shift ${present_shift}` : "out of its shift";

function relatives(/** @type {Entry} */ entry, /** @type {Entry} */ voiding, open) {
  const link = (seq) => button(`entry ${seq}`, () => open(seq), { class: "plain link" });
  const [replacement, sent] = [voiding ?? entry, sentMarker(entry)];
  const wagerOf = (wagers, index) => `${holderName(wagers[index])}'s wager`;
  return [
    voiding && h("p.callout.bad", "Voided by ", link(voiding.seq), ` (${voiding.actor}): ${voiding.reason}`),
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

function particulars(/** @type {Entry} */ entry) {
  const hashLine = (name, value) => value && h("div", h("dt", name), h("dd", h("code", value)));
  return [
    cardsOf(entry),
    factsOf(entry),
    entry.wagers?.length > 0 && [h("h3", "Wagers"), wagerGrid(heldWagers(entry))],
    isHand(entry) && entry.changes && [h("h3", "Changed since the round"), grid(WAGER_CHANGES, entry.changes)],
    entry.postings.length > 0 && [h("h3", "Postings"), grid(POSTINGS, entry.postings)],
    h("h3", "Chain"),
    h("dl.hashes", hashLine("Hash", entry.hash), hashLine("Previous", entry.previous), hashLine("Key", entry.key)),
    h("details", h("summary", "As the API has it"), h("pre", JSON.stringify(entry, null, 2))),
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
    const actions = [reassignButton(entry, done), voidButtons(entry, done)];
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
