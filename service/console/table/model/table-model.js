// The one model of a table on this device. It has no DOM, and reaches storage and the server only through `device`.

import { lastSeq, read, unread, withConfirmed, withReading } from "./books.js";
import { dealOf, withSuit } from "./cards.js";
import { emptyLayout, swept, withFelt } from "./layout.js";
import { isPushed } from "./stakes.js";
import { viewOf } from "./view.js";

/**
 * `enter` resolves once the entry is in the outbox, which `waiting` lists. It does not store a key twice.
 * @typedef {object} Device
 * @property {string} user Who is signed in.
 * @property {(part: "books" | "layout") => any} load
 * @property {(part: "books" | "layout", value: object) => void} save
 * @property {() => Promise<any[]>} waiting
 * @property {(type: string, body: object, key: string) => Promise<unknown>} enter
 * @property {() => string} newKey
 * @property {{table(): Promise<Table>, shoe(table: Table): Promise<any>, entriesAfter(seq): Promise<Entry[]>}} server
 */

/** Sends "change" when its `view` may have. */
export class TableModel extends EventTarget {
  #device;
  #books;
  /** @type {import("./layout.js").Layout} */
  #layout;
  #outbox = [];
  /** @type {import("./view.js").View} */
  #view = null;
  #reading = Promise.resolve();
  /** While an entry is being stored, what the dealer has done since. @type {(() => void)[] | null} */
  #held = null;

  /** `table` is its state as of signing in, which may be older or newer than what is stored. */
  static async open(/** @type {Table} */ table, /** @type {Device} */ device) {
    const model = new TableModel(table, device);
    await model.readOutbox();
    model.#keep(model.#books);
    model.#lay(model.#layout);
    return model;
  }

  constructor(/** @type {Table} */ table, /** @type {Device} */ device) {
    super();
    this.#device = device;
    const stored = device.load("books");
    this.#books = stored && lastSeq(stored) >= table.seq ? stored : unread(table);
    this.readLayout();
  }

  get view() {
    this.#view ??= viewOf(this.#books, this.#outbox, this.#layout);
    return this.#view;
  }

  get dealer() {
    const { name, typedBy } = this.#layout.dealer;
    return typedBy === this.#device.user ? name : "";
  }

  set dealer(name) {
    this.change((layout) => ({ ...layout, dealer: { name, typedBy: this.#device.user } }));
  }

  /** A request's body, with the dealer's name. */
  signed(body) {
    return { ...body, dealer: this.dealer.trim() || undefined };
  }

  async readOutbox() {
    this.#outbox = await this.#device.waiting();
    this.#changed();
  }

  /** For when another tab has changed it. */
  readLayout() {
    this.#layout = { ...emptyLayout(this.#books.table), ...this.#device.load("layout") };
    this.#changed();
  }

  /** Readings take turns, so that an older one never follows a newer. */
  readBooks() {
    const readOnce = async () => {
      const seqBefore = lastSeq(this.#books);
      const reading = await read(this.#device.server, this.#books);
      if (reading) this.#keep(withReading(this.#books, reading, seqBefore));
    };
    this.#reading = this.#reading.then(readOnce, readOnce);
    return this.#reading;
  }

  /** Takes in entries that the server has just recorded. */
  confirm(/** @type {Entry[]} */ entries) {
    this.#keep(withConfirmed(this.#books, entries));
  }

  /** Storing an entry takes a moment. What is done meanwhile belongs after it, and waits. */
  inTurn(/** @type {() => void} */ action) {
    if (this.#held) this.#held.push(action);
    else action();
  }

  /** @param {(layout: import("./layout.js").Layout) => import("./layout.js").Layout} change */
  change(change) {
    this.inTurn(() => this.#lay(change(this.#layout)));
  }

  addCard(rank) {
    this.change((layout) => {
      const [{ next: side }, key] = [this.view.deal, layout.key ?? this.#device.newKey()];
      return side ? withFelt({ ...layout, key }, [...layout.felt, { card: rank, side }]) : layout;
    });
  }

  addSuit(suit) {
    this.change((layout) => ({ ...layout, felt: withSuit(layout.felt, suit, this.view.lackingSuit) }));
  }

  /** Takes back the last `count` cards. */
  takeBack(count) {
    this.change((layout) => withFelt(layout, layout.felt.slice(0, -count)));
  }

  /** "No more bets". Stakes that were unlocked are only locked again, and their hand will show what changed. */
  async lockBets() {
    const [key, wagers, open] = [this.#device.newKey(), this.#wagers(), this.view.round];
    if (!wagers || this.#held) return;
    const round = open ?? `r-${key.slice(-12)}`;
    this.change((layout) => ({ ...layout, round, unlocked: false }));
    if (!open) await this.#store("rounds", { round, wagers }, key);
  }

  /** If the hand cannot be stored this throws, and the cards and the stakes stay. */
  async recordHand() {
    const [{ deal, obstacle, round }, wagers] = [this.view, this.#wagers()];
    if (!deal.complete || obstacle || !wagers || this.#held) return;
    await this.#store("hands", { ...deal.hand, round: round ?? undefined, wagers }, this.#layout.key);
  }

  /** It is null while a stake has a fault. */
  #wagers() {
    const wagers = this.view.stakes.map(({ wager }) => wager);
    return wagers.every(Boolean) ? wagers : null;
  }

  /** If it fails, what was held is dropped: the next hand's cards must not join those that are still out. */
  async #store(type, body, key) {
    const held = [];
    this.#held = held;
    try {
      await this.#device.enter(type, this.signed(body), key);
      await this.readOutbox();
    } finally {
      this.#held = null;
      this.#lay(this.#layout);
    }
    for (const action of held) this.inTurn(action);
  }

  /**
   * The layout and the outbox are stored apart, and a page can be closed between the two. So a hand leaves the felt
   * whenever its key turns up in the outbox or the books, and is never lost or offered twice.
   */
  #sweepIfStored() {
    const [{ key, felt, stakes }, { table, entries }] = [this.#layout, this.#books];
    if (!key || ![...this.#outbox, ...entries].some((entry) => entry.key === key)) return;
    const { hand } = dealOf(felt, table);
    const pushed = stakes.filter(({ bet }) => isPushed(bet, hand, table));
    this.#layout = swept(this.#layout, pushed);
  }

  #keep(books) {
    this.#books = books;
    this.#device.save("books", books);
    this.#changed();
  }

  #lay(layout) {
    this.#layout = layout;
    this.#device.save("layout", layout);
    this.#changed();
  }

  #changed() {
    this.#sweepIfStored();
    this.#view = null;
    // Drawing now would wipe a field whose typing is held.
    if (!this.#held) this.dispatchEvent(new Event("change"));
  }
}
