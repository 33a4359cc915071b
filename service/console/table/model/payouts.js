// What to pay and take on the last hand, in the dealer's words. Every amount is the server's.

import { dotted, holderName, label } from "../../words/labels.js";
import { difference, grouped, isZero, magnitude } from "../../words/money.js";
import { rowOf } from "./layout.js";

const COMMISSION_NOTES = { deduct: "deducted", pay: "to take now", tab: "on the tab" };
const UNSENT = {
  waiting: { order: "Waiting…", note: "for Pitbook" },
  held: { order: "Waiting…", note: "behind a refusal" },
  refused: { order: "Refused", note: "Correct it below" },
};

/** A push returns all that was put up, though a cap or the bank let only its `action` play. */
function orderOf(/** @type {Entry["wagers"][0]} */ { result, payout, amount, action, net, bet }) {
  if (result === "win") return `Pay ${grouped(payout)}`;
  if (result === "push") return `Push ${grouped(amount)}`;
  // À cheval, one half may lose while the other ties.
  return `Take ${grouped(bet === "cheval" ? magnitude(net) : action)}`;
}

function noteOn(/** @type {Entry["wagers"][0]} */ wager) {
  const { bet, banco, result, amount, action, commission = "0", commission_method: method, stake_type: type } = wager;
  const charged = !isZero(commission) && `${grouped(commission)} ${COMMISSION_NOTES[method] ?? label(method)}`;
  const idle = difference(amount, action);
  return dotted(
    charged || (bet && label(bet)),
    banco && "Banco",
    result === "win" && type === "coupon" ? "take the coupon" : type !== "cash" && type,
    !isZero(idle) && (isZero(action) ? "not covered" : result !== "push" && `${grouped(idle)} did not play`),
  );
}

/** Each is `{row, holder, tone, order, note}`. One with no `row` was entered elsewhere, and has no place here. */
export function payoutsOf(/** @type {import("./journal.js").Line} */ hand, layout) {
  if (!hand || hand.voided_by) return [];
  const payouts = hand.wagers.map((wager) => ({
    row: rowOf(layout, wager),
    holder: { patron: wager.patron, seat: wager.seat },
    ...(hand.unsent
      ? { tone: hand.unsent, ...UNSENT[hand.unsent] }
      : { tone: wager.result, order: orderOf(wager), note: noteOn(wager) }),
  }));
  const isFirstOfItsRow = (payout, index) => payouts.findIndex(({ row }) => row === payout.row) === index;
  return hand.unsent ? payouts.filter(isFirstOfItsRow) : payouts;
}

/** Where patrons bank, what the last hand leaves to do with the bank's money and the house's. */
export function bankOrdersOf(/** @type {import("./journal.js").Line} */ hand) {
  if (!hand?.bank_before || hand.voided_by) return [];
  const banker = holderName(hand.bank_before);
  return [
    [hand.cagnotte, `Drop ${grouped(hand.cagnotte)} in the cagnotte`],
    [hand.top_up, `Take ${grouped(hand.top_up)} more from ${banker}`],
    [hand.withdrawn, `Return ${grouped(hand.withdrawn)} to ${banker}`],
  ].flatMap(([amount, order]) => (isZero(amount) ? [] : [order]));
}
