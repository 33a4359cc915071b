// The layout: what each seat has staked on the next hand, and what to pay and take on the last.

import { codesOf } from "../api/terms.js";
import { button, fill, h, redrawer } from "../ui/dom.js";
import { clearComplaints, complainAt } from "../ui/forms.js";
import { explain, panel, toast } from "../ui/panels.js";
import { label } from "../words/labels.js";
import * as layouts from "./model/layout.js";
import { BANCO, betsAt, withChip } from "./model/stakes.js";
import { due, remarksOn } from "./remarks.js";

/** @typedef {import("./model/view.js").View} View */

const { linesOf, placeOf, rowName, seatOf } = layouts;
const MOST_SEATS = { baccarat_banque: 10, usual: 14 };
const CHIPS = ["5", "25", "100", "500", "1000", "5000"];

const textInput = (name, attributes) =>
  h("input", { "aria-label": name, autocomplete: "off", spellcheck: "false", ...attributes });

/** Setting a field to what it holds would move its caret. */
function show(/** @type {HTMLInputElement} */ input, text = "") {
  if (input.value !== text) input.value = text;
}

export class Wagers {
  #model;
  /** The grid's fields outlast a change of what they hold, so that one being typed in keeps the focus. */
  #grid = h("table.layout");
  /** @type {Map<string, {place: {row: string, bet: string, type: string}, input: HTMLInputElement}>} */
  #stakes = new Map();
  #rows = new Map();
  /** The place that chips go to. */
  #chosen = null;
  #lastHand = h("th", { scope: "col" });
  #remarks = h("div.remarks", { role: "status" });
  #showGrid = redrawer(this.#grid, (lines, bets) => this.#build(lines, bets));
  #showRemarks = redrawer(this.#remarks, (remarks) => remarks.map(([text, tone]) => h("p", { class: tone }, text)));
  #lock = button("", () => (this.#model.view.locked ? this.#unlock() : this.lock()), { class: "lock" });
  #moreSeats = button("+ Seat", () => this.#model.change((layout) => ({ ...layout, seats: layout.seats + 1 })));
  /** The buttons that change stakes. */
  #staking;

