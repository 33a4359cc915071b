// Chips, cash and credit that change hands other than by play.

import { get, NoAnswer, path, Refusal } from "../api/client.js";
import { hasRole } from "../api/session.js";
import { codesOf } from "../api/terms.js";
import { approvedBy } from "../outbox/approval.js";
import { button, h } from "../ui/dom.js";
import { following } from "../ui/fieldsets.js";
import { choiceField, clearComplaints, moneyField, readForm, showError, textField, wholeField } from "../ui/forms.js";
import { choices } from "../words/labels.js";
import { grouped } from "../words/money.js";
import { approvalIfNeeded, askForEntry } from "./entering.js";
import { creditLeft, doubtOfMarker } from "./model/checks.js";
import { patronAt, rowsOf } from "./model/layout.js";

/** @typedef {import("./model/table-model.js").TableModel} TableModel */

const CREDIT_PATIENCE_MS = 5000;
const BEYOND_LIMITS = ["table_not_allowed", "property_not_allowed"];
const TAKE_ROLLING = ["fill", "credit", "mispay_recovery"];

export const amountField = (/** @type {Table} */ { digits, currency }, value = "", title = "Amount") =>
  moneyField("/amount", title, value, { digits, currency, required: true });

export function patronField(/** @type {TableModel} */ { view: { layout } }, options = {}) {
  const seated = rowsOf(layout).flatMap((row) => patronAt(layout, row) ?? []);
  return textField("/patron", "Patron", "", { suggestions: seated, ...options });
}

const seatField = () => wholeField("/seat", "Seat", "");

export function askForBuyIn(/** @type {TableModel} */ model) {
  askForEntry(model, "movements", {
    title: "Buy-in",
    fields: [amountField(model.view.table), patronField(model), seatField()],
    complete: (typed) => model.signed({ ...typed, type: "buy_in" }),
  });
}

export function askForChips(/** @type {TableModel} */ model) {
  const { table, bank } = model.view;
  const types = new Set(["fill", ...codesOf("MovementType").filter((type) => !["buy_in", "marker"].includes(type))]);
  const particulars = (type) => [
    amountField(table),
    !["fill", "credit"].includes(type) && [patronField(model), seatField()],
    !bank &&
      TAKE_ROLLING.includes(type) &&
      moneyField("/rolling", "Of which rolling chips", "", { digits: table.digits }),
  ];
  askForEntry(model, "movements", {
    title: "Chips and cash",
    fields: [
      following(choiceField("/type", "Type", "fill", choices([...types]), { wide: true }), particulars),
      textField("/reason", "Reason", "", { wide: true }),
      approvalIfNeeded(),
    ],
    complete: (typed) => model.signed(typed),
  });
}

/** It has `credit` if the cage says, and otherwise `why` not. Where no cage keeps credit, there is none to exceed. */
async function creditOf(/** @type {TableModel} */ model, patron, approver) {
  const { property, currency } = model.view.table;
  const route = path("/properties/{property}/cages/{currency}/patrons/{patron}", property, currency, patron);
  try {
    const read = (options) => get(route, {}, { patienceMs: CREDIT_PATIENCE_MS, ...options });
    return { credit: creditLeft(patron, (await approvedBy(approver, read)).available, model.view) };
  } catch (error) {
    if (error instanceof NoAnswer)
      return { why: "Pitbook cannot be reached, so the credit is not known. Ask the cage." };
    if (BEYOND_LIMITS.includes(error.code)) return { why: "This supervisor may not see credit. Ask the cage." };
    if (error instanceof Refusal && error.status === 404) return { why: "No cage keeps credit here.", unkept: true };
    throw error;
  }
}

export function askForMarker(/** @type {TableModel} */ model) {
  const { table } = model.view;
  const shown = h("output", "The patron's credit is checked first.");
  const [patron, approval] = [patronField(model), approvalIfNeeded()];
  async function lookUp(name, approver) {
    shown.value = "Asking the cage…";
    const found = await creditOf(model, name, approver).finally(() => {
      shown.value = "";
    });
    shown.value = found.why ?? `${name} has ${grouped(found.credit)} ${table.currency} of credit available.`;
    return found;
  }
  async function showCredit() {
    clearComplaints(form);
    try {
      const { patron: name } = readForm(patron);
      if (name) await lookUp(name, approval && readForm(approval).approver);
      else shown.value = "Name the patron first.";
    } catch (error) {
      showError(form, error);
    }
  }
  async function doubt(body, approver) {
    const { credit, why, unkept } = await lookUp(body.patron, approver);
    return credit ? doubtOfMarker(body, credit, table.digits) : !unkept && why;
  }
  if (hasRole("supervisor")) patron.addEventListener("change", showCredit);
  const form = askForEntry(model, "movements", {
    title: "Marker",
    fields: [
      patron,
      amountField(table),
      seatField(),
      approval,
      h("p.wide.credit", shown, button("Show credit", showCredit)),
    ],
    complete: (typed) => model.signed({ ...typed, type: "marker" }),
    doubt,
  });
}
