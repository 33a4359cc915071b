// The layout: what each seat has staked on the next hand, and what to pay and take on the last.

import { codesOf } from "../api/terms.js";
import { betsOffered } from "../entries/request-fields.js";
import { button, fill, h } from "../ui/dom.js";
import { clearComplaints, complainAt } from "../ui/forms.js";
import { panel } from "../ui/panels.js";
import { dotted, label } from "../words/labels.js";
import { fromUnits, grouped, isZero, readAmount, toUnits, withoutZeroCents } from "../words/money.js";

const FIRST_SEATS = 7;
const MOST_SEATS = 14;
const CHIPS = ["5", "25", "100", "500", "1000", "5000"];
const COMMISSION_NOTES = { deduct: "deducted", pay: "to take now", tab: "on the tab" };

const unlessCash = (type) => (type === "cash" ? undefined : type);
const placeOf = ({ seat, bet, stake_type: type }) => [seat, bet, unlessCash(type)].join();

/** What the server settled, in the dealer's words. @param {Entry["wagers"][0]} wager */
function instruction({ bet, result, payout, action, commission, commission_method: method, stake_type: type }) {
  const [verb, amount] = { win: ["Pay", payout], lose: ["Take", action], push: ["Push", action] }[result];
  const note = isZero(commission) ? label(bet) : `${grouped(commission)} ${COMMISSION_NOTES[method] ?? label(method)}`;
  const staked = result === "win" && type === "coupon" ? "take the coupon" : unlessCash(type);
  return h("div.due", { class: result }, h("b", `${verb} ${grouped(amount)}`), " ", h("small", dotted(note, staked)));
}

const seatInput = (seat, name, attributes) =>
  h("input", { "aria-label": `Seat ${seat} ${name}`, autocomplete: "off", spellcheck: "false", ...attributes });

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
    const otherStakes = codesOf("StakeType")
      .filter(unlessCash)
      .map((type) =>
        button(`+ ${label(type)}`, () => this.#openLine(type), {
          title: `A line for the chosen seat's ${type} stakes`,
        }),
      );
    const foot = h("footer.chips", chips, h("div.controls", otherStakes, this.#more));
    this.element = panel(
      "Wagers",
      [h("div.scrolls", h("table.layout", head, this.#rows)), foot],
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
    const wagers = this.#typed().map(({ input, ...place }) => {
      const patron = this.#seats.get(place.seat).patron.value.trim() || undefined;
      return { ...place, patron, amount: this.#amountIn(input) };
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
    for (const { seat, stake_type: type } of wagers) if (unlessCash(type)) this.#addLine(seat, type);
    for (const stake of this.#stakes()) {
      stake.input.value = withoutZeroCents(wagers.find((wager) => placeOf(wager) === placeOf(stake))?.amount ?? "");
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
    const stakes = this.#newStakes(seat);
    const [patron, due] = [seatInput(seat, "patron", { maxlength: 64 }), h("td.dues")];
    const cells = [patron, ...stakes.map((stake) => stake.input)].map((control) => h("td.field", control));
    this.#rows.append(h("tr", h("th", { scope: "row" }, seat), cells, due));
    this.#seats.set(seat, { patron, stakes, due });
    this.#more.hidden = seat === MOST_SEATS;
  }

  #newStakes(seat, type = undefined) {
    const onfocus = (event) => this.#choose(event.target);
    return betsOffered(this.#table).map((bet) => {
      const name = type ? `${label(bet)}, ${type}` : label(bet);
      const input = seatInput(seat, name, { inputmode: "decimal", class: `stake ${bet}`, onfocus });
      return { seat, bet, stake_type: type, input };
    });
  }

  /** A line below a seat's own, for its stakes of another type. A match play takes both lines. */
  #addLine(number, type) {
    const seat = this.#seats.get(number);
    if (!seat || seat.stakes.some((stake) => stake.stake_type === type)) return;
    const stakes = this.#newStakes(number, type);
    const remove = () => {
      row.remove();
      seat.stakes = seat.stakes.filter((stake) => !stakes.includes(stake));
      if (!this.#chosen?.isConnected) this.#chosen = null;
      this.#remember();
    };
    const cross = button("×", remove, { class: "plain close", "aria-label": `Remove seat ${number}'s ${type} line` });
    const cells = stakes.map(({ input }) => h("td.field", input));
    const row = h("tr", h("td"), h("td.stake-type", label(type), cross), cells, h("td"));
    seat.stakes.at(-1).input.closest("tr").after(row);
    seat.stakes.push(...stakes);
  }

  #openLine(type) {
    const chosen = this.#stakes().find(({ input }) => input === this.#chosen) ?? this.#stakes()[0];
    this.#addLine(chosen.seat, type);
    const wanted = placeOf({ ...chosen, stake_type: type });
    this.#stakes()
      .find((stake) => placeOf(stake) === wanted)
      .input.focus();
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
    const stakes = this.#typed().map(({ input, ...place }) => ({ ...place, amount: input.value }));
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
