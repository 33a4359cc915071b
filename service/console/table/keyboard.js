import { SUITS } from "../entries/cards.js";
import { outcomeCalledBy, RANKS } from "./dealing.js";

const RANK_OF_DIGIT = { 1: "A", 0: "T" };

function actionFor(key, /** @type {import("./dealing.js").Dealing} */ dealing, wagers) {
  const rank = RANK_OF_DIGIT[key] ?? key;
  if (rank.length === 1 && RANKS.includes(rank)) return () => dealing.add(rank);
  if (key in SUITS) return () => dealing.setSuit(key);
  if (outcomeCalledBy(key)) return () => dealing.isUnaided && dealing.finish(outcomeCalledBy(key));
  return {
    ENTER: () => dealing.finish(),
    BACKSPACE: () => dealing.undo(),
    ESCAPE: () => dealing.clear(),
    R: () => wagers.repeat(),
    W: () => wagers.focus(),
  }[key];
}

/** Keys are cards unless a field has the focus. Enter or Escape leaves the field. */
export function listenToKeys(dealing, wagers, signal) {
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
    const action = actionFor(key, dealing, wagers);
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
