// The layout: what each seat has staked on the next hand, and what to pay and take on the last.

import { betsOffered } from "../entries/request-fields.js";
import { button, fill, h } from "../ui/dom.js";
import { clearComplaints, complainAt } from "../ui/forms.js";
import { panel } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { fromUnits, grouped, isZero, magnitude, readAmount, toUnits, withoutZeroCents } from "../words/money.js";

const FIRST_SEATS = 7;
const MOST_SEATS = 14;
const CHIPS = ["5", "25", "100", "500", "1000", "5000"];
const COMMISSION_NOTES = { deduct: "deducted", pay: "to take now", tab: "on the tab" };

/** What the server settled, in the dealer's words. @param {Entry["wagers"][0]} wager */
function instruction({ bet, result, payout, action, commission, commission_method: method }) {
  const [verb, amount] = { win: ["Pay", payout], lose: ["Take", magnitude(payout)], push: ["Push", action] }[result];
  const note = isZero(commission) ? label(bet) : `${grouped(commission)} ${COMMISSION_NOTES[method] ?? label(method)}`;
  return h("div.due", { class: result }, h("b", `${verb} ${grouped(amount)}`), " ", h("small", note));
}

export class Wagers {
  #table;
  #seats = new Map();
  #rows = h("tbody");
  #last = [];
  #chosen = null;
  #more = button("Add a seat", () => {
    this.#addSeat();
    this.#remember();
  });

  constructor(/** @type {Table} */ table) {
    this.#table = table;
    const titles = ["Seat", "Patron", ...betsOffered(table).map(label), "Last hand"];
    const headings = titles.map((title) => h("th", { scope: "col" }, title));
    const head = h("thead", h("tr", headings));
    const chips = CHIPS.map((chip) =>
      button(chip.replace(/000$/, "K"), () => this.#addChip(chip), { class: "chip", "aria-label": `Add ${chip}` }),
    );
    this.element = panel(
      "Wagers",
      [h("div.scrolls", h("table.layout", head, this.#rows)), h("footer.chips", chips, this.#more)],
      button(["Repeat ", h("kbd", "R")], () => this.repeat()),
      button("Clear", () => this.place([])),
    );
    this.#rows.addEventListener("input", () => {
      clearComplaints(this.#rows);
      this.#remember();
    });
    this.#recall();
  }

  get isEmpty() {
    return this.#stakes().every(({ input }) => !input.value.trim());
  }

  /** The wagers as the API takes them, or null after marking the stakes that cannot be read. */
  read() {
    clearComplaints(this.#rows);
    const wagers = this.#typed().map(({ seat, bet, input }) => {
      const patron = this.#seats.get(seat).patron.value.trim() || undefined;
      return { seat, patron, bet, amount: this.#amountIn(input) };
    });
    /** @type {HTMLElement} */ (this.#rows.querySelector("[aria-invalid]"))?.focus();
    return wagers.every((wager) => wager.amount) ? wagers : null;
  }

  /** Takes down the wagers that have just been dealt, and keeps them for Repeat. */
  sweep(wagers) {
    if (wagers.length) this.#last = wagers;
    this.place([]);
    this.showDue([]);
  }

  repeat() {
    this.place(this.#last);
  }

  place(wagers) {
    clearComplaints(this.#rows);
    for (const { seat, bet, input } of this.#stakes()) {
      input.value = withoutZeroCents(wagers.find((wager) => wager.seat === seat && wager.bet === bet)?.amount ?? "");
    }
    this.#remember();
  }

  showDue(settled) {
    for (const [seat, { due }] of this.#seats)
      fill(due, settled.filter((wager) => wager.seat === seat).map(instruction));
  }

  focus() {
    (this.#chosen ?? this.#stakes()[0].input).focus();
  }

  #stakes() {
    return [...this.#seats.values()].flatMap((seat) => seat.stakes);
  }

  #typed() {
    return this.#stakes().filter(({ input }) => input.value.trim());
  }

  #amountIn(input) {
    try {
      return readAmount(input.value.trim() || "0", this.#table.digits, { least: input.value.trim() ? 1n : 0n });
    } catch (error) {
      complainAt(input, error.message);
      return null;
    }
  }

  #addSeat() {
    const seat = this.#seats.size + 1;
    const input = (name, attributes) =>
      h("input", { "aria-label": `Seat ${seat} ${name}`, autocomplete: "off", spellcheck: "false", ...attributes });
    const onfocus = (event) => this.#choose(event.target);
    const stakes = betsOffered(this.#table).map((bet) => {
      return { seat, bet, input: input(label(bet), { inputmode: "decimal", class: `stake ${bet}`, onfocus }) };
    });
    const [patron, due] = [input("patron", { maxlength: 64 }), h("td.dues")];
    const cells = [patron, ...stakes.map((stake) => stake.input)].map((control) => h("td.field", control));
    this.#rows.append(h("tr", h("th", { scope: "row" }, seat), cells, due));
    this.#seats.set(seat, { patron, stakes, due });
    this.#more.hidden = seat === MOST_SEATS;
  }

  #choose(input) {
    this.#chosen?.classList.remove("chosen");
    this.#chosen = input;
    input.classList.add("chosen");
    input.select();
  }

  #addChip(chip) {
    if (!this.#chosen) return this.focus();
    clearComplaints(this.#rows);
    const [{ digits }, staked] = [this.#table, this.#amountIn(this.#chosen)];
    if (!staked) return;
    this.#chosen.value = withoutZeroCents(fromUnits(toUnits(staked, digits) + toUnits(chip, digits), digits));
    this.#remember();
  }

  // The cards are not kept with the layout: a finished hand that came back after a reload could be entered twice.
  #remember() {
    const patrons = [...this.#seats.values()].map(({ patron }) => patron.value);
    const stakes = this.#typed().map(({ seat, bet, input }) => ({ seat, bet, amount: input.value }));
    sessionStorage.setItem(`pitbook.layout.${this.#table.id}`, JSON.stringify({ patrons, stakes, last: this.#last }));
  }

  #recall() {
    const kept = JSON.parse(sessionStorage.getItem(`pitbook.layout.${this.#table.id}`));
    while (this.#seats.size < (kept?.patrons.length ?? FIRST_SEATS)) this.#addSeat();
    if (!kept) return;
    for (const [index, patron] of kept.patrons.entries()) this.#seats.get(index + 1).patron.value = patron;
    this.#last = kept.last;
    this.place(kept.stakes);
  }
}
