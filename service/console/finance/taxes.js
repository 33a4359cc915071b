// A property's taxes, and the other games' revenue that fills their brackets.

import { get, path } from "../api/client.js";
import { codesOf } from "../api/terms.js";
import { h } from "../ui/dom.js";
import { checksField, rowsField } from "../ui/fieldsets.js";
import { figureColumn, money, textColumn } from "../ui/figures.js";
import { checkField, choiceField, moneyField, percentField, textField } from "../ui/forms.js";
import { pageHead } from "../ui/panels.js";
import { choices, dotted, label } from "../words/labels.js";
import { asPercent, grouped } from "../words/money.js";
import { monthName } from "../words/time.js";
import { currenciesAt, currencyField, inputsPanel, MONTH, monthField } from "./inputs.js";

const PLAY = { all: "Gross revenue", rolling: "Rolling win", non_rolling: "All but rolling win" };
const LOSSES = { carry: "Carried forward", drop: "Dropped" };

const bracketFields = (/** @type {Partial<Api["Bracket"]>} */ { rate, up_to: upTo }) => [
  percentField("/rate", "Rate", rate, { required: true }),
  moneyField("/up_to", "Up to", upTo, { placeholder: "The last has no top" }),
];

function taxFields(/** @type {Partial<Api["Tax"]>} */ tax, currencies, /** @type {string[]} */ ids) {
  const adjustments = choices(codesOf("Adjustment"));
  const others = ids.filter((id) => id !== tax.id).map((id) => [id, id]);
  return [
    textField("/id", "Tax", tax.id, { required: true, suggestions: ids }),
    currencyField(currencies, tax.currency),
    monthField("/from", "From", tax.from),
    choiceField("/period", "Brackets fill over a", tax.period ?? "month", choices(codesOf("TaxPeriod"))),
    choiceField("/play", "Base", tax.play ?? "all", Object.entries(PLAY)),
    choiceField("/losses", "Losses are", tax.losses ?? "carry", Object.entries(LOSSES)),
    moneyField("/step", "Rounded to", tax.step, { placeholder: "The smallest unit" }),
    checkField("/included", "The base includes the tax, as with GST", tax.included),
    rowsField("/brackets", "Brackets, lowest first", tax.brackets ?? [{}], bracketFields, { one: "bracket" }),
    checksField("/add", "Added to the base", tax.add, adjustments),
    checksField("/less", "Taken off the base", tax.less, adjustments),
    others.length > 0 && checksField("/net_of", "Net of these taxes", tax.net_of, others),
  ];
}

const lowered = (codes) => codes.map((code) => label(code).toLowerCase()).join(", ");

const baseOf = (/** @type {Api["Tax"]} */ { play, add, less, net_of: netOf, included, losses }) =>
  dotted(
    PLAY[play],
    add.length > 0 && `plus ${lowered(add)}`,
    less.length > 0 && `less ${lowered(less)}`,
    netOf.length > 0 && `net of ${netOf.join(", ")}`,
    included && "tax included",
    `losses ${LOSSES[losses].toLowerCase()}`,
  );

const bracketLine = (/** @type {Api["Bracket"]} */ { rate, up_to: upTo }) =>
  h("div", asPercent(rate), upTo && ` up to ${grouped(upTo)}`);

/** @type {Column<Api["Tax"]>[]} */
const TAX_COLUMNS = [
  textColumn("Tax", (tax) => dotted(tax.id, tax.currency)),
  textColumn("From", (tax) => monthName(tax.from)),
  textColumn("Over a", (tax) => label(tax.period)),
  textColumn("Rates", (tax) => tax.brackets.map(bracketLine)),
  textColumn("Base", (tax) => h("span.wraps", baseOf(tax))),
];

export async function taxesView(/** @type {Owner} */ owner, parameters) {
  const currencies = currenciesAt([owner.property.id]);
  const { items } = await get(path("/properties/{property}/taxes", owner.property.id));
  const ids = [...new Set(items.map(({ id }) => id))];
  return [
    pageHead("Taxes", owner.name),
    inputsPanel(owner, parameters, {
      title: "Taxes",
      below: "/taxes",
      one: "a tax",
      about: "A later month changes a tax from then on. The same month replaces it, and a rate of 0 ends it.",
      columns: TAX_COLUMNS,
      fields: (tax) => taxFields(tax, currencies, ids),
    }),
    inputsPanel(owner, parameters, {
      title: "Other games' revenue",
      below: "/other-revenue",
      one: "a month's revenue",
      about: "The taxable revenue of the games that share their brackets with baccarat.",
      columns: [MONTH, figureColumn("Amount", ({ amount, currency }) => money(amount, { currency }))],
      fields: ({ month, currency, amount }) => [
        monthField("/month", "Month", month),
        currencyField(currencies, currency),
        moneyField("/amount", "Amount", amount, { required: true, least: null }),
      ],
    }),
  ];
}
