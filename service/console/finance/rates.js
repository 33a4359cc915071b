// A group's rates of exchange.

import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { figureColumn, textColumn } from "../ui/figures.js";
import { decimalField } from "../ui/forms.js";
import { pageHead } from "../ui/panels.js";
import { currenciesAt, currencyField, inputsPanel, MONTH, monthField } from "./inputs.js";

/** What stands in for a report that cannot be translated. Any other error is thrown on. */
export function withoutRates(/** @type {Owner} */ owner, /** @type {import("../api/client.js").Refusal} */ error) {
  if (error.code !== "rate_missing") throw error;
  const mend = h("a", { href: address("finance", { ...owner.place, view: "rates" }) }, "Enter the rates");
  return [pageHead("A rate is missing", owner.name), h("p.callout.warn", error.message, " ", mend)];
}

export function ratesView(/** @type {Owner} */ owner, parameters) {
  const { properties, currency: own } = owner.group;
  const foreign = currenciesAt(properties).filter((code) => code !== own);
  const rateField = (name, title, rate) => decimalField(name, title, rate, { required: true, unit: own });
  return [
    pageHead("Rates of exchange", owner.name),
    inputsPanel(owner, parameters, {
      title: "Rates",
      below: "/rates",
      one: "a month's rates",
      about: `What one unit of the currency is worth in ${own}. The average translates play, and the closing balances.`,
      columns: [
        MONTH,
        textColumn("One unit of", (row) => row.currency),
        figureColumn(`Average, ${own}`, (row) => row.average),
        figureColumn(`Closing, ${own}`, (row) => row.closing),
      ],
      fields: ({ month, currency, average, closing }) => [
        monthField("/month", "Month", month),
        currencyField(foreign, currency),
        rateField("/average", "Average", average),
        rateField("/closing", "Closing", closing),
      ],
    }),
  ];
}
