// What a dealer does at a tablet, by seeded chance.

import assert from "node:assert/strict";
import { bankActions } from "../../../service/console/table/model/bank.js";
import { faultsOf } from "../../../service/console/table/model/checks.js";
import { withPatron, withStake, withStakes } from "../../../service/console/table/model/layout.js";
import { BANCO, betsAt } from "../../../service/console/table/model/stakes.js";

/** Gives `pick(list)`, by the Park-Miller generator. */
export function picker(seed) {
  let state = seed;
  return (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
}

/** Few ranks, so that ties and pairs are common. */
const RANKS = "A234779KKK";

export function stake({ model }, pick) {
  const { table, bank, locked } = model.view;
  if (locked) return;
  const row = pick("123456");
  const amounts = table.digits ? ["8.20", "37", "100", "1,250"] : ["1010", "5000", "333"];
  const text = pick(bank ? [...amounts, BANCO] : amounts);
  const bet = pick([...betsAt(table), ...(bank ? [] : Array(betsAt(table).length).fill("banker"))]);
  const type = bank ? "cash" : pick(["cash", "cash", "rolling", "promo", "coupon"]);
  model.change((layout) => withStake(withPatron(layout, row, pick(["", `P${row}`])), { row, bet, type, text }));
}

/** It goes as far as the page lets it: `faultsOf` must stop whatever the twin would refuse. */
async function attempt(tablet, type, body) {
  if (!faultsOf(type, body, tablet.model.view).length) await tablet.enter(type, body);
}

export function changeBank(tablet, pick) {
  const { bank, table } = tablet.model.view;
  const action = pick(bankActions(bank, table.game));
  const seat = pick([1, 2, 7, 8]);
  const banker = table.game === "chemin_de_fer" ? { seat } : { patron: `B${seat}` };
  const amount = ["open", "raise"].includes(action) ? pick(["400.00", "20000.00"]) : undefined;
  return attempt(tablet, "bank", { action, amount, ...(["open", "take"].includes(action) && banker) });
}

export async function collect(tablet, pick) {
  const { tabs } = tablet.model.view;
  if (!tabs.length) return;
  const { patron, seat, balance } = pick(tabs);
  const action = balance.startsWith("-") ? "refund" : "collect";
  await attempt(tablet, "commission", { action, patron, seat, amount: pick([balance.replace("-", ""), "3"]) });
}

export const shuffle = (tablet, pick) => attempt(tablet, "shoes", { carry: pick([true, undefined, undefined]) });
export const buyIn = (tablet, pick) => attempt(tablet, "movements", { type: "buy_in", amount: "50", seat: pick([0, 3]) });
export const fillUnapproved = (tablet) => tablet.enter("movements", { type: "fill", amount: "9" }, { refusable: true });

export async function misdeal(tablet) {
  await attempt(tablet, "misdeals", { reason: "A card fell", round: tablet.model.view.round ?? undefined });
  tablet.model.takeBack(Infinity);
}

function dealCards({ model }, pick) {
  while (true) {
    const { choices, complete } = model.view.deal;
    const drawing = pick([...choices, null]);
    if (complete && !drawing) return;
    model.change((layout) => ({ ...layout, drawing }));
    model.addCard(pick(RANKS));
    if (model.view.lackingSuit >= 0) model.addSuit(pick("SH"));
  }
}

const placeOf = ({ seat, bet = null, stake_type: type = "cash" }) => [seat, bet, type].join();

/** Deals and records a hand, perhaps as the page is closed, and checks which stakes that leaves up. */
export async function dealHand(tablet, pick) {
  if (tablet.model.view.bank && !tablet.model.view.bank.bank) await changeBank(tablet, pick);
  for (const _ of "123") stake(tablet, pick);
  const { model } = tablet;
  const playable = model.view.stakes.filter(({ fault }) => !fault);
  model.change((layout) => withStakes(layout, playable));
  if (!model.view.bank && pick([true, false])) await model.lockBets();
  dealCards(tablet, pick);
  const { key } = model.view.layout;
  tablet.closing = pick([true, false, false]);
  await Promise.all([model.recordHand(), model.recordHand()]);
  if (tablet.closing) await tablet.reload();

  const { stakes, layout } = tablet.model.view;
  assert.deepEqual(layout.felt, []);
  // What a patron's bank did not cover is a push in the books, whatever the cards.
  const played = tablet.twinned.get(key).wagers.filter((wager) => !model.view.bank || wager.action === wager.amount);
  const isUp = (wager) => stakes.some((each) => placeOf(each.wager) === placeOf(wager));
  const pushed = played.filter(({ result }) => result === "push");
  assert.deepEqual(played.filter(isUp), pushed);
}
