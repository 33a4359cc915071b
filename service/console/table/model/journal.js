// The books' entries and the outbox's as one list, and where that leaves the shoe.

import { outcomeOf } from "./cards.js";

/**
 * An entry. One that is `unsent` has only its request's fields, and is "waiting", "refused", or "held" behind that.
 * @typedef {Entry & {unsent?: "waiting" | "refused" | "held"}} Line
 */

const KINDS = { hands: "hand", shoes: "shoe", misdeals: "misdeal", movements: "movement", rounds: "round" };

/** An entry whose answer was lost is in both. They are sent in order, so all those before it are in the books too. */
function unsentLines(/** @type {Entry[]} */ entries, outbox) {
  const recorded = new Set(entries.map(({ key }) => key));
  const unsent = outbox.slice(outbox.findLastIndex(({ key }) => recorded.has(key)) + 1);
  const refusedAt = unsent.findIndex(({ refusal }) => refusal);
  const stateAt = (index) => (refusedAt < 0 || index < refusedAt ? "waiting" : index > refusedAt ? "held" : "refused");
  return unsent.map(({ key, type, body }, index) => {
    const line = { ...body, kind: KINDS[type] ?? type, key, unsent: stateAt(index) };
    return line.kind === "hand" ? { wagers: [], ...line, outcome: outcomeOf(body) } : line;
  });
}

function afterHand(play, /** @type {Line} */ hand) {
  // A replacement stands in its original's place, which the next reading shows.
  if (hand.replaces) return play;
  const outcomes = hand.outcome ? [...play.outcomes, hand.outcome] : play.outcomes;
  return { ...play, shoe: play.shoe ?? 1, number: hand.number ?? play.number + 1, outcomes };
}

function after(play, /** @type {Line} */ line) {
  const round = line.round === play.round ? null : play.round;
  if (line.kind === "hand") return { ...afterHand(play, line), round };
  if (line.kind === "misdeal") return { ...play, shoe: play.shoe ?? 1, round };
  if (line.kind === "round") return { ...play, round: line.round };
  if (line.kind === "shoe") return { ...play, shoe: (play.shoe ?? 0) + 1, number: 0, outcomes: [], round: null };
  if (line.kind === "opener") return { ...play, shift: line.shift };
  if (line.kind === "closer") return { ...play, shift: null, round: null };
  return play;
}

/**
 * `lines` are all of them, oldest first, and `news` those that the table's state does not count yet.
 * `number` is the last hand's.
 */
export function journalOf(/** @type {import("./books.js").Books} */ { table, shoe: dealt, entries }, outbox) {
  const voids = new Map(entries.filter((entry) => entry.voids).map((entry) => [entry.voids, entry.seq]));
  /** @type {Line[]} */
  const lines = [
    ...entries.map((entry) => ({ ...entry, voided_by: entry.voided_by ?? voids.get(entry.seq) })),
    ...unsentLines(entries, outbox),
  ];
  const news = lines.filter((line) => line.unsent || line.seq > table.seq);
  const { shoe, shift, round } = table;
  let play = { shoe, shift, round, number: table.last_number ?? 0, outcomes: dealt?.outcomes ?? [] };
  for (const line of news) {
    play = after(play, line);
    if (line.kind === "hand") line.number ??= play.number;
  }
  return { ...play, lines, news };
}

/** The last that was dealt, or what has replaced it. The replacement of an older hand is newer, but not the last. */
export function lastHandOf(/** @type {Line[]} */ lines) {
  const hands = lines.filter(({ kind }) => kind === "hand");
  const dealt = hands.findLast((hand) => !hand.replaces);
  return hands.reduce((last, hand) => (last?.seq && hand.replaces === last.seq ? hand : last), dealt);
}
