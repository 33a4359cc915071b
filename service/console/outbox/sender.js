// Sends the stored entries, online or not, by the one route: a table's batch.
//
// An entry leaves the store only once the server has named it in an answer. Whatever else happens, it is sent again
// under the same key, and the server replays what it already has. So two tabs may well send at once.

import { NoAnswer, Refusal, path, post, probe } from "../api/client.js";
import { mayTouch, worksTheFloor } from "../api/session.js";
import { append, confirm, markRefused, outboxEvents, waiting } from "./store.js";

const MOST_EVENTS = 500;
const RETRY_MS = 3000;
const TOO_LARGE = 413;

let [sending, wanted] = [false, false];

/** Why the last attempt at each table failed, for as long as it does. */
export const setbacks = new Map();

export const asEvent = ({ key, type, body }) => ({ key, type, body });
export const maySend = (table) => worksTheFloor() && mayTouch(table);

/** The table's oldest entries, up to the first that was refused: nothing may overtake that one. */
async function nextPart(table) {
  const entries = (await waiting()).filter((entry) => entry.table === table).slice(0, MOST_EVENTS);
  const refused = entries.findIndex((entry) => entry.refusal);
  return refused < 0 ? entries : entries.slice(0, refused);
}

function refusalOf({ code, message, errors }) {
  const inBody = ({ pointer, detail }) => ({ pointer: pointer.replace(/^\/events\/\d+\/body/, ""), detail });
  return { code, detail: errors[0]?.detail ?? message, errors: errors.map(inBody) };
}

async function deliver(table, part) {
  const { items } = await post(path`/tables/${table}/batch`, { events: part.map(asEvent) });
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
    for (let part; maySend(table) && (part = await nextPart(table)).length;) await sendPart(table, part);
    setbacks.delete(table);
  } catch (error) {
    setbacks.set(table, error.message);
  }
  if (setbacks.get(table) !== before) outboxEvents.dispatchEvent(new Event("change"));
}

export async function send() {
  wanted = true;
  if (sending) return;
  sending = true;
  try {
    while (wanted) {
      wanted = false;
      const tables = (await waiting()).map((entry) => entry.table);
      await Promise.all([...new Set([...tables, ...setbacks.keys()])].map(drain));
    }
  } finally {
    sending = false;
  }
}

/** Stores an entry, and starts sending it. `type` is its route below the table. */
export async function enter(table, type, body) {
  const entry = await append(table, type, body);
  send();
  return entry;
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
