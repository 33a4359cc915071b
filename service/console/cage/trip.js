// One trip as it stands: its play, what its terms give, and what has been paid.

import { readEntry } from "../api/books.js";
import { get } from "../api/client.js";
import { hasRole } from "../api/session.js";
import { openEntry } from "../entries/detail.js";
import { button, h, redrawer } from "../ui/dom.js";
import { downloadButtons } from "../ui/downloads.js";
import { figureColumn, grid, money, moneyText, textColumn, tile } from "../ui/figures.js";
import { facts, pageHead, panel, whileDown } from "../ui/panels.js";
import { keepFresh } from "../ui/polling.js";
import { label } from "../words/labels.js";
import { accounting, asPercent, difference } from "../words/money.js";
import { dayAndTime, monthName } from "../words/time.js";
import { cageName, inCurrency, patronLink, REFRESH_MS, tripStatus } from "./parts.js";
import { askToSettle } from "./recording.js";
import { below, cageAddress, zoneAt } from "./routes.js";
import { behindFigure, TRIP_FIGURES } from "./shares.js";

/** @typedef {Api["TripPaper"]} Trip */

const NOTES = {
  turnover: "Rolling chips bought, less returned",
  volume: "Rolling chips lost at the tables",
  win: "On cash and rolling wagers",
};

const isToSettle = (/** @type {Trip} */ trip) => trip.status === "open" || !trip.final;

function tiles(/** @type {Cage} */ cage, /** @type {Trip} */ trip) {
  const amount = (name) => money(trip[name], { currency: cage.currency });
  return h(
    "div.tiles",
    Object.entries(TRIP_FIGURES).map(([name, title]) =>
      tile(title, amount(name), NOTES[name], behindFigure(cage, trip.id, name)),
    ),
    tile("Earned", amount("paid"), "By the terms, as worked out below"),
  );
}

function cautions(/** @type {Trip} */ trip) {
  const amount = (name) => moneyText(trip[name], trip.currency);
  const apart = moneyText(difference(trip.turnover, trip.volume), trip.currency);
  const changed = `This trip has changed since it was settled. It now earns ${amount("paid")}, and ${amount("settled")} was paid.`;
  return [
    trip.status === "settled" && isToSettle(trip) && h("p.callout.warn", changed),
    trip.turnover !== trip.volume &&
      h(
        "p.callout",
        `Turnover less volume is ${apart}. Rolling chips are still held, were passed on, or came from elsewhere.`,
      ),
  ];
}

function working(/** @type {Cage} */ cage, /** @type {Trip} */ trip) {
  const { commission, basis, withholding, rebate } = trip.terms;
  const tiers = rebate.map((tier) => `${asPercent(tier.rate)} from ${accounting(tier.from)}`).join("; ");
  const behind = (name) => behindFigure(cage, trip.id, name);
  const rows = [
    ["Commission", `${asPercent(commission)} of ${basis}`, trip.commission, behind(basis)],
    ["Less withheld", `${asPercent(withholding)} of commission`, trip.withheld],
    ["Rebate", tiers ? `Of all the house's win: ${tiers}` : "None agreed", trip.rebate, tiers && behind("win")],
    ["Earned", "", trip.paid],
  ];
  const columns = [
    textColumn("Figure", ([title]) => title),
    textColumn("Terms", ([, terms]) => h("span.wraps", terms)),
    figureColumn("Amount", ([, , amount, to]) => money(amount, { to })),
  ];
  return panel("Working", grid(columns, rows, { rowClass: (row) => row === rows.at(-1) && "total" }), inCurrency(cage));
}

function payments(/** @type {Cage} */ cage, /** @type {Entry[]} */ settlements) {
  /** @type {Column<Entry>[]} */
  const columns = [
    textColumn("Time", ({ at }) => dayAndTime(at, zoneAt(cage))),
    textColumn("To", ({ patron }) => patron),
    textColumn("Tender", ({ tender }) => label(tender)),
    figureColumn("Paid", (entry) => money(entry.difference)),
  ];
  const open = ({ seq }) => openEntry(cage.id, seq);
  return settlements.length > 0 && panel("Payments", grid(columns, settlements, { open }), inCurrency(cage));
}

function months(/** @type {Cage} */ cage, /** @type {Trip} */ { charged }) {
  const columns = [
    textColumn("Month", ([month]) => monthName(month)),
    figureColumn("Commission", ([, cost]) => money(cost.commission)),
    figureColumn("Rebate", ([, cost]) => money(cost.rebate)),
  ];
  const rows = Object.entries(charged);
  return rows.length > 0 && panel("Cost by month", grid(columns, rows), inCurrency(cage));
}

function particulars(/** @type {Cage} */ cage, /** @type {Trip} */ trip) {
  const when = (moment) => moment && dayAndTime(moment, zoneAt(cage));
  const party = trip.patrons.map((patron) => patronLink(cage, patron));
  const told = facts([
    ["Status", tripStatus(trip)],
    ["Patrons", h("span.links", party)],
    ["Programme", trip.terms.programme],
    ["Started", when(trip.at)],
    ["Settled", when(trip.settled_at)],
  ]);
  return panel("Trip", h("div", told));
}

export async function tripPage(/** @type {Cage} */ cage, id, signal) {
  const route = below(cage, "/trips/{trip}", id);
  const body = h("div.stack");
  const draw = redrawer(body, (trip, settlements) => [
    cautions(trip),
    tiles(cage, trip),
    h("div.columns", particulars(cage, trip), working(cage, trip), payments(cage, settlements), months(cage, trip)),
  ]);
  // The form quotes the figures of this moment, and not those of the last refresh.
  const ask = whileDown(async () => askToSettle(cage, await get(route), fresh.again));
  const settle = button("", ask, { class: "primary" });
  async function refresh() {
    const trip = await get(route);
    draw(trip, await Promise.all(trip.settlements.map((seq) => readEntry(cage.id, seq))));
    settle.textContent = trip.status === "open" ? "Settle the trip" : "Settle the difference";
    settle.hidden = !(hasRole("cage") && isToSettle(trip));
  }
  const fresh = await keepFresh(refresh, { everyMs: REFRESH_MS, zone: zoneAt(cage), signal });
  const back = h("a", { href: cageAddress(cage, { view: "trips" }) }, cageName(cage));
  return [pageHead(`Trip ${id}`, [back, " · ", fresh.asOf], downloadButtons(route), settle), fresh.warning, body];
}
