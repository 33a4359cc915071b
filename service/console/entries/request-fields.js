// The fields of each route that records an entry. They serve to make one, to correct one, and to replace one.

import { hasRole } from "../api/session.js";
import { button, h } from "../ui/dom.js";
import { cardsField, checkField, choiceField, moneyField, sideField, textField, wholeField } from "../ui/forms.js";
import { MOVEMENTS, OUTCOMES, choices, label } from "../words/labels.js";

const OPTIONAL = [["", "–"]];

export const isHouseBanked = (table) => "commission" in table.rules;
export const betsOffered = (table) => ["player", "banker", "tie", ...Object.keys(table.rules.side_bets).sort()];

const holderFields = (body) => [textField("/patron", "Patron", body.patron), wholeField("/seat", "Seat", body.seat)];
const dealerField = (body) => textField("/dealer", "Dealer", body.dealer);
const reasonField = (body, required) => textField("/reason", "Reason", body.reason, { required, wide: true });

const chipsField = (name, title, body, { digits }) =>
  moneyField(`/${name}`, title, body[name], { digits, least: 0n, required: true });

function wagerRow(wager, table, { dead }) {
  const { digits } = table;
  const stake = (required) => moneyField("/amount", "Stake", wager.amount, { digits, required });
  const bet = (bets) => choiceField("/bet", "Bet", wager.bet, choices([...new Set([...bets, wager.bet ?? bets[0]])]));
  const paid = moneyField("/paid", "Paid, if not due", wager.paid, { digits, least: null });
  if (dead) return [holderFields(wager), textField("/bet", "Bet", wager.bet), stake(false), paid];
  if (!isHouseBanked(table)) {
    const tableau = table.game === "baccarat_banque" && bet(["right", "left", "cheval"]);
    return [holderFields(wager), tableau, stake(false), checkField("/banco", "Banco", wager.banco)];
  }
  const methods = [...OPTIONAL, ...choices(["deduct", "pay", "tab"])];
  const method = choiceField("/commission_method", "Commission", wager.commission_method, methods);
  return [holderFields(wager), bet(betsOffered(table)), stake(true), paid, method];
}

function wagerRows(wagers, table, options = {}) {
  const rows = h("div");
  function renumber() {
    [...rows.children].forEach((row, index) => {
      for (const control of row.querySelectorAll("[name]")) {
        control.name = control.name.replace(/(\/wagers\/\d+)?(\/\w+)$/, `/wagers/${index}$2`);
      }
    });
  }
  function add(wager) {
    const remove = () => (row.remove(), renumber());
    const cross = button("×", remove, { class: "plain close", "aria-label": "Remove this wager" });
    const row = h("div.wager-row", wagerRow(wager, table, options), cross);
    rows.append(row);
  }
  wagers?.forEach(add);
  renumber();
  const more = button("Add a wager", () => {
    add({});
    prefixed(rows.lastChild, rows.closest("[data-prefix]")?.dataset.prefix ?? "");
    renumber();
  });
  return h("fieldset.wide", h("legend", "Wagers"), rows, more);
}

function handFields(body, table) {
  const sides = table.game === "baccarat_banque" ? ["right", "left", "banker"] : ["player", "banker"];
  const cards = body.cards
    ? cardsField("/cards", "Cards, in dealing order", body.cards, { wide: true })
    : sides.map((side) => sideField(`/${side}`, `${label(side)}'s cards`, body[side]));
  const hint = "Checked against the cards.";
  const outcome = choiceField("/outcome", "Outcome", body.outcome, [...OPTIONAL, ...choices(OUTCOMES)], { hint });
  return [cards, sides.length === 2 && outcome, dealerField(body), wagerRows(body.wagers, table)];
}

const FIELDS = {
  hands: handFields,
  misdeals: (body, table) => [
    reasonField(body, true),
    cardsField("/cards", "Cards shown", body.cards),
    dealerField(body),
    body.wagers?.length > 0 && wagerRows(body.wagers, table, { dead: true }),
  ],
  shoes: (body) => [
    textField("/burn", "Burn card", body.burn, { hint: "The card shown after the shuffle, like 7H." }),
    checkField("/carry", "Carry open tabs into the new shoe (an exception)", body.carry),
  ],
  commission: (body, { digits }) => [
    choiceField("/action", "Action", body.action, choices(["collect", "refund", "waive", "write_off"])),
    moneyField("/amount", "Amount", body.amount, { digits, required: true }),
    holderFields(body),
    reasonField(body),
    dealerField(body),
  ],
  movements: (body, { digits }) => [
    moneyField("/amount", "Amount", body.amount, { digits, required: true }),
    choiceField("/type", "Type", body.type, choices(hasRole("supervisor") ? MOVEMENTS : [body.type])),
    holderFields(body),
    reasonField(body),
    dealerField(body),
  ],
  opener: (body, table) => [
    chipsField("opener", "Chips in the tray", body, table),
    textField("/name", "Name", body.name),
  ],
  closer: (body, table) => [chipsField("closer", "Chips in the tray", body, table)],
  count: (body, table) => [
    chipsField("cash", "Cash in the drop box", body, table),
    !isHouseBanked(table) && chipsField("cagnotte", "Cagnotte's box", body, table),
  ],
};

function prefixed(element, prefix) {
  for (const control of element.querySelectorAll("[name]")) control.name = prefix + control.name;
  return element;
}

/** `prefix` is where the body lies in the request, if it is not the whole of it. */
export const requestFields = (type, body, table, prefix = "") =>
  prefixed(h("div.fields.wide", { "data-prefix": prefix }, FIELDS[type](body, table)), prefix);
