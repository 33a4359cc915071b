// The fields of each route that records an entry. They serve to make one, to correct one, and to replace one.

import { isCage } from "../api/books.js";
import { hasRole, zoneOf } from "../api/session.js";
import { codesOf, fieldsOf, kindNamed } from "../api/terms.js";
import { CAGE_FIELDS } from "../cage/fields.js";
import { h } from "../ui/dom.js";
import { rowsField } from "../ui/fieldsets.js";
import * as forms from "../ui/forms.js";
import { choices, label } from "../words/labels.js";

const { cardsField, checkField, choiceField, jsonField, moneyField, sideField, textField, wholeField } = forms;
const MAIN_BETS = ["player", "banker", "tie"];

/** What an entry already has stays a choice, even if this device has not heard of it. */
const including = (code, codes) => choices([...new Set([...codes, code].filter(Boolean))]);
const optional = (code, codes) => [["", "–"], ...including(code, codes)];

export const isHouseBanked = (/** @type {Table} */ table) => "commission" in table.rules;
export const betsOffered = (/** @type {Table} */ table) => [...MAIN_BETS, ...Object.keys(table.rules.side_bets).sort()];

const holderFields = (body) => [textField("/patron", "Patron", body.patron), wholeField("/seat", "Seat", body.seat)];
const dealerField = (body) => textField("/dealer", "Dealer", body.dealer);
const reasonField = ({ reason }, required = false) => textField("/reason", "Reason", reason, { required, wide: true });
const partyFields = (body) => [holderFields(body), reasonField(body), dealerField(body)];

const chipsField = (name, title, body, { digits }) =>
  moneyField(`/${name}`, title, body[name], { digits, least: 0n, required: true });

const rollingField = (body, /** @type {Table} */ table) =>
  isHouseBanked(table) &&
  moneyField("/rolling", "Of which rolling chips", body.rolling, { digits: table.digits, least: 0n });

/** A replacement has its void's reason, and its original's time unless it is given another. */
const boundFields = ({ at }, /** @type {Table} */ table, replacing) => [
  forms.momentField("/at", "Time", zoneOf(table.id), {
    value: at,
    hint: `Left empty, it is ${replacing ? "unchanged" : "now"}.`,
  }),
  checkField("/move_entries", "Move entries into or out of the shift, if this time needs it (an exception)"),
  !replacing && textField("/reason", "Reason for moving them", "", { wide: true }),
];

function wagerRow(wager, /** @type {Table} */ table, { dead = false, unpaid = false }) {
  const { digits } = table;
  const stake = (required) => moneyField("/amount", "Stake", wager.amount, { digits, required });
  const bet = (bets) => choiceField("/bet", "Bet", wager.bet, including(wager.bet, bets));
  const paid = !unpaid && moneyField("/paid", "Paid, if not due", wager.paid, { digits, least: null });
  const types = optional(wager.stake_type, codesOf("StakeType"));
  const type = isHouseBanked(table) && choiceField("/stake_type", "Chips", wager.stake_type, types);
  if (dead) return [holderFields(wager), textField("/bet", "Bet", wager.bet), stake(false), type, paid];
  if (!isHouseBanked(table)) {
    const tableau = table.game === "baccarat_banque" && bet(codesOf("Tableau"));
    return [holderFields(wager), tableau, stake(false), checkField("/banco", "Banco", wager.banco)];
  }
  const methods = optional(wager.commission_method, codesOf("CommissionMethod"));
  const method = choiceField("/commission_method", "Commission", wager.commission_method, methods);
  return [holderFields(wager), bet(betsOffered(table)), stake(true), type, paid, method];
}

const wagerRows = (wagers, table, options = {}) =>
  rowsField("/wagers", "Wagers", wagers, (wager) => wagerRow(wager, table, options), { one: "wager" });

