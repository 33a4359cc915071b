// Every call to the API.

import { noteServerTime } from "./clock.js";
import { endSession, session } from "./session.js";

const PATIENCE_MS = 30_000;

/** A definite no: nothing was recorded. It has the members of the API's problem document. */
export class Refusal extends Error {
  constructor(/** @type {Partial<Api["Problem"]>} */ { detail, status, code, errors = [], index }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.errors = errors;
    this.index = index;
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

/** A route below /v1, with its ids filled in. @type {<R extends Route>(route: R, ...ids: (string | number)[]) => R} */
export const path = (route, ...ids) =>
  /** @type {typeof route} */ (route.replace(/\{\w+\}/g, () => encodeURIComponent(ids.shift())));

export function queryString(query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** Unlike `crypto.randomUUID`, this also works on a page that is served over plain HTTP. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return `console-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

async function exchange(method, address, options) {
  const { query, body, key, secret, patienceMs = PATIENCE_MS, read } = options;
  const headers = secret ? { Authorization: `Bearer ${secret}` } : {};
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

async function problemOf(/** @type {Response} */ response) {
  const { status } = response;
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) return response.json();
  return { status, detail: `Something between this device and Pitbook answered with status ${status}.` };
}

async function call(method, address, options = {}) {
  const { secret = session()?.secret } = options;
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
  if (problem.status === 401 && secret && secret === session()?.secret) endSession(problem.detail);
  throw new Refusal(problem);
}

/** @type {<R extends Route>(route: R, query?: object, options?: object) => Promise<Answer<R>>} */
export const get = (address, query, options) => call("GET", address, { query, ...options });
/** @type {<R extends Route>(route: R, body?: object, options?: object) => Promise<Answer<R, "post">>} */
export const post = (address, body, options) => call("POST", address, { body, ...options });
/** @type {<R extends Route>(route: R, body?: object, options?: object) => Promise<Answer<R, "patch">>} */
export const patch = (address, body, options) => call("PATCH", address, { body, ...options });
/** @type {<R extends Route>(route: R, query?: object, options?: object) => Promise<Answer<R, "delete">>} */
export const remove = (address, query, options) => call("DELETE", address, { query, ...options });

/** Finds out whether a lost connection is back, on a page that would not otherwise ask. */
export function probe() {
  if (!connection.up && session()) get("/me").catch(() => {});
}

/** All of a list's pages. @type {<R extends Route>(route: R, query?: object, options?: object) => Promise<Item<R>[]>} */
export async function every(address, query, options) {
  const items = [];
  let cursor;
  do {
    const page = await call("GET", address, { query: { ...query, limit: 1000, cursor }, ...options });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}
