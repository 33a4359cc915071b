// The floor at a glance, refreshing by itself.

import { get } from "../api/client.js";
import { entriesBehind, recordedToday } from "../audit/addresses.js";
import { learnOfBooks, openEntry } from "../entries/detail.js";
import { entryGrid, takings } from "../entries/summary.js";
import { address } from "../shell/addresses.js";
import { fill, h, redrawer } from "../ui/dom.js";
import { count, money, moneyText, tile } from "../ui/figures.js";
import { empty, panel } from "../ui/panels.js";
import { keepFresh } from "../ui/polling.js";
import { counted } from "../words/labels.js";
import { difference, isNegative, isZero, magnitude } from "../words/money.js";
import { fullDayName } from "../words/time.js";
import { latestAlerts } from "./alerts.js";
import { behindTheoretical, houseBanks } from "./table-card.js";
import { tableCards } from "./tables.js";

const REFRESH_MS = 5000;
const ALERTS_SHOWN = 3;
const HANDS_SHOWN = 10;

/** @typedef {Api["Pit"]["totals"][0]} Total */

function againstTheoretical(/** @type {Total} */ { win, theoretical_win: theoretical, currency }) {
  const luck = difference(win, theoretical);
  return `Win is ${moneyText(magnitude(luck), currency)} ${isNegative(luck) ? "below" : "above"} it`;
}

/** A retired table is not among `tables`, and its play is still in the totals. */
function totalTiles(/** @type {Total} */ total, /** @type {Api["Pit"]} */ { property, gaming_day: day, tables }) {
  const { currency } = total;
  const own = tables.filter((table) => table.currency === currency);
  const behind = (figure) => entriesBehind({ property, currency, booked_from: day, booked_to: day, figure });
  const sum = (title, figure, note) => tile(title, money(total[figure], { currency }), note, behind(figure));
  return h(
    "div.tiles",
    { role: "group", "aria-label": `Today in ${currency}` },
    (own.some(houseBanks) || !isZero(total.win) || !isZero(total.handle)) && [
      sum("Win", "win", "After commission"),
      tile(
        "Theoretical",
        money(total.theoretical_win, { currency }),
        againstTheoretical(total),
        behindTheoretical({ property, day, currency }),
      ),
      sum("Handle", "handle", counted(total.wagers, "wager")),
    ],
    (!own.every(houseBanks) || !isZero(total.cagnotte)) && sum("Cagnotte", "cagnotte", "Where patrons bank"),
    tile("Hands", count(total.hands), `At tables in ${currency}`, behind("hands")),
    tile("Voids", count(total.voids), "Booked on this day", behind("voids")),
  );
}

async function draw(/** @type {Api["Property"]} */ { id: property, timezone: zone }, filters, signal) {
  const [day, alerts, totals, exceptions, hands] = [h("span"), h("div.part"), h("div.part"), h("div"), h("div")];
  const changed = () => fresh.again();
  const open = (entry) => openEntry(entry.table, entry.seq, changed);
  const list = (place, columns, none) =>
    redrawer(place, (entries) => (entries.length ? entryGrid(columns(entries), entries, open) : empty(none)));
  const drawAlerts = redrawer(alerts, (page) => latestAlerts(property, page, changed));
  const drawTotals = redrawer(totals, (pit) => pit.totals.map((total) => totalTiles(total, pit)));
  const cards = tableCards(zone, filters.find);
  const drawExceptions = list(
    exceptions,
    () => ["when", "table", "what", "detail", "marks", "recorded", "issue"],
    "Nothing has been flagged lately.",
  );
  const drawHands = list(
    hands,
    (dealt) => ["when", "table", "what", "particulars", "marks", "dealer", ...takings(dealt)],
    "No hand has been dealt.",
  );

  async function refresh() {
    const [pit, dealt, raised] = await Promise.all([
      get("/pit", { property }),
      get("/hands", { property, descending: true, limit: HANDS_SHOWN }),
      get("/alerts", { property, acknowledged: false, limit: ALERTS_SHOWN }),
    ]);
    await learnOfBooks([...pit.exceptions, ...dealt.items]);
    fill(day, `Gaming day ${fullDayName(pit.gaming_day)}`);
    drawAlerts(raised);
    drawTotals(pit);
    cards.show(pit);
    drawExceptions(pit.exceptions);
    drawHands(dealt.items);
  }

  const fresh = await keepFresh(refresh, { everyMs: REFRESH_MS, zone, signal });
  const all = (view) => h("a", { href: address("audit", { view, property }) }, `All ${view}`);
  const voids = h("a", { href: recordedToday({ property, kind: "void" }) }, "Today's voids");
  return [
    fresh.warning,
    alerts,
    h("div.controls.spread", h("p.about", day, ", ", fresh.asOf), cards.finder),
    totals,
    cards.element,
    panel("New exceptions", exceptions, voids, all("exceptions")),
    panel("Latest hands", hands, all("hands")),
  ];
}

/** @type {Tab} */
export const floorTab = { view: "floor", title: "Floor", filters: [], draw };
