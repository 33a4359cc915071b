// The page on the tablet at a table. Each part is `{element, draw(view)}`, and shows only what the model has.

import { session, tableNamed } from "../api/session.js";
import { outboxEvents } from "../outbox/store.js";
import { address } from "../shell/addresses.js";
import { learnOfBook } from "../shell/sign-in.js";
import { h, redrawer } from "../ui/dom.js";
import { tileText } from "../ui/figures.js";
import { empty, pageHead, panel } from "../ui/panels.js";
import { poll } from "../ui/polling.js";
import { dotted, label } from "../words/labels.js";
import { limitsText } from "../words/money.js";
import { actionButtons } from "./actions.js";
import { bankPart } from "./bank.js";
import { dealingPart } from "./dealing.js";
import { deviceAt, storedAs } from "./device.js";
import { historyPart } from "./history.js";
import { listenToKeys } from "./keyboard.js";
import { cellsOf } from "./model/roads.js";
import { TableModel } from "./model/table-model.js";
import { roads } from "./roads.js";
import { tabsPart } from "./tabs.js";
import { Wagers } from "./wagers.js";

/** @typedef {import("./model/view.js").View} View */

const REFRESH_MS = 5000;

function choice(/** @type {Table} */ table) {
  const place = dotted(table.property, table.pit, table.name);
  const text = tileText(place, table.id, dotted(label(table.game), limitsText(table)));
  return h("a.tile", { href: address("table", { id: table.id }) }, text);
}

function picker(tables) {
  const choices = tables.length ? h("div.tiles.picker", tables.map(choice)) : empty("No table is set up yet.");
  return [pageHead("Tables", "Choose the table that this device is at."), choices];
}

function headPart(/** @type {TableModel} */ model) {
  const [place, about, actions] = [h("span.place"), h("span"), h("div.controls")];
  const dealer = h("input.dealer", { "aria-label": "Dealer", placeholder: "Dealer", maxlength: 64 });
  dealer.addEventListener("input", () => {
    model.dealer = dealer.value;
  });
  const showActions = redrawer(actions, (shift) => actionButtons(model, shift));
  function draw(/** @type {View} */ { table, shoe, number, shift }) {
    place.textContent = shoe ? `Shoe ${shoe}, hand ${number + 1}` : "No shoe yet";
    const working = shift ? `Shift ${shift}` : "No shift open";
    about.textContent = dotted(table.retired && "Retired", table.name, label(table.game), limitsText(table), working);
    if (dealer.value !== model.dealer) dealer.value = model.dealer;
    showActions(shift);
  }
  return { element: pageHead([model.view.table.id, " ", place], about, dealer, actions), draw };
}

function roadsPart() {
  const board = h("div");
  const show = redrawer(board, (outcomes) => roads(cellsOf(outcomes)));
  return { element: panel("Roads", board), draw: (/** @type {View} */ { outcomes }) => show(outcomes) };
}

function keepInStep(/** @type {TableModel} */ model, signal) {
  const { id } = model.view.table;
  const refresh = poll(() => model.readBooks(), REFRESH_MS, signal);
  function confirmed(/** @type {CustomEvent<Entry[]>} */ { detail: entries }) {
    if (entries[0].table !== id) return;
    model.confirm(entries);
    refresh();
  }
  outboxEvents.addEventListener("recorded", confirmed, { signal });
  outboxEvents.addEventListener("change", () => model.readOutbox(), { signal });
  addEventListener("storage", ({ key }) => key === storedAs(id, "layout") && model.readLayout(), { signal });
  refresh();
}

async function atTable(/** @type {Table} */ table, signal) {
  const model = await TableModel.open(table, deviceAt(table.id));
  const wagers = new Wagers(model);
  const dealing = dealingPart(model, () => wagers.check());
  const head = headPart(model);
  const left = [wagers, !table.bank_state && tabsPart(model), historyPart(model)].filter(Boolean);
  // Banque has two results to a hand, and so no one road.
  const right = [table.bank_state && bankPart(model), dealing, table.game !== "baccarat_banque" && roadsPart()];
  const columns = [left, right.filter(Boolean)];
  function draw() {
    for (const part of [head, ...columns.flat()]) part.draw(model.view);
  }
  model.addEventListener("change", draw, { signal });
  draw();
  keepInStep(model, signal);
  listenToKeys(model, dealing, wagers, signal);
  const stack = (parts) => h("div.stack", ...parts.map(({ element }) => element));
  return [head.element, h("div.play", { class: table.game }, columns.map(stack))];
}

export async function tablePage({ id }, signal) {
  if (id) await learnOfBook(id);
  signal.throwIfAborted();
  const { tables } = session();
  const table = tableNamed(id) ?? (tables.length === 1 && !id && tables[0]);
  return table ? atTable(table, signal) : picker(tables.filter(({ retired }) => !retired));
}
