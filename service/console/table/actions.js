// What happens at a table between hands.

import { button } from "../ui/dom.js";
import { cardsField, checkField, textField } from "../ui/forms.js";
import { askForEntry } from "./entering.js";
import { askForBuyIn, askForChips, askForMarker } from "./movements.js";
import { askForShift } from "./shifts.js";

/** @typedef {import("./model/table-model.js").TableModel} TableModel */

function askForShoe(/** @type {TableModel} */ model) {
  const fields = [
    textField("/burn", "Burn card", "", { hint: "The card shown after the shuffle, like 7H." }),
    !model.view.bank && checkField("/carry", "Carry open tabs into the new shoe (an exception)"),
  ];
  const form = askForEntry(model, "shoes", { title: "New shoe", fields });
  // The dealer hears of open tabs before shuffling, and not after.
  if (model.view.tabs.length) form.requestSubmit();
}

function askForMisdeal(/** @type {TableModel} */ model) {
  const { layout, round } = model.view;
  const shown = layout.felt.map(({ card }) => card);
  askForEntry(model, "misdeals", {
    title: "Misdeal",
    about: "The hand is dead. Nothing is paid or taken, and the stakes stay up.",
    fields: [
      textField("/reason", "Reason", "", { required: true, wide: true }),
      cardsField("/cards", "Cards shown", shown, { wide: true }),
    ],
    complete: (typed) => model.signed({ ...typed, round: round ?? undefined }),
    // If the form was closed before its answer came, the next hand may be out by now.
    done: () => model.view.layout.key === layout.key && model.takeBack(Infinity),
  });
}

export const actionButtons = (/** @type {TableModel} */ model, shift) => [
  button("Buy-in", () => askForBuyIn(model)),
  button("Marker", () => askForMarker(model)),
  button("Chips and cash", () => askForChips(model)),
  button("Misdeal", () => askForMisdeal(model)),
  button("New shoe", () => askForShoe(model)),
  button(shift ? "Close shift" : "Open shift", () => askForShift(model)),
];
