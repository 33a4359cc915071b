// The bank of a chemin de fer or banque table: who holds it, for how much, and what may be done with it.

import { button, h, redrawer } from "../ui/dom.js";
import { wholeField } from "../ui/forms.js";
import { panel } from "../ui/panels.js";
import { counted, dotted, holderName } from "../words/labels.js";
import { grouped } from "../words/money.js";
import { askForEntry } from "./entering.js";
import { bankActions } from "./model/bank.js";
import { patronAt, rowsOf, withPatron } from "./model/layout.js";
import { bankOrdersOf } from "./model/payouts.js";
import { amountField, patronField } from "./movements.js";

/** @typedef {import("./model/table-model.js").TableModel} TableModel */
/** @typedef {import("./model/view.js").View} View */

const ACTIONS = {
  open: { verb: "Open", title: "Open a bank" },
  take: { verb: "Take", title: "Take the bank", about: "The new banker puts up what the last one gave up." },
  raise: { verb: "Add", title: "Add to the bank" },
  pass: {
    verb: "Pass",
    title: "Pass the bank",
    about: "The banker takes the whole bank away. Another may take it on.",
  },
  retire: { verb: "Retire", title: "Retire the bank", about: "The banker takes the whole bank away." },
  accept: { verb: "Accept", title: "Accept all stakes", about: "Every stake then plays, until the bank is given up." },
};
const VACANCIES = {
  lost: "lost",
  passed: "passed",
  retired: "retired",
  broken: "is broken",
  shoe_dealt: "dealt out the shoe",
};

function askForBank(/** @type {TableModel} */ model, action) {
  const { table, bank } = model.view;
  const [namesBanker, bySeat] = [["open", "take"].includes(action), table.game === "chemin_de_fer"];
  const { title, about } = ACTIONS[action];
  const seated = ({ seat }) => (bySeat && seat ? patronAt(model.view.layout, seat) : undefined);
  const seatBanker = ({ seat, patron }) =>
    model.change((layout) =>
      patron && rowsOf(layout).includes(`${seat}`) ? withPatron(layout, seat, patron) : layout,
    );
  askForEntry(model, "bank", {
    title,
    about,
    action: title,
    fields: [
      namesBanker && bySeat && wholeField("/seat", "Seat", model.view.unsent ? "" : bank.next_seat),
      namesBanker && patronField(model, { hint: bySeat ? "Left empty, it is the seat's." : "The highest bidder." }),
      ["open", "raise"].includes(action) && amountField(table),
    ],
    complete: (typed) => ({ action, patron: seated(typed), ...typed }),
    done: seatBanker,
  });
}

const seatName = (seat) => `Seat ${seat}`;

function standing(/** @type {View} */ { bank: state }) {
  const { bank, last_bank: last, vacancy } = state;
  if (!bank)
    return [
      "None open",
      last &&
        dotted(`${holderName(last)} ${VACANCIES[vacancy]}`, vacancy !== "lost" && last.amount && grouped(last.amount)),
    ];
  const banker = dotted(holderName(bank), bank.patron && bank.seat && seatName(bank.seat));
  return [
    bank.amount ? grouped(bank.amount) : "Waiting…",
    dotted(banker, counted(state.hands, "hand"), state.unlimited && "unlimited"),
  ];
}

/** Only the server follows these, so they are left out while it has yet to hear of a hand. */
function turns(/** @type {View} */ { bank: state, unsent, cagnotte }) {
  if (unsent) return "";
  const callers = state.banco_runs.map(holderName).join(" and ");
  return dotted(
    state.next_seat && `${seatName(state.next_seat)} banks next`,
    state.right_holder && `Seats ${state.right_holder} and ${state.left_holder} hold the cards`,
    callers && `${callers} lost the last banco`,
    cagnotte && `Cagnotte this shoe ${grouped(cagnotte)}`,
  );
}

export function bankPart(/** @type {TableModel} */ model) {
  const [body, controls] = [h("div.bank"), h("div.controls")];
  const showBank = redrawer(body, ([figure, whose], orders, others) => [
    h("p", h("strong", figure), " ", whose),
    h("p.orders", dotted(...orders)),
    h("p.about", others),
  ]);
  const showActions = redrawer(controls, (actions) =>
    actions.map((action) => button(ACTIONS[action].verb, () => askForBank(model, action))),
  );
  function draw(/** @type {View} */ view) {
    showBank(standing(view), bankOrdersOf(view.lastHand), turns(view));
    showActions(bankActions(view.bank, view.table.game));
  }
  return { element: panel("Bank", body, controls), draw };
}
