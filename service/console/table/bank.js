// Who banks at a chemin de fer or banque table, and for how much.

import { h } from "../ui/dom.js";
import { money, tile } from "../ui/figures.js";
import { counted, dotted, holderName, label } from "../words/labels.js";

const seatName = (seat) => (seat ? `Seat ${seat}` : "–");

/** @param {Table} table */
export function bankTiles({ bank, bank_state: state, next_seat: nextSeat, game, currency }) {
  const vacancy = state.vacancy && `The last bank: ${label(state.vacancy).toLowerCase()}`;
  const terms = bank ? dotted(currency, state.unlimited && "unlimited") : vacancy;
  const tenure = bank && dotted(bank.patron && seatName(bank.seat), counted(state.hands, "hand"));
  const callers = state.banco_runs.map(holderName).join(", ");
  return h(
    "div.tiles",
    tile("Bank", bank ? money(bank.amount) : "None open", terms),
    tile("Banker", bank ? holderName(bank) : "–", tenure),
    game === "chemin_de_fer"
      ? tile("Banks next", seatName(nextSeat))
      : [tile("Right holds", seatName(state.right_holder)), tile("Left holds", seatName(state.left_holder))],
    tile("Lost the last banco", callers || "–"),
  );
}
