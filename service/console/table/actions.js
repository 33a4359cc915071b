// What happens at a table between hands: shuffles, misdeals, chips and cash, and the shift.

import { path, post, Refusal } from "../api/client.js";
import { hasRole } from "../api/session.js";
import { requestFields } from "../entries/request-fields.js";
import { enter } from "../outbox/sender.js";
import { waitingAt } from "../outbox/store.js";
import { ask } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { toast } from "../ui/panels.js";
import { counted } from "../words/labels.js";

export function askForEntry(table, type, title, body, { check = null, done = null } = {}) {
  ask({
    title,
    fields: requestFields(type, body, table),
    action: "Record",
    async submit(typed) {
      await check?.(typed);
      await enter(table.id, type, typed);
      done?.();
    },
  });
}

function askForShoe(/** @type {Table} */ table) {
  async function check({ carry }) {
    // With entries still unsent the tabs are not known, and the server decides.
    if (carry || !table.tabs.length || (await waitingAt(table.id)).length) return;
    const detail = `${counted(table.tabs.length, "tab is", "tabs are")} still open. Collect first, or tick this.`;
    throw new Refusal({ detail, errors: [{ pointer: "/carry", detail }] });
  }
  askForEntry(table, "shoes", "New shoe", {}, { check });
}

/** The supervisor must see at once whether entries would move, so this needs the network and an empty outbox. */
function askForShift(/** @type {Table} */ table, changed) {
  const [type, title, route] = table.shift
    ? ["closer", `Close shift ${table.shift}`, path("/tables/{table}/shifts/{shift}/close", table.id, table.shift)]
    : ["opener", "Open a shift", path("/tables/{table}/shifts", table.id)];
  ask({
    title,
    fields: requestFields(type, {}, table),
    action: table.shift ? "Close the shift" : "Open the shift",
    async submit(body, key) {
      const { length: unsent } = await waitingAt(table.id);
      if (unsent) throw new Refusal({ detail: "Wait until this device has sent all of its entries." });
      const entry = await post(route, body, { key });
      toast(`Shift ${entry.shift} is ${table.shift ? "closed" : "open"}.`);
      changed();
    },
  });
}

/** `current()` is the table's state when a button is pressed. `dealing` is absent where patrons bank. */
export function actionButtons(/** @type {() => Table} */ current, { dealer, dealing, changed }) {
  const supervises = hasRole("supervisor");
  const chips = supervises ? "Chips and cash" : "Buy-in";
  const misdeal = () => ({ cards: dealing?.cards, dealer: dealer() });
  const movement = () => ({ type: "buy_in", dealer: dealer() });
  return [
    button(chips, () => askForEntry(current(), "movements", chips, movement())),
    button("Misdeal", () => askForEntry(current(), "misdeals", "Misdeal", misdeal(), { done: () => dealing?.clear() })),
    button("New shoe", () => askForShoe(current())),
    supervises && button(current().shift ? "Close shift" : "Open shift", () => askForShift(current(), changed)),
  ];
}
