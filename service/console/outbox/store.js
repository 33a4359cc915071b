// The entries that the server has not yet confirmed, in the order in which they were made.
//
// They are in IndexedDB because every tab shares it and its transactions run one at a time, so tabs need no lock.
// An entry is `{id, version, table, key, type, body, refusal}`.

import { newKey } from "../api/client.js";
import { now } from "../api/clock.js";

const STORE = "entries";
const otherTabs = new BroadcastChannel("pitbook.outbox");
/** @type {Promise<IDBDatabase>} */
let opened;

/** Sends "change" in every tab, and before it "recorded" with the journal entries that the server confirmed. */
export const outboxEvents = new EventTarget();

const tell = ({ type, detail }) => outboxEvents.dispatchEvent(new CustomEvent(type, { detail }));
otherTabs.onmessage = (event) => tell(event.data);

function announce(type, detail = null) {
  tell({ type, detail });
  otherTabs.postMessage({ type, detail });
}

function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("pitbook.outbox", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id", autoIncrement: true });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact(mode, work) {
  try {
    opened ??= open();
    const transaction = (await opened).transaction(STORE, mode, { durability: "strict" });
    const request = work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    if (mode === "readwrite") announce("change");
    return request?.result;
  } catch (cause) {
    opened = undefined; // A browser may close the database under a page that it has put to sleep.
    throw new Error(`This browser's storage failed (${cause?.name}). Free some space, and try again.`, { cause });
  }
}

/** Acts on each entry only if it is still as it was read, since another tab may have sent or corrected it. */
function whereUnchanged(entries, act) {
  return transact("readwrite", (store) => {
    for (const { id, version } of entries) {
      store.get(id).onsuccess = ({ target: { result } }) => result?.version === version && act(store, result);
    }
  });
}

export const waiting = () => transact("readonly", (store) => store.getAll());
export const waitingAt = async (table) => (await waiting()).filter((entry) => entry.table === table);

/** Gives an entry its time, for good. It is on disk when this resolves, and only once if two tabs give one key. */
export async function append(table, type, body, key = newKey()) {
  const entry = { version: 1, table, key, type, body: { at: now(), ...body }, refusal: null };
  await transact("readwrite", (store) => {
    store.getAll().onsuccess = ({ target: { result } }) => result.some((each) => each.key === key) || store.add(entry);
  });
}

export function confirm(entries, recorded) {
  announce("recorded", recorded);
  return whereUnchanged(entries, (store, { id }) => store.delete(id));
}

export const markRefused = (entry, refusal) =>
  whereUnchanged([entry], (store, stored) => store.put({ ...stored, refusal }));

/** The key stays. A refusal used up none, and if the entry was recorded after all, the server will say so. */
export const correct = (entry, changes) =>
  whereUnchanged([entry], (store, stored) =>
    store.put({ ...stored, ...changes, version: stored.version + 1, refusal: null }),
  );

export const discard = (entry) => whereUnchanged([entry], (store, { id }) => store.delete(id));
