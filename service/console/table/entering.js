// The one way in which a form at the table becomes an entry. It stays open until the entry is safe, or says why not.

import { connection, newKey, path, post, Refusal } from "../api/client.js";
import { hasRole } from "../api/session.js";
import { approvedRequest, approverFields } from "../outbox/approval.js";
import { enter, refusedSoon } from "../outbox/sender.js";
import { discard } from "../outbox/store.js";
import { inDealersWords } from "../outbox/wording.js";
import { ask } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { checkField } from "../ui/forms.js";
import { toast } from "../ui/panels.js";
import { faultsOf } from "./model/checks.js";

/** @typedef {import("./model/table-model.js").TableModel} TableModel */
/** @typedef {"movements" | "commission" | "shoes" | "misdeals" | "bank"} FormType */
/** @typedef {`/tables/{table}/${FormType | "shifts" | "shifts/{shift}/close" | "entries/{seq}/void"}`} EntryRoute */

const FRESHNESS_PATIENCE_MS = 2000;

export const refusalAt = (pointer, detail) => new Refusal({ detail, errors: [{ pointer, detail }] });

export const approvalIfNeeded = () => !hasRole("supervisor") && approverFields();

/** Another device may have done this already. The page does not wait long to hear. */
export async function catchUp(/** @type {TableModel} */ model) {
  const patience = new Promise((resolve) => setTimeout(resolve, FRESHNESS_PATIENCE_MS));
  if (connection.up) await Promise.race([model.readBooks().catch(() => {}), patience]);
}

/** What goes straight to the server must not overtake the outbox. */
export function requireAllSent(/** @type {TableModel} */ model) {
  if (!connection.up) throw new Refusal({ detail: "This needs the network. Nothing is saved." });
  if (model.view.unsent) throw new Refusal({ detail: "Wait until this tablet has sent all of its entries." });
}

/** Gives a function that sends one form's request, under one key, and takes its entry into the model. */
export function directly(/** @type {TableModel} */ model, /** @type {EntryRoute} */ route) {
  const [request, key] = [approvedRequest(), newKey()];
  return async ({ approver, ...body }) => {
    const entry = await request(approver, (options) => post(route, body, { key, ...options }));
    model.confirm([/** @type {Entry} */ (entry)]);
    void catchUp(model);
  };
}

/** A doubt is put to the dealer with a box to tick, which a double tap cannot do. The tick holds for that body alone. */
function confirmation() {
  const box = h("div.wide.confirmation");
  let asked;
  function require(doubt, body, isTicked) {
    const question = JSON.stringify([doubt, body]);
    if (!doubt || (isTicked && question === asked)) return;
    asked = question;
    fill(box, checkField("/sure", "It is right. Record it as it stands."));
    throw refusalAt("/sure", doubt);
  }
  return { box, require };
}

/** If the server refuses it while the form is still open, it leaves the outbox again, and holds nothing up. */
async function throughOutbox(/** @type {TableModel} */ model, type, body, /** @type {HTMLFormElement} */ form) {
  const [{ id }, key] = [model.view.table, newKey()];
  await enter(id, type, body, key);
  const refused = await refusedSoon(id, key);
  if (refused && form.isConnected) {
    await discard(refused);
    throw new Refusal(inDealersWords(refused.refusal));
  }
  await model.readOutbox();
}

/**
 * `type` is the entry's route below the table. `complete` makes its body from what was typed, `doubt` may give a
 * reason to ask first, and `done` is called with the body once it is safe.
 */
export function askForEntry(
  /** @type {TableModel} */ model,
  /** @type {FormType} */ type,
  { title, about = "", fields = null, action = "Record", complete = (typed) => typed, doubt = null, done = null },
) {
  const { box, require } = confirmation();
  const send = directly(model, /** @type {EntryRoute} */ (`${path("/tables/{table}", model.view.table.id)}/${type}`));
  const sendApproved = ({ approver, sure: _, ...typed }) => send({ approver, ...complete(typed) });
  async function submit({ approver, sure, ...typed }) {
    const body = complete(typed);
    const errors = faultsOf(type, body, model.view);
    if (errors.length) throw new Refusal({ detail: errors[0].detail, errors });
    if (approver) requireAllSent(model);
    require(await doubt?.(body, approver), body, sure);
    if (!form.isConnected) return;
    await (approver ? send({ approver, ...body }) : throughOutbox(model, type, body, form));
    if (!form.isConnected) toast(`${title}: it was entered before the form was closed. See the last entries.`);
    done?.(body);
  }
  const form = ask({ title, about, fields: [fields, box], action, submit, again: sendApproved });
  return form;
}
