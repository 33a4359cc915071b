// The cards of the hand being dealt. The server says who draws next, for the console knows no rules.
//
// When the server does not answer, the dealer taps the cards in dealing order and calls the outcome.
// The server checks the one against the other once it gets the hand.

import { connection, post, Refusal } from "../api/client.js";
import { card, rankName, SUITS, sideOfHand } from "../entries/cards.js";
import { button, fill, h } from "../ui/dom.js";
import { panel } from "../ui/panels.js";
import { label } from "../words/labels.js";

export const RANKS = "A23456789TJQK";
const [FEWEST_CARDS, MOST_CARDS] = [4, 6];
const PATIENCE_MS = 5000;
const CALL_KEYS = { player: "P", tie: "E", banker: "B" };

export const outcomeCalledBy = (key) => Object.keys(CALL_KEYS).find((outcome) => CALL_KEYS[outcome] === key);

function verdict(/** @type {Api["Progress"]} */ { outcome, natural, player, banker }) {
  if (outcome === "tie") return `Tie at ${player.total}`;
  const [high, low] = outcome === "player" ? [player, banker] : [banker, player];
  return `${label(outcome)} wins, ${natural ? "natural " : ""}${high.total} over ${low.total}`;
}

export class Dealing {
  #cards = [];
  /** None of these while it is awaited. @type {{progress?: Api["Progress"], refusal?: Refusal, unaided?: boolean}} */
  #advice = {};
  #asking = Promise.resolve();
  #recording = false;
  #record;
  #felt = h("div.hand");
  #prompt = h("p.prompt", { role: "status" });
  #finish = h("div.finish");

  /** `record(hand)` resolves to whether the hand was stored. */
  constructor(record, signal) {
    this.#record = record;
    const ranks = [...RANKS].map((rank) => button(rankName(rank), () => this.add(rank)));
    const suits = Object.entries(SUITS).map(([suit, sign]) =>
      button(sign, () => this.setSuit(suit), { class: `suit ${suit}`, title: "The last card's suit (optional)" }),
    );
    const undo = button("Undo", () => this.undo(), { class: "undo" });
    const pad = h("div.pad", { role: "group", "aria-label": "Card pad" }, ranks, undo);
    this.element = panel("Cards", [this.#felt, this.#prompt, pad, this.#finish], h("div.suits", suits));
    connection.addEventListener("change", () => connection.up && this.#advice.unaided && this.#ask(), { signal });
    this.#ask();
  }

  get cards() {
    return [...this.#cards];
  }

  get isUnaided() {
    return Boolean(this.#advice.unaided);
  }

  add(rank) {
    if (this.#cards.length < MOST_CARDS && !this.#advice.progress?.outcome) this.#change([...this.#cards, rank]);
  }

  setSuit(suit) {
    if (this.#cards.length) this.#change(this.#cards.with(-1, this.#cards.at(-1)[0] + suit));
  }

  undo() {
    this.#change(this.#cards.slice(0, -1));
  }

  clear() {
    this.#change([]);
  }

  /** Records the hand if it is complete. `called` is the outcome by the dealer's word, needed only when unaided. */
  async finish(called = null) {
    if (this.#recording) return;
    this.#recording = true;
    try {
      await this.#asking;
      const outcome = called ?? this.#advice.progress?.outcome;
      if (!outcome || this.#cards.length < FEWEST_CARDS) return;
      if (!(await this.#record({ cards: this.cards, outcome }))) return;
      this.#cards = [];
      this.#ask();
    } finally {
      this.#recording = false;
    }
  }

  #change(cards) {
    if (this.#recording) return;
    this.#cards = cards;
    this.#ask();
  }

  #ask() {
    const cards = this.#cards;
    const unaided = cards.length > 0 && !connection.up;
    this.#advice = unaided ? { unaided } : {};
    this.#draw();
    this.#asking = Promise.resolve();
    if (unaided || !cards.length) return;
    this.#asking = post("/deal", { cards }, { patienceMs: PATIENCE_MS })
      .then(
        (progress) => ({ progress }),
        (error) => (error instanceof Refusal && error.errors.length ? { refusal: error } : { unaided: true }),
      )
      .then((advice) => {
        if (cards !== this.#cards) return;
        this.#advice = advice;
        this.#draw();
      });
  }

  #draw() {
    const { progress, refusal, unaided } = this.#advice;
    const cards = this.#cards;
    // The first four alternate whatever they are. Whose the others are, only the server can say.
    const opening = (first) => ({ cards: cards.slice(0, FEWEST_CARDS).filter((_, index) => index % 2 === first) });
    const next = progress ? progress.next : cards.length < FEWEST_CARDS && ["player", "banker"][cards.length % 2];
    const sides = ["player", "banker"].map((name, first) =>
      sideOfHand(name, progress?.[name] ?? opening(first), { won: progress?.outcome === name, next: next === name }),
    );
    const drawn = !progress && cards.length > FEWEST_CARDS && cards.slice(FEWEST_CARDS).map(card);
    fill(this.#felt, sides[0], drawn && h("div.side.drawn", h("h3", "Drawn"), h("div.cards", drawn)), sides[1]);
    this.#prompt.className = `prompt ${refusal ? "complaint" : (progress?.outcome ?? "")}`;
    fill(this.#prompt, refusal?.errors[0].detail ?? this.#promptFor(next));
    fill(this.#finish, unaided ? this.#callButtons() : this.#recordButton());
  }

  #promptFor(next) {
    const { progress, unaided } = this.#advice;
    if (next) return this.#cards.length < FEWEST_CARDS ? `Card to ${label(next)}` : `${label(next)} draws`;
    if (unaided) return "Add any draws, then call the hand";
    return progress ? verdict(progress) : "…";
  }

  #recordButton() {
    const disabled = !this.#advice.progress?.outcome;
    return button(["Record hand ", h("kbd", "Enter")], () => this.finish(), { class: "primary", disabled });
  }

  #callButtons() {
    const disabled = this.#cards.length < FEWEST_CARDS;
    return Object.keys(CALL_KEYS).map((outcome) => {
      const text = [outcome === "tie" ? "Tie " : `${label(outcome)} won `, h("kbd", CALL_KEYS[outcome])];
      return button(text, () => this.finish(outcome), { class: `call ${outcome}`, disabled });
    });
  }
}
