// What an entry holds: its cards, facts, wagers, postings and hash.

import { zoneOf } from "../api/session.js";
import { fieldsOf } from "../api/terms.js";
import { h } from "../ui/dom.js";
import { figureColumn, grid, money, moneyText, textColumn } from "../ui/figures.js";
import { awaited, facts } from "../ui/panels.js";
import { dotted, holderName, label } from "../words/labels.js";
import { difference, isNegative, magnitude } from "../words/money.js";
import { dayName, exactTime } from "../words/time.js";
import { currencyOf, houseWin, originalOf, ownSum } from "./amounts.js";
import { card, sideOfHand, sidesOf } from "./cards.js";
import { heldWagers } from "./reassigning.js";
import { ruleDifferences } from "./rule-changes.js";
import { isHand, title, whose } from "./summary.js";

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
const WAGER_AMOUNTS = {
  amount: "Stake",
  action: "Action",
  commission: "Commission",
  due: "Due",
  paid: "Paid",
  overpaid: "Overpaid",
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

const withMispay = (/** @type {Entry["wagers"][0]} */ wager) =>
  wager.paid && wager.payout ? { ...wager, due: wager.payout, overpaid: difference(wager.paid, wager.payout) } : wager;

function wagerGrid(/** @type {Entry} */ entry) {
  const wagers = heldWagers(entry).map(withMispay);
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
function otherFacts(entry, inMoney) {
  const writers = { money: inMoney, boolean: () => "Yes" };
  return fieldsOf(entry.kind)
    .filter(({ name }) => !SHOWN_APART.includes(name) && !AMOUNTS.includes(name))
    .filter(({ name }) => entry[name] && typeof entry[name] !== "object")
    .map(({ name, sort, codes }) => [label(name), (codes ? label : (writers[sort] ?? String))(entry[name])]);
}

function voidFacts(/** @type {Entry} */ entry, inMoney) {
  const { name = "Amount", amount } = ownSum(entry);
  return [
    ["Reverses", dotted(title(originalOf(entry)), whose(originalOf(entry)))],
    [name, inMoney(amount)],
  ];
}

function factsOf(/** @type {Entry} */ entry) {
  const inMoney = (amount) => amount && moneyText(amount, currencyOf(entry));
  const isVoid = entry.kind === "void";
  return facts([
    ...(isVoid ? voidFacts(entry, inMoney) : []),
    ["Outcome", entry.outcome && dotted(label(entry.outcome), entry.natural && "natural")],
    ["House win", inMoney(houseWin(entry))],
    ...AMOUNTS.map((name) => [label(name), inMoney(entry[name])]),
    ["Bank after", entry.bank && dotted(holderName(entry.bank), inMoney(entry.bank.amount))],
    ["For", whose(entry)],
    ...otherFacts(entry, inMoney),
    ["Slip", entry.slip],
    [isVoid ? "The original happened" : "Happened", exactTime(entry.at, zoneOf(entry.table))],
    [isVoid ? "Voided" : "Recorded", exactTime(entry.recorded_at, zoneOf(entry.table))],
    ["Gaming day", dayName(entry.gaming_day)],
    ["Booked on", entry.booked_day !== entry.gaming_day && dayName(entry.booked_day)],
    ["Shoe", entry.shoe],
    ["Shift", entry.moved_by ? entry.present_shift : entry.shift],
    ["Dealer", entry.dealer],
    ["Recorded by", entry.actor],
    ["Rules version", entry.rules_version || null],
  ]);
}

export function particulars(/** @type {Entry} */ entry) {
  const hashLine = (name, value) => value && h("div", h("dt", name), h("dd", h("code", value)));
  const heading = (text) => h("h3", `${text}, ${currencyOf(entry)}`);
  return [
    cardsOf(entry),
    entry.reason && h("p", h("span.about", "Reason: "), entry.reason),
    entry.kind === "rules" && [heading("What changed"), awaited(() => ruleDifferences(entry))],
    factsOf(entry),
    entry.wagers?.length > 0 && [heading("Wagers"), wagerGrid(entry)],
    isHand(entry) && entry.changes && [heading("Changed since the round"), grid(WAGER_CHANGES, entry.changes)],
    entry.postings.length > 0 && [heading("Postings"), grid(POSTINGS, entry.postings)],
    h("h3", "Chain"),
    h("dl.hashes", hashLine("Hash", entry.hash), hashLine("Previous", entry.previous), hashLine("Key", entry.key)),
    h("details", h("summary", "As the API has it"), h("pre", { tabindex: 0 }, JSON.stringify(entry, null, 2))),
  ];
}