  constructor(/** @type {import("./model/table-model.js").TableModel} */ model) {
    this.#model = model;
    const chips = CHIPS.map((chip) =>
      button(chip.replace(/000$/, "K"), () => this.#addChip(chip), { class: "chip", "aria-label": `Add ${chip}` }),
    );
    const others = model.view.bank ? this.#punterButtons() : this.#typeButtons();
    const repeat = button(["Repeat ", h("kbd", "R")], () => this.repeat());
    const clear = button("Clear", () => this.#restake((layout) => layouts.withStakes(layout, [])));
    this.#staking = [...chips, ...others, repeat, clear];
    const foot = h("footer.chips", chips, h("div.controls", others, this.#moreSeats));
    this.element = panel("Wagers", [h("div.scrolls", this.#grid), this.#remarks, foot], repeat, clear, this.#lock);
  }

  draw(/** @type {View} */ view) {
    const { layout, table, stakes, locked, lastHand } = view;
    // A bet that has been withdrawn keeps its column until its stakes are down.
    this.#showGrid(linesOf(layout), [...new Set([...betsAt(table), ...stakes.map(({ bet }) => bet)])]);
    for (const [name, { input }] of this.#stakes) {
      const stake = stakes.find((each) => placeOf(each) === name);
      show(input, stake?.text);
      input.readOnly = locked;
      input.classList.toggle("chosen", name === this.#chosen && !locked);
      input.classList.toggle("outside", Boolean(stake?.warning));
    }
    for (const [row, { element, patron, showDue }] of this.#rows) {
      show(patron, layout.patrons[row]);
      patron.readOnly = locked;
      element.classList.toggle("banking", table.game === "chemin_de_fer" && view.bank.bank?.seat === Number(row));
      showDue(view.payouts.filter((payout) => payout.row === row));
    }
    this.#lastHand.textContent = lastHand && !lastHand.voided_by ? `Hand ${lastHand.number}` : "Last hand";
    this.#showRemarks(remarksOn(view));
    for (const control of this.#staking) control.disabled = locked;
    this.#moreSeats.hidden = layout.seats >= (MOST_SEATS[table.game] ?? MOST_SEATS.usual);
    this.#lock.hidden = Boolean(view.bank);
    if (this.#lock.dataset.locked === `${locked}`) return;
    this.#lock.dataset.locked = `${locked}`;
    fill(this.#lock, locked ? "Change bets" : ["No more bets ", h("kbd", "N")]);
  }

  /** Marks the stakes that cannot be recorded, and says whether there is none. */
  check() {
    clearComplaints(this.#grid);
    const faulty = this.#model.view.stakes.filter(({ fault }) => fault);
    for (const stake of faulty) complainAt(this.#stakes.get(placeOf(stake)).input, stake.fault);
    if (faulty.length) this.#focusOn(faulty[0]);
    return !faulty.length;
  }

  lock() {
    this.#model.inTurn(async () => {
      if (this.#model.view.bank || !this.check()) return;
      await this.#model.lockBets().catch((error) => toast(`The bets are not locked. ${explain(error)}`));
    });
  }

  repeat() {
    this.#restake((layout) => (layout.repeated.length ? layouts.withStakes(layout, layout.repeated) : layout));
  }

  focus() {
    this.#focusOn(this.#chosenPlace());
  }

  #unlock() {
    this.#model.change((layout) => ({ ...layout, unlocked: true }));
  }

  #restake(change) {
    clearComplaints(this.#grid);
    this.#model.change((layout) => (this.#model.view.locked ? layout : change(layout)));
  }

  #stake(place, text) {
    this.#restake((layout) => layouts.withStake(layout, { ...place, text }));
  }

  #name(row, patron) {
    this.#restake((layout) => layouts.withPatron(layout, row, patron));
  }

  #chosenPlace() {
    return (this.#stakes.get(this.#chosen) ?? [...this.#stakes.values()][0]).place;
  }

  #focusOn(place) {
    this.#stakes.get(placeOf(place))?.input.focus();
  }

  /** Gives the chosen stake another text. With none chosen, a stake would land on a seat that nobody meant. */
  #retype(retyped) {
    if (!this.#stakes.has(this.#chosen)) return toast("Tap a seat's stake first.");
    const { place, input } = this.#stakes.get(this.#chosen);
    this.#model.inTurn(() => {
      try {
        this.#stake(place, retyped(input.value));
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        complainAt(input, error.message);
      }
    });
  }

  #addChip(chip) {
    this.#retype((text) => withChip(text, chip, this.#model.view.table.digits));
  }

  #punterButtons() {
    const stand = () => this.#model.change((layout) => ({ ...layout, standing: layout.standing + 1 }));
    return [button(BANCO, () => this.#retype(() => BANCO)), button("+ Standing", stand)];
  }

  /** Each gives the chosen seat a line for stakes of its type. A match play takes that line and the seat's own. */
  #typeButtons() {
    const openLine = (type) => {
      const place = { ...this.#chosenPlace(), type };
      this.#restake((layout) => layouts.withLine(layout, place));
      this.#focusOn(place);
    };
    const types = codesOf("StakeType").filter((type) => type !== "cash");
    return types.map((type) => button(`+ ${label(type)}`, () => openLine(type)));
  }

  #build(lines, bets) {
    this.#stakes.clear();
    this.#rows.clear();
    const headings = ["Seat", "Patron", ...bets.map(label)].map((title) => h("th", { scope: "col" }, title));
    const rows = lines.map((line) => {
      const cells = bets.map((bet) => h("td.field", this.#stakeInput({ ...line, bet })));
      return line.type === "cash" ? this.#ownLine(line.row, cells) : this.#otherLine(line, cells);
    });
    return [h("thead", h("tr", headings, this.#lastHand)), h("tbody", rows)];
  }

  #stakeInput(place) {
    const name = `${rowName(place.row)} ${label(place.bet)}${place.type === "cash" ? "" : `, ${place.type}`}`;
    const input = textInput(name, {
      inputmode: "decimal",
      class: `stake ${place.bet}`,
      oninput: () => this.#stake(place, input.value),
      onfocus: () => {
        this.#chosen = placeOf(place);
        this.draw(this.#model.view);
        input.select();
      },
    });
    this.#stakes.set(placeOf(place), { place, input });
    return input;
  }

  #ownLine(row, cells) {
    const oninput = () => this.#name(row, patron.value);
    const patron = textInput(`${rowName(row)} patron`, { maxlength: 64, oninput });
    const dues = h("td.dues");
    const heading = h("th", { scope: "row" }, seatOf(row) ?? h("small", "Stands"));
    const element = h("tr", heading, h("td.field", patron), cells, dues);
    this.#rows.set(row, { element, patron, showDue: redrawer(dues, (payouts) => payouts.map(due)) });
    return element;
  }

  #otherLine(line, cells) {
    const remove = () => this.#restake((layout) => layouts.withoutLine(layout, line));
    const name = `Remove seat ${line.row}'s ${line.type} line`;
    const cross = button("×", remove, { class: "plain close", "aria-label": name });
    return h("tr", h("td"), h("td.stake-type", label(line.type), cross), cells, h("td"));
  }
}
