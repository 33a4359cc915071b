// What a table's model has of this browser: its storage, its outbox and the server.

import { get, newKey, path } from "../api/client.js";
import { session } from "../api/session.js";
import { enter } from "../outbox/sender.js";
import { outboxEvents, waitingAt } from "../outbox/store.js";
import { toast } from "../ui/panels.js";
import { withConfirmed } from "./model/books.js";

const PATIENCE = { patienceMs: 10_000 };

export const storedAs = (table, part) => `pitbook.table.${table}.${part}`;

const load = (table, part) => JSON.parse(localStorage.getItem(storedAs(table, part)));

/** Play goes on if this fails, since the entries are in the outbox. */
function save(table, part, value) {
  try {
    localStorage.setItem(storedAs(table, part), JSON.stringify(value));
  } catch {
    toast("This browser's storage is full, so the layout would be lost if the page were closed.");
  }
}

async function shoeOf(/** @type {Table} */ { id, shoe, bank_state: banked }) {
  const outcomesOf = (hands) => hands.map(({ outcome }) => outcome).filter(Boolean);
  if (banked) {
    const { hands, figures } = await get(path("/tables/{table}/shoes/{shoe}", id, shoe), {}, PATIENCE);
    return { outcomes: outcomesOf(hands), cagnotte: figures.cagnotte };
  }
  const { bead_plate: beads } = await get(path("/tables/{table}/shoes/{shoe}/roads", id, shoe), {}, PATIENCE);
  return { outcomes: outcomesOf(beads) };
}

/** @returns {import("./model/table-model.js").Device} */
export const deviceAt = (/** @type {string} */ table) => ({
  user: session().me.name,
  load: (part) => load(table, part),
  save: (part, value) => save(table, part, value),
  waiting: () => waitingAt(table),
  enter: (type, body, key) => enter(table, type, body, key),
  newKey,
  server: {
    table: () => get(path("/tables/{table}", table), {}, PATIENCE),
    shoe: shoeOf,
    entriesAfter: async (after) => (await get(path("/tables/{table}/entries", table), { after }, PATIENCE)).items,
  },
});

/** The outbox is sent whichever page is open, and the stored books are all that there is to go by offline. */
export function followBooks() {
  outboxEvents.addEventListener("recorded", (/** @type {CustomEvent<Entry[]>} */ { detail: entries }) => {
    const [{ table }] = entries;
    const books = load(table, "books");
    if (books) save(table, "books", withConfirmed(books, entries));
  });
}
