import assert from "node:assert/strict";
import { test } from "node:test";
import { dealOf, isCard, lackingSuit, outcomeOf } from "../../../service/console/table/model/cards.js";
import { cellsOf } from "../../../service/console/table/model/roads.js";
import { isPushed } from "../../../service/console/table/model/stakes.js";
import { tabsOf } from "../../../service/console/table/model/tabs.js";
import { given } from "./given.js";

const PUNTO = { game: "punto_banco" };

function dealt(ranks) {
  const felt = [];
  for (const card of ranks) {
    const { next, complete } = dealOf(felt, PUNTO);
    assert.ok(next && !complete, `${ranks} ended after ${felt.length} cards`);
    felt.push({ card, side: next });
  }
  return felt;
}

test("every hand is drawn, ended and won as the server has it", () => {
  assert.ok(given.hands.length > 1000);
  for (const { ranks, hand, outcome } of given.hands) {
    assert.deepEqual(dealOf(dealt(ranks), PUNTO), { hand, next: null, choices: [], complete: true });
    assert.equal(outcomeOf(hand), outcome);
  }
});

test("the stakes that stay up are those that the server pushes, in every variant", () => {
  for (const { ranks, hand, pushed } of given.hands) {
    for (const [variant, expected] of Object.entries(pushed)) {
      const staying = given.bets.filter((bet) => isPushed(bet, hand, { rules: { variant } }));
      assert.deepEqual(staying, expected, `${ranks} in ${variant}`);
    }
  }
});

test("suits are asked for on just the bets that ranks may leave undecided", () => {
  const undecided = given.bets.filter((bet) => given.hands.some((hand) => hand.undecided.includes(bet)));
  const asking = given.bets.filter((bet) => lackingSuit(dealt("99KK"), [{ bet }]) === 0);
  assert.deepEqual(asking, undecided);
});

test("commission on an unsent hand is the server's, to the cent", () => {
  for (const [won, rate, step, rounding, expected] of given.commissions) {
    const rules = { variant: "standard", commission: { method: "tab", rate, step: `${step}`, rounding } };
    const wagers = [{ seat: 1, bet: "banker", amount: `${won}` }];
    const tabs = tabsOf({ digits: 0, tabs: [], rules }, [{ kind: "hand", unsent: "waiting", outcome: "banker", wagers }]);
    assert.equal(tabs[0]?.balance ?? "0", `${expected}`, `${rate} of ${won}, ${rounding} to ${step}`);
  }
});

test("the roads are the server's", () => {
  for (const [outcomes, cells] of given.shoes) assert.deepEqual(cellsOf(outcomes), cells);
});

test("what is taken for a card is what the server takes", () => {
  for (const [text, expected] of Object.entries(given.spellings)) assert.equal(isCard(text), expected, text);
});
