// The page on the tablet at a table.

import { connection, get, path } from "../api/client.js";
import { noteTable, session, tableNamed } from "../api/session.js";
import { openEntry } from "../entries/detail.js";
import { betsOffered, isHouseBanked } from "../entries/request-fields.js";
import { outboxEvents, waitingAt } from "../outbox/store.js";
import { address, reloadPage } from "../shell/addresses.js";
import { learnOfBook } from "../shell/sign-in.js";
import { h, redrawer } from "../ui/dom.js";
import { tileText } from "../ui/figures.js";
import { empty, pageHead, panel } from "../ui/panels.js";
import { poll } from "../ui/polling.js";
import { dotted, label } from "../words/labels.js";
import { grouped, withoutZeroCents } from "../words/money.js";
import { actionButtons } from "./actions.js";
import { bankTiles } from "./bank.js";
import { history } from "./history.js";
import { play } from "./play.js";
import { roads } from "./roads.js";
import { tabList, withTabsAfter } from "./tabs.js";

const REFRESH_MS = 5000;
const HANDS_SHOWN = 8;

function limits(/** @type {Table} */ { rules, currency }) {
  const [least, most] = [rules.min_bet, rules.max_bet].map((limit) => limit && grouped(withoutZeroCents(limit)));
  const range = least && most ? `${least} to ${most}` : (least && `From ${least}`) || (most && `Up to ${most}`);
  return range ? `${range} ${currency}` : currency;
}

const standing = (/** @type {Table} */ table) =>
  dotted(
    table.retired && "Retired",
    table.name,
    label(table.game),
    limits(table),
    table.shoe ? `Shoe ${table.shoe}, hand ${table.last_number + 1}` : "No shoe yet",
    table.shift ? `Shift ${table.shift}` : "No shift open",
  );

function choice(/** @type {Table} */ table) {
  const place = dotted(table.property, table.pit, table.name);
  const text = tileText(place, table.id, dotted(label(table.game), limits(table)));
  return h("a.tile", { href: address("table", { id: table.id }) }, text);
}

function picker(tables) {
  const choices = tables.length ? h("div.tiles.picker", tables.map(choice)) : empty("No table is set up yet.");
  return [pageHead("Tables", "Choose the table that this device is at."), choices];
}

function dealerInput(table) {
  const storedAs = `pitbook.dealer.${table.id}`;
  const oninput = (event) => sessionStorage.setItem(storedAs, event.target.value);
  const attributes = { "aria-label": "Dealer", placeholder: "Dealer", maxlength: 64, oninput };
  return h("input.dealer", { ...attributes, value: sessionStorage.getItem(storedAs) });
}

function region(draw, spec = "div") {
  const element = h(spec);
  return { element, show: redrawer(element, draw) };
}

function atTable(/** @type {Table} */ first, signal) {
  let [table, hands, cells, confirmedSeq] = [first, null, null, 0];
  const dealerField = dealerInput(table);
  const dealer = () => dealerField.value.trim() || undefined;
  const playing = isHouseBanked(table) ? play(table, dealer, signal) : null;
  const changed = poll(refresh, REFRESH_MS, signal);

  const about = region(standing, "span");
  const buttons = () => actionButtons(() => table, { dealer, dealing: playing?.dealing, changed });
  const actions = region(buttons, "div.controls");
  const tabs = region((open, unsent) => tabList(table, open, unsent, dealer));
  const last = region((dealt, unsent, up) =>
    history(table, dealt, unsent, up, ({ seq }) => openEntry(table.id, seq, changed)),
  );
  const board = region(roads);
  const bank = region(bankTiles);

  async function draw() {
    const unsent = await waitingAt(table.id);
    if (signal.aborted) return;
    about.show(table);
    actions.show(table.shift);
    const settling = unsent.filter((entry) => entry.type === "commission").map((entry) => entry.body);
    tabs.show(table.tabs, settling);
    last.show(hands, unsent, connection.up);
    if (playing) board.show(cells);
    else bank.show(table);
  }

  async function refresh() {
    const state = await get(path("/tables/{table}", table.id));
    // An answer that set out before the last entry went in would bring back a tab that has been collected.
    if (state.seq < confirmedSeq || signal.aborted) return;
    noteTable(state);
    if (playing && String(betsOffered(state)) !== String(betsOffered(first)) && !playing.dealing.cards.length) {
      return reloadPage();
    }
    const moved = state.seq !== table.seq || !hands;
    const [found, drawn] = await Promise.all([
      moved && get("/hands", { table: table.id, descending: true, limit: HANDS_SHOWN }),
      moved && playing && state.shoe && get(path("/tables/{table}/shoes/{shoe}/roads", table.id, state.shoe)),
    ]);
    if (state.seq < confirmedSeq) return;
    table = state;
    if (moved) [hands, cells] = [found.items, drawn];
    await draw();
  }

  function confirmed(/** @type {CustomEvent<Entry[]>} */ { detail: entries }) {
    if (entries[0].table !== table.id) return;
    confirmedSeq = Math.max(confirmedSeq, ...entries.map((entry) => entry.seq));
    table = withTabsAfter(table, entries);
    changed();
  }

  outboxEvents.addEventListener("recorded", confirmed, { signal });
  outboxEvents.addEventListener("change", draw, { signal });
  connection.addEventListener("change", draw, { signal });
  draw();
  changed();

  const lastHands = panel("Last hands", last.element);
  const beside = playing && h("div.stack", panel("Tabs", tabs.element), lastHands);
  return [
    pageHead(table.id, about.element, dealerField, actions.element),
    playing ? [playing.element, h("div.play", beside, panel("Roads", board.element))] : [bank.element, lastHands],
  ];
}

export async function tablePage({ id }, signal) {
  if (id) await learnOfBook(id);
  signal.throwIfAborted();
  const { tables } = session();
  const table = tableNamed(id) ?? (tables.length === 1 && !id && tables[0]);
  return table ? atTable(table, signal) : picker(tables.filter(({ retired }) => !retired));
}
