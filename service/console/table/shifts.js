// Opening and closing a shift. The supervisor must see at once whether entries would move, so these need the network.

import { get, NoAnswer, path, Refusal } from "../api/client.js";
import { requestFields } from "../entries/request-fields.js";
import { ask } from "../ui/dialogs.js";
import { controlsOf } from "../ui/forms.js";
import { toast } from "../ui/panels.js";
import { approvalIfNeeded, directly, refusalAt, requireAllSent } from "./entering.js";
import { doubtOfCount } from "./model/checks.js";

/** @typedef {import("./model/table-model.js").TableModel} TableModel */

/** What the tray should hold: by the open shift's play, or else by the last closer, if that is recent. */
async function expectedTray(/** @type {TableModel} */ { view: { table, shift, lines } }) {
  if (!shift) return lines.findLast(({ kind, voided_by: voided }) => kind === "closer" && !voided)?.closer;
  try {
    return (await get(path("/tables/{table}/shifts/{shift}", table.id, shift))).tray.expected;
  } catch (error) {
    throw error instanceof NoAnswer ? new Refusal({ detail: `${error.message} Nothing is saved.` }) : error;
  }
}

export function askForShift(/** @type {TableModel} */ model) {
  const { table, shift } = model.view;
  const [type, title, route] = shift
    ? ["closer", `Close shift ${shift}`, path("/tables/{table}/shifts/{shift}/close", table.id, shift)]
    : ["opener", "Open a shift", path("/tables/{table}/shifts", table.id)];
  const send = directly(model, route);
  let counted;

  /** A count that differs from the books is saved only once it has been typed twice running. */
  async function requireRecount(count) {
    const expected = await expectedTray(model);
    const doubt = expected && count !== counted && doubtOfCount(count, expected, table.digits);
    if (!doubt) return;
    counted = count;
    controlsOf(form).find(({ name }) => name === `/${type}`).value = "";
    throw refusalAt(`/${type}`, `${doubt} Count it again, and type what you find.`);
  }
  async function submit(body) {
    requireAllSent(model);
    await requireRecount(body[type]);
    await send(body);
    toast(`The shift is ${shift ? "closed" : "open"}.`);
  }
  const fields = [requestFields(type, {}, table), approvalIfNeeded()];
  const form = ask({ title, fields, action: shift ? "Close the shift" : "Open the shift", submit, again: send });
}
