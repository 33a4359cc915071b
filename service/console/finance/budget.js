// A property's budget, and the actual figures of months before its books began.

import { fieldNames } from "../api/terms.js";
import { section } from "../ui/fieldsets.js";
import { figureColumn, money, textColumn } from "../ui/figures.js";
import { choiceField, moneyField } from "../ui/forms.js";
import { pageHead } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { currenciesAt, currencyField, inputsPanel, MONTH, monthField } from "./inputs.js";

const BASES = { budget: "Budget", actual: "Actual, from before these books" };
const LISTED = ["drop", "handle", "win", "gross_revenue", "net_revenue", "contribution"];

export function budgetView(/** @type {Owner} */ owner, parameters) {
  const fields = ({ basis = "budget", month, currency, figures = {} }) => [
    choiceField("/basis", "These figures are", basis, Object.entries(BASES)),
    monthField("/month", "Month", month),
    currencyField(currenciesAt([owner.property.id]), currency),
    section(
      "Figures",
      fieldNames("FiguresToLoad").map((name) =>
        moneyField(`/figures/${name}`, label(name), figures[name], { least: null }),
      ),
    ),
  ];
  return [
    pageHead("Budget and earlier years", `${owner.name} · Reports set their figures against these`),
    inputsPanel(owner, parameters, {
      title: "Months",
      below: "/comparatives",
      one: "a month",
      about: "Leave out a figure that you do not have.",
      columns: [
        MONTH,
        textColumn("Basis", ({ basis }) => label(basis)),
        textColumn("Currency", ({ currency }) => currency),
        ...LISTED.map((name) => figureColumn(label(name), ({ figures }) => money(figures[name]))),
      ],
      fields,
    }),
  ];
}
