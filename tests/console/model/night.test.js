import assert from "node:assert/strict";
import { test } from "node:test";
import * as dealer from "./dealer.js";
import { given } from "./given.js";
import { call, outcomesAt, Tablet } from "./tablet.js";

const STEPS = Number(process.env.NIGHT_STEPS ?? 110);
const SEED = Number(process.env.NIGHT_SEED ?? 17);

async function reload(tablet) {
  const before = tablet.model.view;
  await tablet.reload();
  assert.deepEqual(JSON.stringify(tablet.model.view), JSON.stringify(before));
}

/** A supervisor voids the last entry from elsewhere, if it is a hand. */
async function voidLastHand(tablet) {
  await tablet.catchUp();
  const { seq, kind } = tablet.model.view.lines.at(-1);
  if (kind !== "hand") return;
  for (const id of [tablet.id, tablet.twin]) {
    assert.ok((await call(`${id}/entries/${seq}/void`, { reason: "Wrong" }, "supervisor")).seq);
  }
  await tablet.catchUp();
  assert.deepEqual(tablet.model.view.payouts, []);
}

const send = (tablet, pick) => tablet.send(pick([1, 3, 500]), pick(["now", "now", "late", "never"]));
const times = (count, step) => Array(count).fill(step);
const ANYWHERE = [
  ...times(7, dealer.dealHand),
  ...times(6, send),
  ...times(6, (tablet) => tablet.readOn()),
  ...times(2, (tablet) => tablet.hearLateAnswer()),
  ...times(2, (tablet) => tablet.discardRefused()),
  ...times(2, reload),
  ...[dealer.stake, dealer.shuffle, dealer.buyIn, dealer.misdeal, dealer.fillUnapproved, voidLastHand],
];

const holder = (bank) => bank && [bank.patron, bank.seat];

async function expectTheTwinsState(tablet, twin) {
  const { view } = tablet.model;
  assert.deepEqual(
    [view.shoe, view.number, view.outcomes, view.tabs, holder(view.bank?.bank ?? null)],
    [twin.shoe, twin.last_number ?? 0, twin.outcomes, twin.tabs, holder(twin.bank)],
  );
  if (view.bank?.bank?.amount) assert.equal(view.bank.bank.amount, twin.bank.amount);
  if (view.round) assert.equal(view.round, twin.round);
}

/** Each is the twin's own amount, or says that it is not known yet. */
function expectTheTwinsPayouts({ model: { view }, twinned }) {
  if (!view.payouts.length) return;
  const orders = view.payouts.map(({ order }) => order.replaceAll(",", ""));
  if (view.lastHand.unsent) return assert.deepEqual(new Set(orders), new Set(["Waiting…"]));
  const orderOf = ({ result, payout, amount, action, net }) =>
    ({ win: `Pay ${payout}`, push: `Push ${amount}`, lose: `Take ${view.bank ? net.slice(1) : action}` })[result];
  const last = [...twinned.values()].findLast(({ kind }) => kind === "hand");
  assert.deepEqual(orders, last.wagers.map(orderOf));
}

async function stateOf(id) {
  const table = await call(id);
  return { ...table, outcomes: await outcomesAt(table) };
}

async function journalOf(id) {
  const { items } = await call(`${id}/entries?after=1&limit=1000`);
  return items.map(({ kind, at, shoe, number, wagers, postings, flags }) => [kind, at, shoe, number, wagers, postings, flags]);
}

for (const [index, id] of given.tables.entries()) {
  test(`a night at the table "${id}"`, async () => {
    const [tablet, pick] = [new Tablet(await call(id)), dealer.picker(SEED + 1000 * index)];
    await tablet.reload();
    const steps = [...ANYWHERE, ...times(3, tablet.model.view.bank ? dealer.changeBank : dealer.collect)];
    let twin = await stateOf(tablet.twin);
    for (let count = 0; count < STEPS; count++) {
      const [step, entriesBefore] = [pick(steps), tablet.twinned.size];
      await step(tablet, pick);
      if (step === voidLastHand || tablet.twinned.size > entriesBefore) twin = await stateOf(tablet.twin);
      // Only the server can tell that a hand has broken or emptied a banque's bank.
      const isSpent = twin.bank_state?.vacancy === "broken" || twin.bank?.amount === "0.00";
      if (isSpent && tablet.model.view.bank.bank) await tablet.catchUp();
      await expectTheTwinsState(tablet, twin);
      expectTheTwinsPayouts(tablet);
    }
    await tablet.catchUp();
    await expectTheTwinsState(tablet, twin);
    const journal = await journalOf(id);
    assert.ok(journal.length > STEPS / 5);
    assert.deepEqual(journal, await journalOf(tablet.twin));
  });
}
