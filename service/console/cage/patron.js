// One patron at a cage: balances, trips and the statement.

import { get } from "../api/client.js";
import { hasRole } from "../api/session.js";
import { openEntry } from "../entries/detail.js";
import { button, h, redrawer } from "../ui/dom.js";
import { downloadButtons } from "../ui/downloads.js";
import { count, figureColumn, grid, money, textColumn, tile } from "../ui/figures.js";
import { dayField } from "../ui/forms.js";
import { filterForm, pagedList, pagesIn } from "../ui/lists.js";
import { pageHead, panel, whileDown } from "../ui/panels.js";
import { keepFresh } from "../ui/polling.js";
import { label } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { dayName } from "../words/time.js";
import { tripList } from "./lists.js";
import { cageName, inCurrency, REFRESH_MS } from "./parts.js";
import { askForLimit, askForMovement, askForTrip } from "./recording.js";
import { below, cageAddress, placeOf, zoneAt } from "./routes.js";
import { BALANCES, behindBalance } from "./shares.js";

const NOTES = {
  front_money: "Held for the patron",
  markers: "Owed to the cage",
  markers_at_tables: "Owed, and not yet at the cage",
  written_off: "Less what was recovered",
};

function balanceTiles(/** @type {Cage} */ cage, /** @type {Api["PatronAccount"]} */ account) {
  const amount = (name) => money(account[name], { currency: cage.currency });
  const notes = { ...NOTES, limit: account.limit_seq ? `Set by entry ${account.limit_seq}` : "None is set" };
  const names = Object.keys(BALANCES).filter((name) => name !== "written_off" || !isZero(account[name]));
  return [
    tile("Available", amount("available"), "The limit and front money, less all markers"),
    names.map((name) => tile(BALANCES[name], amount(name), notes[name], behindBalance(cage, account, name))),
  ];
}

/** The latest line comes first, so the closing balances head the list and the opening ones end it. */
function statementList(/** @type {Cage} */ cage, patron, days, form) {
  const columns = [
    textColumn("Booked on", ({ day }) => day && dayName(day)),
    textColumn("Time", ({ time }) => time && `${dayName(time.slice(0, 10))}, ${time.slice(11)}`),
    figureColumn(
      "Entry",
      ({ seq }) => seq && button(count(seq), () => openEntry(cage.id, seq), { class: "plain link" }),
    ),
    textColumn("What", ({ description }) => h("span.wraps", description)),
    textColumn("Tender", ({ tender }) => tender && label(tender)),
    figureColumn("Amount", ({ amount }) => amount && money(amount)),
    figureColumn("Front money", (line) => money(line.front_money)),
    figureColumn("Markers", (line) => money(line.markers)),
  ];
  let statement;
  async function read(cursor) {
    statement ??= await get(below(cage, "/patrons/{patron}/statement", patron), days);
    return pagesIn(statement.items.toReversed())(cursor);
  }
  function draw(lines) {
    const closing = { day: statement.to, description: "Closing balances", ...statement.closing };
    const opening = { day: statement.from, description: "Opening balances", ...statement.opening };
    const rows = [closing, ...lines, ...(lines.length === statement.items.length ? [opening] : [])];
    return grid(columns, rows, { rowClass: ({ seq }) => !seq && "total" });
  }
  const none = days.from || days.to ? "No entries on these days." : "No entries yet. If there should be, check the id.";
  return pagedList({ read, draw, noun: ["entry", "entries"], order: "latest first", none, form });
}

export async function patronPage(/** @type {Cage} */ cage, { patron: asked, from, to }, signal) {
  const read = () => get(below(cage, "/patrons/{patron}", asked));
  const [tiles, trips, statement] = [h("div.tiles"), h("div"), h("div")];
  const days = [dayField("/from", "From booked day", from), dayField("/to", "To booked day", to)];
  const form = filterForm("cage", { ...placeOf(cage), patron: asked }, days, "Show");
  const drawTiles = redrawer(tiles, (account) => balanceTiles(cage, account));
  const drawTrips = redrawer(trips, ({ patron }) => tripList(cage, { patron }));
  const drawStatement = redrawer(statement, ({ patron }) => statementList(cage, patron, { from, to }, form));
  /** @type {Api["PatronAccount"]} */
  let account = null;
  // A comp that is paid in cash changes no balance, but the lists must show it.
  let recorded = 0;
  async function refresh() {
    account = await read();
    drawTiles(account);
    for (const draw of [drawTrips, drawStatement]) draw(account, recorded);
  }
  const fresh = await keepFresh(refresh, { everyMs: REFRESH_MS, zone: zoneAt(cage), signal });
  function done() {
    recorded += 1;
    fresh.again();
  }

  const { patron } = account;
  const move = whileDown(() => askForMovement(cage, patron, done));
  const actions = [
    hasRole("finance") && button("Set the credit limit", () => askForLimit(cage, account, done)),
    hasRole("cage") && button("Start a trip", () => askForTrip(cage, patron)),
    hasRole("cage", "finance") && button("Record a movement", move, { class: "primary" }),
  ];
  const papers = downloadButtons(below(cage, "/patrons/{patron}/statement", patron), { from, to });
  return [
    pageHead(patron, [h("a", { href: cageAddress(cage, {}) }, cageName(cage)), " · balances ", fresh.asOf], actions),
    fresh.warning,
    tiles,
    panel("Trips", trips, inCurrency(cage)),
    panel("Statement", [form, statement], inCurrency(cage), papers),
  ];
}
