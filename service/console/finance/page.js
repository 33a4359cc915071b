// Reports, closing, ledgers and their inputs, for one property or one group at a time.

import { address } from "../shell/addresses.js";
import { noProperty } from "../shell/properties.js";
import { h } from "../ui/dom.js";
import { segments } from "../ui/panels.js";
import { budgetView } from "./budget.js";
import { closingView } from "./closing.js";
import { ledgersView } from "./ledgers.js";
import { chosenOwner, ownerPicker } from "./owner.js";
import { ratesView, withoutRates } from "./rates.js";
import { reportView } from "./report.js";
import { taxesView } from "./taxes.js";

const OF_EITHER = { report: ["Report", reportView], closing: ["Close", closingView] };
const OF_A_GROUP = { ...OF_EITHER, rates: ["Rates", ratesView] };
const OF_A_PROPERTY = {
  ...OF_EITHER,
  ledgers: ["Ledgers", ledgersView],
  taxes: ["Taxes", taxesView],
  budget: ["Budget", budgetView],
};

export async function financePage(parameters, signal) {
  const owner = await chosenOwner(parameters);
  if (!owner) return noProperty();
  const views = owner.group ? OF_A_GROUP : OF_A_PROPERTY;
  const view = Object.hasOwn(views, parameters.view) ? parameters.view : "report";
  const { period } = parameters;
  const links = Object.entries(views).map(([name, [title]]) => [
    title,
    address("finance", { ...owner.place, view: name, period }),
    name === view,
  ]);
  const bar = h("div.controls.spread", segments("View", links), ownerPicker(owner, { view }));
  const drawn = Promise.resolve(views[view][1](owner, { ...parameters, ...owner.place, view }, signal));
  return [bar, await drawn.catch((error) => withoutRates(owner, error))];
}
