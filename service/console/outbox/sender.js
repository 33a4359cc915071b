// Sends the stored entries, online or not, by the one route: a table's batch.
//
// An entry leaves the store only once the server has named it in an answer. Whatever else happens, it is sent again
// under the same key, and the server replays what it already has. So two tabs may well send at once.

import { connection, NoAnswer, newKey, path, post, probe, Refusal } from "../api/client.js";
import { mayTouch, worksTheFloor } from "../api/session.js";
import { oneAtATime } from "../ui/polling.js";
import { append, confirm, markRefused, outboxEvents, waiting, waitingAt } from "./store.js";

const MOST_EVENTS = 500;
const RETRY_MS = 3000;
const VERDICT_PATIENCE_MS = 4000;
const TOO_LARGE = 413;

/** Why the last attempt at each table failed, for as long as it does. */
export const setbacks = new Map();

export const asEvent = ({ key, type, body }) => ({ key, type, body });
export const maySend = (table) => worksTheFloor() && mayTouch(table);

/** The table's oldest entries, up to the first that was refused: nothing may overtake that one. */
async function nextPart(table) {
  if (!maySend(table)) return [];
  const entries = (await waitingAt(table)).slice(0, MOST_EVENTS);
  const refused = entries.findIndex((entry) => entry.refusal);
  return refused < 0 ? entries : entries.slice(0, refused);
}

/** What is wrong with a batch's first entry. A refusal also names the faults of those behind it. */
function refusalOf(/** @type {Refusal} */ { code, message, errors }) {
  const inBody = ({ pointer, detail }) => ({ pointer: pointer.replace(/^\/events\/0\/body/, ""), detail });
  const own = errors.filter(({ pointer }) => pointer.startsWith("/events/0/")).map(inBody);
  return { code, detail: own[0]?.detail ?? message, errors: own };
}

/** `options` may give another person's `secret`. */
export async function deliver(table, part, options = {}) {
  const { items } = await post(path("/tables/{table}/batch", table), { events: part.map(asEvent) }, options);
  if (!part.every(({ key }, index) => items?.[index]?.key === key)) {
    throw new NoAnswer("The answer did not confirm the entries that were sent.");
  }
  await confirm(part, items);
}

async function sendPart(table, part) {
  try {
    await deliver(table, part);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A batch is all or none, so what came before the refused entry goes again by itself. The entry is marked only
    // when it is refused at the head of the queue, with everything before it in the books.
    if (error.index > 0) await sendPart(table, part.slice(0, error.index));
    else if (error.status === TOO_LARGE && part.length > 1) await sendPart(table, part.slice(0, part.length >> 1));
    else if (error.index === 0 || error.status === TOO_LARGE) await markRefused(part[0], refusalOf(error));
    else throw error;
  }
}

async function drain(table) {
  const before = setbacks.get(table);
  try {
    for (let part = await nextPart(table); part.length; part = await nextPart(table)) await sendPart(table, part);
    setbacks.delete(table);
  } catch (error) {
    setbacks.set(table, error.message);
  }
  if (setbacks.get(table) !== before) outboxEvents.dispatchEvent(new Event("change"));
}

export const send = oneAtATime(async () => {
  const tables = (await waiting()).map((entry) => entry.table);
  await Promise.all([...new Set([...tables, ...setbacks.keys()])].map(drain));
});

/** Stores an entry, and starts sending it. `type` is its route below the table. */
export async function enter(/** @type {string} */ table, type, body, key = newKey()) {
  await append(table, type, body, key);
  send();
}

/**
 * Waits a moment for the server's word on a stored entry, so that its form can stay open to show a refusal.
 * It gives the entry if it was refused. If it is recorded, or no word can be had now, it gives nothing.
 */
export async function refusedSoon(table, key) {
  const signal = AbortSignal.timeout(VERDICT_PATIENCE_MS);
  while (true) {
    const change = new Promise((resolve) => {
      outboxEvents.addEventListener("change", resolve, { once: true, signal });
      signal.addEventListener("abort", resolve);
    });
    const entries = await waitingAt(table);
    const place = entries.findIndex((each) => each.key === key);
    if (entries[place]?.refusal) return entries[place];
    const isStuck = !connection.up || setbacks.has(table) || entries.slice(0, place).some(({ refusal }) => refusal);
    if (place < 0 || isStuck || signal.aborted) return undefined;
    await change;
  }
}

export function keepSending() {
  function retry() {
    probe();
    send();
  }
  addEventListener("online", retry);
  addEventListener("navigated", retry);
  setInterval(retry, RETRY_MS);
  retry();
}