function handFields(body, /** @type {Table} */ table) {
  const sides = table.game === "baccarat_banque" ? ["right", "left", "banker"] : ["player", "banker"];
  const cards = body.cards
    ? cardsField("/cards", "Cards, in dealing order", body.cards, { wide: true })
    : sides.map((side) => sideField(`/${side}`, `${label(side)}'s cards`, body[side]));
  const [hint, outcomes] = ["Checked against the cards.", optional(body.outcome, codesOf("Outcome"))];
  const outcome = choiceField("/outcome", "Outcome", body.outcome, outcomes, { hint });
  return [cards, sides.length === 2 && outcome, dealerField(body), wagerRows(body.wagers, table)];
}

/** @type {Record<string, (body: any, table: Table, replacing: boolean) => unknown[]>} */
const FIELDS = {
  hands: handFields,
  misdeals: (body, table) => [
    reasonField(body, true),
    cardsField("/cards", "Cards shown", body.cards),
    dealerField(body),
    body.wagers?.length > 0 && wagerRows(body.wagers, table, { dead: true }),
  ],
  rounds: (body, table) => [
    textField("/round", "Round", body.round, { required: true }),
    dealerField(body),
    wagerRows(body.wagers, table, { unpaid: true }),
  ],
  shoes: (body) => [
    textField("/burn", "Burn card", body.burn, { hint: "The card shown after the shuffle, like 7H." }),
    checkField("/carry", "Carry open tabs into the new shoe (an exception)", body.carry),
  ],
  commission: (body, { digits }) => [
    choiceField("/action", "Action", body.action, including(body.action, codesOf("TabAction"))),
    moneyField("/amount", "Amount", body.amount, { digits, required: true }),
    partyFields(body),
  ],
  movements: (body, table) => [
    moneyField("/amount", "Amount", body.amount, { digits: table.digits, required: true }),
    choiceField("/type", "Type", body.type, including(body.type, hasRole("supervisor") ? codesOf("MovementType") : [])),
    hasRole("supervisor") && rollingField(body, table),
    partyFields(body),
  ],
  opener: (body, table, replacing) => [
    chipsField("opener", "Chips in the tray", body, table),
    rollingField(body, table),
    textField("/name", "Name", body.name),
    replacing && forms.dayField("/gaming_day", "Gaming day", "", { hint: "Only if the shift is on the wrong day." }),
    boundFields(body, table, replacing),
  ],
  closer: (body, table, replacing) => [
    chipsField("closer", "Chips in the tray", body, table),
    rollingField(body, table),
    boundFields(body, table, replacing),
  ],
  count: (body, table) => [
    chipsField("cash", "Cash in the drop box", body, table),
    !isHouseBanked(table) && chipsField("cagnotte", "Cagnotte's box", body, table),
  ],
};

/** For a kind with no form above. The server says which amounts it allows. */
const describedFields = (kind, body, { digits }) =>
  fieldsOf(kind).map(({ name, sort, codes, required }) => {
    const [pointer, title, value] = [`/${name}`, label(name), body[name]];
    if (codes) return choiceField(pointer, title, value, (required ? including : optional)(value, codes));
    if (sort === "boolean") return checkField(pointer, title, value);
    const field = { money: moneyField, integer: wholeField, string: textField }[sort] ?? jsonField;
    return field(pointer, title, value, { required, digits, least: null });
  });

function rename(/** @type {Element} */ element, renamed) {
  for (const control of forms.controlsOf(element)) control.name = renamed(control.name);
  return element;
}

/** `kind` may be a batch's name for it. `prefix` is where the body lies in the request, if it is not all of it. */
export function requestFields(kind, body, book, prefix = "") {
  const own = isCage(book.id) ? CAGE_FIELDS[kindNamed(kind)?.route] : (FIELDS[kind] ?? FIELDS[kindNamed(kind)?.route]);
  const fields = own?.(body, book, Boolean(prefix)) ?? describedFields(kind, body, book);
  return rename(h("div.fields.wide", fields), (name) => prefix + name);
}
