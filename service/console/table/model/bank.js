// Who banks at a table of chemin de fer or banque. An unsent entry says who holds the bank next, but only the server
// can say for how much once a hand has been played: until then the bank's `amount` is null.

import { fromUnits, toUnits } from "../../words/money.js";

/** @typedef {Table["bank_state"]} BankState */

const ended = (state, vacancy) => ({
  ...state,
  bank: null,
  hands: 0,
  unlimited: false,
  last_bank: state.bank ?? state.last_bank,
  vacancy,
});

function started(state, { patron = null, seat = null }, amount) {
  return { ...state, bank: { patron, seat, amount }, hands: 0, last_bank: null, vacancy: null };
}

/** With no bank open, it refills the one that was broken. */
function raised(/** @type {BankState} */ state, line, digits) {
  if (!state.bank) return started(state, state.last_bank ?? line, line.amount);
  const { amount } = state.bank;
  const sum = amount && fromUnits(toUnits(amount, digits) + toUnits(line.amount, digits), digits);
  return { ...state, bank: { ...state.bank, amount: sum } };
}

const ACTIONS = {
  open: (state, line) => started(state, line, line.amount),
  take: (state, line) => started(state, line, state.last_bank?.amount ?? null),
  raise: raised,
  accept: (state) => ({ ...state, unlimited: true }),
  pass: (state) => ended(state, "passed"),
  retire: (state) => ended(state, "retired"),
};

function after(/** @type {BankState} */ state, /** @type {import("./journal.js").Line} */ line, { game, digits }) {
  if (line.bank_state) return line.bank_state;
  if (line.kind === "shoe") {
    // The auction may come before the shuffle, so a bank that has yet to play goes on.
    const ends = game === "baccarat_banque" && (state.bank ? state.hands : state.last_bank);
    return ends ? ended(state, "shoe_dealt") : state;
  }
  if (line.kind === "bank") return ACTIONS[line.action](state, line, digits);
  if (line.kind !== "hand") return state;
  const played = { ...state, bank: state.bank && { ...state.bank, amount: null }, hands: state.hands + 1 };
  return game === "chemin_de_fer" && line.outcome === "player" ? ended(played, "lost") : played;
}

/** It is null where the house banks. @returns {BankState} */
export const bankOf = (/** @type {Table} */ table, news) =>
  table.bank_state && news.reduce((state, line) => after(state, line, table), table.bank_state);

/** What may be done with the bank as it stands. */
export function bankActions(/** @type {BankState} */ { bank, vacancy, unlimited }, game) {
  if (bank && game === "chemin_de_fer") return ["raise", "pass"];
  if (bank) return unlimited ? ["raise", "retire"] : ["raise", "accept", "retire"];
  return { passed: ["take", "open"], retired: ["take", "open"], broken: ["raise", "open"] }[vacancy] ?? ["open"];
}
