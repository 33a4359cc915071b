// The cards of the hand being dealt, and the pad that they are tapped on.

import { rankName, SUITS, sideOfHand } from "../entries/cards.js";
import { button, h, redrawer } from "../ui/dom.js";
import { explain, panel, toast } from "../ui/panels.js";
import { dotted, label } from "../words/labels.js";
import { isNatural, outcomeAgainst, RANKS, totalOf } from "./model/cards.js";

/** @typedef {import("./model/view.js").View} View */

const TABLEAU_RESULTS = { player: "wins", banker: "loses", tie: "ties" };

function verdict(/** @type {import("./model/cards.js").Hand} */ hand) {
  const result = (side) => `${label(side)} ${TABLEAU_RESULTS[outcomeAgainst(hand[side], hand.banker)]}`;
  if (hand.right) return dotted(result("right"), result("left"));
  const outcome = outcomeAgainst(hand.player, hand.banker);
  if (outcome === "tie") return `Tie at ${totalOf(hand.player)}`;
  const [high, low] = outcome === "player" ? [hand.player, hand.banker] : [hand.banker, hand.player];
  return `${label(outcome)} wins, ${isNatural(high) ? "natural " : ""}${totalOf(high)} over ${totalOf(low)}`;
}

/** Its text and its tone. */
function promptOf(/** @type {View} */ { obstacle, deal: { hand, next, choices, complete } }) {
  if (obstacle) return [obstacle, "wanted"];
  if (!complete) return [hand[next].length < 2 ? `Card to ${label(next)}` : `${label(next)} draws`, ""];
  if (next)
    return hand[next] === hand.banker ? [`Banker may draw, or: ${verdict(hand)}`, ""] : [`${label(next)} draws`, ""];
  if (choices.includes("banker")) return [`Say who draws, or: ${verdict(hand)}`, ""];
  return [verdict(hand), hand.player ? outcomeAgainst(hand.player, hand.banker) : ""];
}

function sidesOn(/** @type {View["deal"]} */ { hand, next, complete }) {
  const wins = (side) =>
    side === "banker"
      ? Object.keys(hand).every((each) => each === side || outcomeAgainst(hand[each], hand.banker) === "banker")
      : outcomeAgainst(hand[side], hand.banker) === "player";
  return Object.entries(hand).map(([side, cards]) => {
    const total = cards.length ? totalOf(cards) : null;
    return sideOfHand(side, { cards, total }, { won: complete && !next && wins(side), next: next === side });
  });
}

/** `stakesAreRight()` marks those that are not. */
export function dealingPart(/** @type {import("./model/table-model.js").TableModel} */ model, stakesAreRight) {
  const drawTo = (side) => model.change((layout) => ({ ...layout, drawing: side }));
  const record = () => model.inTurn(recordNow);
  async function recordNow() {
    if (!model.view.deal.complete || !stakesAreRight()) return;
    await model.recordHand().catch((error) => toast(`The hand is not recorded. ${explain(error)}`));
  }

  const [felt, prompt] = [h("div.hand"), h("p.prompt", { role: "status" })];
  const ranks = [...RANKS].map((rank) => button(rankName(rank), () => model.addCard(rank)));
  const undo = button("Undo", () => model.takeBack(1), { class: "undo" });
  const pad = h("div.pad", { role: "group", "aria-label": "Card pad" }, ranks, undo);
  const suitButton = ([suit, sign]) => button(sign, () => model.addSuit(suit), { class: `suit ${suit}` });
  const suits = h("div.suits", { role: "group", "aria-label": "Suit" }, Object.entries(SUITS).map(suitButton));
  const drawers = (model.view.bank ? Object.keys(model.view.deal.hand) : []).map((side) => ({
    side,
    control: button(`To ${label(side)}`, () => drawTo(side), { class: side }),
  }));
  const finish = button(["Record hand ", h("kbd", "Enter")], record, { class: "primary" });
  const foot = h("div.finish", ...drawers.map(({ control }) => control), finish);
  const showCards = redrawer(felt, sidesOn);

  function draw(/** @type {View} */ view) {
    const [{ deal }, [text, tone]] = [view, promptOf(view)];
    showCards(deal);
    if (prompt.textContent !== text) prompt.textContent = text;
    prompt.className = `prompt ${tone}`;
    suits.classList.toggle("wanted", view.lackingSuit >= 0);
    for (const rank of ranks) rank.disabled = !deal.next;
    for (const { side, control } of drawers) {
      control.disabled = !deal.choices.includes(side);
      control.ariaPressed = `${deal.complete && deal.next === side}`;
    }
    finish.disabled = !deal.complete || Boolean(view.obstacle);
  }
  return { element: panel("Cards", [felt, prompt, pad, foot], suits), draw, record, drawTo };
}
