// A tablet with no browser, whose network does only what a test says, one step at a time.
//
// Each entry also goes at once to the table's twin, whose state is thus what the tablet should be showing.

import assert from "node:assert/strict";
import { TableModel } from "../../../service/console/table/model/table-model.js";
import { given } from "./given.js";

let keys = 0;
const newKey = () => `key-${++keys}`;

/** It gives the answer's body, which for a refusal has a `code`. */
export async function call(route, body = undefined, role = "terminal") {
  const response = await fetch(`${given.address}/v1/tables/${route}`, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: {
      Authorization: `Bearer ${given.keys[role]}`,
      "Content-Type": "application/json",
      "Idempotency-Key": newKey(),
    },
  });
  return response.json();
}

export async function outcomesAt({ id, shoe, game }) {
  if (!shoe || game === "baccarat_banque") return [];
  return (await call(`${id}/shoes/${shoe}/roads`)).bead_plate.map(({ outcome }) => outcome);
}

export class Tablet {
  outbox = [];
  /** The twin's entry for each key. */
  twinned = new Map();
  /** While it is set, the page is being closed: the outbox still takes an entry, but nothing else is saved. */
  closing = false;
  #stored = {};
  #clock = Date.now() - 3_600_000;
  #lateAnswers = [];
  /** A reading that is under way: `resume` hands it the answer that it waits for, and `paused` says that it waits. */
  #reading = null;

  constructor(signedInWith) {
    this.signedInWith = signedInWith;
    this.id = signedInWith.id;
    this.twin = `${this.id}-twin`;
  }

  /** Answers that were on their way are lost. */
  async reload() {
    [this.#lateAnswers, this.#reading, this.closing] = [[], null, false];
    this.model = await TableModel.open(this.signedInWith, {
      user: "terminal",
      load: (part) => JSON.parse(this.#stored[part] ?? "null"),
      save: (part, value) => this.closing || Object.assign(this.#stored, { [part]: JSON.stringify(value) }),
      waiting: async () => structuredClone(this.outbox),
      enter: (type, body, key) => this.#append(type, body, key),
      newKey,
      server: {
        table: () => this.#slowly(call(this.id)),
        shoe: (table) => this.#slowly(outcomesAt(table).then((outcomes) => ({ outcomes }))),
        entriesAfter: (seq) => this.#slowly(call(`${this.id}/entries?after=${seq}`).then(({ items }) => items)),
      },
    });
  }

  async enter(type, body, { refusable = false } = {}) {
    await this.#append(type, body, newKey(), refusable);
    await this.model.readOutbox();
  }

  /** Sends up to `most` entries. Their answer comes "now", "late" or "never". */
  async send(most, answered) {
    const refusedAt = this.outbox.findIndex(({ refusal }) => refusal);
    const part = this.outbox.slice(0, refusedAt < 0 ? most : Math.min(most, refusedAt));
    if (!part.length) return;
    const events = part.map(({ key, type, body }) => ({ key, type, body }));
    const { items, index, code } = await call(`${this.id}/batch`, { events });
    if (index > 0) return this.send(index, answered);
    assert.ok(items || !this.twinned.has(part[0].key), `${code}: ${JSON.stringify(part[0])}`);
    const hear = () => {
      if (items) this.model.confirm(items);
      else part[0].refusal = { code };
      this.outbox = this.outbox.filter((entry) => !(items && part.includes(entry)));
      return this.model.readOutbox();
    };
    if (answered === "now") await hear();
    if (answered === "late") this.#lateAnswers.push(hear);
  }

  async hearLateAnswer() {
    await this.#lateAnswers.pop()?.();
  }

  async discardRefused() {
    this.outbox = this.outbox.filter(({ refusal }) => !refusal);
    await this.model.readOutbox();
  }

  /** Takes a reading of the books one request further. */
  readOn() {
    return new Promise((paused, failed) => {
      if (this.#reading) return Object.assign(this.#reading, { paused }).resume();
      const reading = { paused, resume: null };
      this.#reading = reading;
      const ended = () => {
        this.#reading = null;
        reading.paused();
      };
      this.model.readBooks().then(ended, failed);
    });
  }

  async catchUp() {
    while (this.outbox.length) await this.send(500, "now").then(() => this.discardRefused());
    while (this.#reading) await this.readOn();
    do await this.readOn();
    while (this.#reading);
  }

  async #slowly(request) {
    const answer = await request;
    await new Promise((resume) => Object.assign(this.#reading, { resume }).paused());
    return answer;
  }

  async #append(type, body, key, refusable = false) {
    assert.ok(!this.twinned.has(key), "An entry was made twice.");
    this.#clock += 1000;
    const entry = JSON.parse(JSON.stringify({ key, type, body: { at: new Date(this.#clock), ...body } }));
    this.outbox.push(entry);
    if (refusable) return;
    const recorded = await call(`${this.twin}/${type}`, entry.body);
    assert.ok(recorded.seq, `The page let through ${JSON.stringify(entry)}, but: ${recorded.detail}`);
    this.twinned.set(key, recorded);
  }
}
