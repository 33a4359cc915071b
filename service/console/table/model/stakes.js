// The stakes that are up: how the API takes each, what is wrong with it, and whether a hand pushes it.

import { fromUnits, grouped, isZero, readAmount, toUnits, withoutZeroCents } from "../../words/money.js";
import { isNatural, outcomeAgainst, totalOf } from "./cards.js";
import { isOn, linesOf, patronAt, seatOf } from "./layout.js";

/** @typedef {import("./layout.js").Stake} Stake */
/** @typedef {import("./cards.js").Hand} Hand */

export const BANCO = "Banco";

/** Chemin de fer has one bet, which the API does not name. */
const PUNT = "stake";
const BETS = { chemin_de_fer: [PUNT], baccarat_banque: ["right", "left", "cheval"] };

export const betsAt = (/** @type {Table} */ table) =>
  BETS[table.game] ?? ["player", "banker", "tie", ...Object.keys(table.rules.side_bets).sort()];

const ties = (/** @type {Hand} */ hand, side = "player") => outcomeAgainst(hand[side], hand.banker) === "tie";
const tiedNaturals = (/** @type {Hand} */ hand) => ties(hand) && isNatural(hand.player);

const winsWithThreeCard7 = (/** @type {Hand} */ { player, banker }) =>
  banker.length === 3 && totalOf(banker) === 7 && totalOf(player) < 7;

function breaksEven(/** @type {Hand} */ { right, left, banker }) {
  const outcomes = [right, left].map((cards) => outcomeAgainst(cards, banker)).sort();
  return ["banker,player", "tie,tie"].includes(outcomes.join());
}

/** @type {Record<string, (hand: Hand, rules: Table["rules"]) => boolean>} */
const PUSHES = {
  player: (hand) => ties(hand),
  banker: (hand, { variant }) => ties(hand) || (variant === "ez" && winsWithThreeCard7(hand)),
  dragon_bonus_player: tiedNaturals,
  dragon_bonus_banker: tiedNaturals,
  [PUNT]: (hand) => ties(hand),
  right: (hand) => ties(hand, "right"),
  left: (hand) => ties(hand, "left"),
  cheval: breaksEven,
};

/** The cards alone say, so that no answer that comes late can change the layout under the dealer's hands. */
export const isPushed = (bet, /** @type {Hand} */ hand, /** @type {Table} */ { rules }) =>
  PUSHES[bet]?.(hand, rules) ?? false;

export function limitsOf(bet, /** @type {Table} */ { rules }) {
  if (bet === "tie") return { min: rules.tie_min, max: rules.tie_max };
  return rules.side_bets?.[bet] ?? { min: rules.min_bet, max: rules.max_bet };
}

/** A stake outside the limits plays, and is flagged. */
function warningOf(bet, amount, /** @type {Table} */ table) {
  const { min, max } = limitsOf(bet, table);
  const units = (each) => toUnits(each, table.digits);
  if (max && units(amount) > units(max)) return `over the maximum of ${grouped(withoutZeroCents(max))}`;
  return min && units(amount) < units(min) ? `under the minimum of ${grouped(withoutZeroCents(min))}` : null;
}

function holdsTheBank({ patron, seat }, /** @type {Table} */ table, bank) {
  if (patron && bank?.patron) return patron === bank.patron;
  // In banque the banker sits apart from the numbered seats.
  return table.game === "chemin_de_fer" && Boolean(seat) && seat === bank?.seat;
}

function wagerOf(/** @type {Stake} */ { row, bet, type, text }, layout, /** @type {Table} */ table, bank) {
  const holder = { seat: seatOf(row), patron: patronAt(layout, row) };
  if (!holder.seat && !holder.patron) throw new RangeError("Name this patron, who has no seat.");
  if (!betsAt(table).includes(bet)) throw new RangeError("This bet is no longer offered. Take it down.");
  if (holdsTheBank(holder, table, bank)) throw new RangeError("The banker cannot stake against the bank.");
  const isBanco = table.bank_state && BANCO.toLowerCase().startsWith(text.trim().toLowerCase());
  if (isBanco && bank?.amount && isZero(bank.amount)) throw new RangeError("The bank is empty. Stake an amount.");
  return {
    ...holder,
    bet: bet === PUNT ? undefined : bet,
    stake_type: type === "cash" ? undefined : type,
    banco: isBanco || undefined,
    amount: isBanco ? undefined : readAmount(text.trim(), table.digits),
  };
}

/**
 * In the order of the layout. Each has its `wager` and perhaps a `warning`, or else the `fault` that the API would find.
 * @returns {(Stake & {wager?: object, warning?: string, fault?: string})[]}
 */
export function stakesUp(/** @type {import("./layout.js").Layout} */ layout, /** @type {Table} */ table, bank) {
  function judged(/** @type {Stake} */ stake) {
    try {
      const wager = wagerOf(stake, layout, table, bank);
      return { ...stake, wager, warning: wager.amount && warningOf(stake.bet, wager.amount, table) };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return { ...stake, fault: error.message };
    }
  }
  return linesOf(layout).flatMap((line) => layout.stakes.filter(isOn(line)).map(judged));
}

/** A stake's text with a chip on top. Text that is no amount is a RangeError. */
export function withChip(/** @type {string} */ text, chip, digits) {
  const staked = ["", BANCO].includes(text.trim()) ? "0" : readAmount(text.trim(), digits, { least: 0n });
  return withoutZeroCents(fromUnits(toUnits(staked, digits) + toUnits(chip, digits), digits));
}
