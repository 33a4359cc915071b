import { SUITS } from "../entries/cards.js";
import { RANKS } from "./model/cards.js";

const RANK_OF_DIGIT = { 1: "A", 0: "T" };
const SIDE_KEYS = { P: "player", B: "banker", "]": "right", "[": "left" };

function actionFor(key, /** @type {import("./model/table-model.js").TableModel} */ model, dealing, wagers) {
  const rank = RANK_OF_DIGIT[key] ?? key;
  if (rank.length === 1 && RANKS.includes(rank)) return () => model.addCard(rank);
  if (key in SUITS) return () => model.addSuit(key);
  if (key in SIDE_KEYS) return () => dealing.drawTo(SIDE_KEYS[key]);
  return {
    ENTER: () => dealing.record(),
    BACKSPACE: () => model.takeBack(1),
    ESCAPE: () => model.takeBack(Infinity),
    N: () => wagers.lock(),
    R: () => wagers.repeat(),
    W: () => wagers.focus(),
  }[key];
}

/** Keys are cards unless a field has the focus. Enter or Escape leaves the field. */
export function listenToKeys(model, dealing, wagers, signal) {
  function pressed(/** @type {KeyboardEvent & {target: HTMLElement}} */ event) {
    const key = event.key.toUpperCase();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.target.matches("input, select")) {
      if (key === "ENTER" || key === "ESCAPE") event.target.blur();
      return;
    }
    // Enter belongs to a control that was reached by Tab, but not to one that was last tapped.
    if (key === "ENTER" && event.target.matches("a, button") && event.target !== tapped) return;
    const action = actionFor(key, model, dealing, wagers);
    if (!action) return;
    event.preventDefault();
    event.target.blur?.(); // Or the Enter that ends the hand would press this control again.
    if (!event.repeat) action();
  }
  let tapped;
  function touched(/** @type {PointerEvent & {target: Element}} */ event) {
    tapped = event.target.closest("button");
  }
  addEventListener("pointerdown", touched, { signal });
  addEventListener("keydown", pressed, { signal });
}
