// Every call to the API.

import { noteServerTime } from "./clock.js";
import { endSession, session } from "./session.js";

const PATIENCE_MS = 30_000;

/** A definite no: nothing was recorded. It has the members of the API's problem document. */
export class Refusal extends Error {
  constructor({ detail, status, code, errors = [], index }) {
    super(detail);
    Object.assign(this, { status, code, errors, index });
  }
}

/** No answer to rely on: a write may or may not have been recorded. */
export class NoAnswer extends Error {}

/** Sends "change" when `up` does. */
export const connection = Object.assign(new EventTarget(), { up: true });

function noteConnection(up) {
  if (connection.up === up) return;
  connection.up = up;
  connection.dispatchEvent(new Event("change"));
}

let drops = 0;
addEventListener("offline", () => {
  drops += 1;
  noteConnection(false);
});

/** Tags a path below /v1, and escapes the ids in it. */
export const path = (parts, ...ids) => String.raw({ raw: parts }, ...ids.map(encodeURIComponent));

export function queryString(query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** Unlike `crypto.randomUUID`, this also works on a page that is served over plain HTTP. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return `console-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

async function exchange(method, address, { query, body, key, secret, patienceMs = PATIENCE_MS, read }) {
  const headers = { Authorization: `Bearer ${secret}` };
  if (body) headers["Content-Type"] = "application/json";
  if (key) headers["Idempotency-Key"] = key;
  const askedAt = Date.now();
  const response = await fetch(`/v1${address}${queryString(query)}`, {
    method,
    headers,
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(patienceMs),
  });
  if (!response.ok) return { problem: await problemOf(response) };
  const answer = await (read ? read(response) : response.json());
  noteServerTime(response.headers.get("Date"), askedAt);
  return { answer };
}

async function problemOf(response) {
  const { status } = response;
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) return response.json();
  return { status, detail: `Something between this device and Pitbook answered with status ${status}.` };
}

async function call(method, address, options = {}) {
  const secret = options.secret ?? session()?.secret;
  const dropsBefore = drops;
  const { answer, problem } = await exchange(method, address, { ...options, secret }).catch((cause) => {
    noteConnection(false);
    throw new NoAnswer("Pitbook cannot be reached.", { cause });
  });
  // A 500 is one request's failure, and the statuses above it say that the service or its database is away.
  // An answer that was on its way when the network dropped says nothing about now.
  if (drops === dropsBefore) noteConnection(!(problem?.status > 500));
  if (problem?.status >= 500) throw new NoAnswer(problem.detail);
  if (!problem) return answer;
  if (problem.code === "key_unknown" && secret === session()?.secret) endSession(problem.detail);
  throw new Refusal(problem);
}

export const get = (address, query, options) => call("GET", address, { query, ...options });
export const post = (address, body, options) => call("POST", address, { body, ...options });

/** Finds out whether a lost connection is back, on a page that would not otherwise ask. */
export function probe() {
  if (!connection.up && session()) get("/me").catch(() => {});
}

/** The items of every page of a list. */
export async function every(address, query, options) {
  const items = [];
  let cursor;
  do {
    const page = await get(address, { ...query, limit: 1000, cursor }, options);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}
