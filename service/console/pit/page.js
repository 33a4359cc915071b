// The floor at a glance, refreshing by itself.

import { get } from "../api/client.js";
import { now } from "../api/clock.js";
import { openEntry } from "../entries/detail.js";
import { entryGrid } from "../entries/summary.js";
import { address } from "../shell/addresses.js";
import { chosenProperty, noProperty, propertyPicker } from "../shell/properties.js";
import { fill, h, redrawer } from "../ui/dom.js";
import { count, money, tile } from "../ui/figures.js";
import { empty, pageHead, panel } from "../ui/panels.js";
import { poll } from "../ui/polling.js";
import { counted, dotted } from "../words/labels.js";
import { difference } from "../words/money.js";
import { exactTime, fullDayName } from "../words/time.js";
import { alertsPanel } from "./alerts.js";
import { tableCard } from "./table-card.js";

const REFRESH_MS = 5000;
const ALERTS_SHOWN = 10;
const HANDS_SHOWN = 10;
const EXCEPTION_COLUMNS = ["recorded", "table", "what", "detail", "marks", "amount", "actor"];
const HAND_COLUMNS = ["when", "table", "what", "particulars", "marks", "dealer", "win"];

const totalTiles = (/** @type {Api["Pit"]["totals"][0]} */ total) =>
  h(
    "div.tiles",
    tile("Win today", money(total.win), total.currency),
    tile("Theoretical", money(total.theoretical_win), "For the bets placed"),
    tile("Against theoretical", money(difference(total.win, total.theoretical_win)), "Win less theoretical"),
    tile("Handle", money(total.handle), counted(total.wagers, "wager")),
    tile("Hands", count(total.hands), counted(total.voids, "void")),
  );

function tableCards(/** @type {Api["Pit"]} */ pit) {
  const cards = pit.tables.map((table) => tableCard(table, pit));
  return [pit.totals.map(totalTiles), cards.length ? h("div.floor", cards) : empty("This property has no tables yet.")];
}

export async function pitPage(parameters, signal) {
  const property = chosenProperty(parameters.property);
  if (!property) return noProperty();
  const [about, floor, exceptions, hands] = [h("span"), h("div.stack"), h("div"), h("div")];
  const open = (entry) => openEntry(entry.table, entry.seq, changed);
  const list = (place, columns, none) =>
    redrawer(place, (entries) => (entries.length ? entryGrid(columns, entries, open) : empty(none)));
  const drawFloor = redrawer(floor, tableCards);
  const alerts = h("div.stack");
  const drawAlerts = redrawer(alerts, (page) => alertsPanel(page, () => changed()));
  const drawExceptions = list(exceptions, EXCEPTION_COLUMNS, "Nothing has been flagged lately.");
  const drawHands = list(hands, HAND_COLUMNS, "No hand has been dealt.");

  async function refresh() {
    const [pit, dealt, raised] = await Promise.all([
      get("/pit", { property: property.id }),
      get("/hands", { property: property.id, descending: true, limit: HANDS_SHOWN }),
      get("/alerts", { property: property.id, acknowledged: false, limit: ALERTS_SHOWN }),
    ]);
    const asOf = `as of ${exactTime(now(), property.timezone).split(", ").at(-1)}`;
    fill(about, dotted(property.name, `Gaming day ${fullDayName(pit.gaming_day)}`, asOf));
    drawAlerts(raised);
    alerts.hidden = !raised.items.length;
    drawFloor(pit);
    drawExceptions(pit.exceptions);
    drawHands(dealt.items);
  }

  await refresh();
  const changed = poll(refresh, REFRESH_MS, signal);
  const all = (view) => h("a", { href: address("audit", { view, property: property.id }) }, `All ${view}`);
  return [
    pageHead("Pit", about, propertyPicker("pit", property)),
    alerts,
    floor,
    panel("New exceptions", exceptions, all("exceptions")),
    panel("Latest hands", hands, all("hands")),
  ];
}
