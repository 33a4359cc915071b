// What the layout tells the dealer, beside the seats and below them.

import { h } from "../ui/dom.js";
import { dotted, holderName, label } from "../words/labels.js";
import { grouped } from "../words/money.js";
import { rowName } from "./model/layout.js";

/** @typedef {import("./model/view.js").View} View */

export const due = ({ tone, order, note }) => h("div.due", { class: tone }, h("b", order), " ", h("small", note));

const flagsOf = (line) => line?.flags?.map(label).join(", ");

function onRound(/** @type {View} */ { round, locked, lines }) {
  if (!round) return null;
  if (!locked) return ["No more bets was called. A change now goes to the supervisor as an exception.", "warn"];
  const line = lines.findLast((each) => each.kind === "round" && each.round === round);
  return [
    dotted("No more bets", line?.exposure && `the house can lose ${grouped(line.exposure)}`, flagsOf(line)),
    "good",
  ];
}

/** Each is its text and its tone. */
export function remarksOn(/** @type {View} */ view) {
  const { lastHand, stakes, payouts } = view;
  const flags = !lastHand?.voided_by && flagsOf(lastHand);
  const outside = stakes.filter(({ warning }) => warning);
  return [
    onRound(view),
    ...outside.map(({ row, bet, warning }) => [`${rowName(row)}: ${label(bet)} is ${warning}.`, "warn"]),
    ...payouts
      .filter(({ row }) => !row)
      .map(({ holder, order, note }) => [dotted(holderName(holder), order, note), ""]),
    flags && [`Hand ${lastHand.number} is flagged: ${flags}.`, "warn"],
  ].filter(Boolean);
}
