// The open tabs, each collected with one tap.

import { enter } from "../outbox/sender.js";
import { button, h, redrawer } from "../ui/dom.js";
import { following } from "../ui/fieldsets.js";
import { money } from "../ui/figures.js";
import { choiceField, textField } from "../ui/forms.js";
import { empty, explain, panel, toast } from "../ui/panels.js";
import { choices, holderName, label } from "../words/labels.js";
import { accounting, isNegative, magnitude } from "../words/money.js";
import { approvalIfNeeded, askForEntry, catchUp } from "./entering.js";
import { doubtOfCollection, FORGIVING, faultsOf } from "./model/checks.js";
import { amountField } from "./movements.js";

/** @typedef {import("./model/table-model.js").TableModel} TableModel */
/** @typedef {import("./model/tabs.js").Tab} Tab */

const actionOn = (/** @type {Tab} */ { balance }) => (isNegative(balance) ? "refund" : "collect");

function askForTab(/** @type {TableModel} */ model, /** @type {Tab} */ tab) {
  const actions = isNegative(tab.balance) ? ["refund"] : ["collect", ...FORGIVING];
  const forgiving = (action) =>
    FORGIVING.includes(action) && [textField("/reason", "Reason", "", { wide: true }), approvalIfNeeded()];
  return askForEntry(model, "commission", {
    title: `Tab of ${holderName(tab)}`,
    about: `It stood at ${accounting(tab.balance)}.`,
    fields: [
      amountField(model.view.table, magnitude(tab.balance)),
      following(choiceField("/action", "Action", actions[0], choices(actions)), forgiving),
    ],
    complete: (typed) => model.signed({ ...typed, patron: tab.patron, seat: tab.seat }),
    doubt: (body) => catchUp(model).then(() => doubtOfCollection(body, model.view)),
  });
}

/** If the tab is no longer what the dealer saw, its form opens and says so. */
async function settleWhole(/** @type {TableModel} */ model, /** @type {Tab} */ tab) {
  const body = { action: actionOn(tab), patron: tab.patron, seat: tab.seat, amount: magnitude(tab.balance) };
  await catchUp(model);
  if (doubtOfCollection(body, model.view) || faultsOf("commission", body, model.view).length) {
    return askForTab(model, tab).requestSubmit();
  }
  await enter(model.view.table.id, "commission", model.signed(body));
  await model.readOutbox();
}

export function tabsPart(/** @type {TableModel} */ model) {
  const list = h("div");
  /** The holders whose tabs are being settled. */
  const settling = new Set();
  const draw = (/** @type {import("./model/view.js").View} */ { tabs }) => show(tabs, [...settling]);

  async function settle(/** @type {Tab} */ tab, { detail: taps }) {
    // The second tap of a double tap may land on the next tab, which has moved up.
    if (taps > 1) return;
    settling.add(holderName(tab));
    draw(model.view);
    await settleWhole(model, tab).catch((error) => toast(explain(error)));
    settling.delete(holderName(tab));
    draw(model.view);
  }
  function line(/** @type {Tab} */ tab) {
    const [name, verb] = [holderName(tab), label(actionOn(tab))];
    const disabled = settling.has(name);
    return h(
      "li",
      h("span.clipped", name),
      money(tab.balance),
      button(verb, (event) => settle(tab, event), { class: "primary", "aria-label": `${verb} ${name}`, disabled }),
      button("Part or waive", () => askForTab(model, tab), { "aria-label": `Part or waive: ${name}`, disabled }),
    );
  }
  const show = redrawer(list, (tabs) => (tabs.length ? h("ul.tabs", tabs.map(line)) : empty("No commission is owed.")));
  return { element: panel("Tabs", list), draw };
}
