// A cage's patrons, trips, markers by age and journal.

import { get } from "../api/client.js";
import { hasRole, propertyNamed } from "../api/session.js";
import { codesOf } from "../api/terms.js";
import { journalPages } from "../audit/journal.js";
import { openEntry } from "../entries/detail.js";
import { entryGrid } from "../entries/summary.js";
import { go } from "../shell/addresses.js";
import { dayPicker } from "../ui/day-picker.js";
import { button, h } from "../ui/dom.js";
import { downloadButtons } from "../ui/downloads.js";
import { figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { choiceField, textField } from "../ui/forms.js";
import { filterForm, pagedList, pagesIn, pagesOf } from "../ui/lists.js";
import { panel } from "../ui/panels.js";
import { choices } from "../words/labels.js";
import { isZero } from "../words/money.js";
import { dayAndTime, dayName, todayAt } from "../words/time.js";
import { inCurrency, patronLink, tripLink, tripStatus } from "./parts.js";
import { askForTrip } from "./recording.js";
import { below, cageAddress, placeOf, zoneAt } from "./routes.js";
import { AGES, BALANCES, behindAge, behindBalance, behindFigure, TRIP_FIGURES } from "./shares.js";

const JOURNAL_COLUMNS = ["when", "seq", "what", "detail", "marks", "recorded", "amount"];

export function patronsView(/** @type {Cage} */ cage, { q }) {
  /** @type {Column<Api["PatronAccount"]>[]} */
  const columns = [
    textColumn("Patron", ({ patron }) => patronLink(cage, patron)),
    ...["front_money", "markers", "markers_at_tables", "limit"].map((name) =>
      figureColumn(BALANCES[name], (account) => money(account[name], { to: behindBalance(cage, account, name) })),
    ),
    figureColumn("Available", ({ available, patron }) => money(available, { to: cageAddress(cage, { patron }) })),
    textColumn("Open trip", ({ trip }) => trip && tripLink(cage, trip)),
  ];
  const form = filterForm("cage", placeOf(cage), textField("/q", "Patron's id, or a part", q), "Find");
  const list = pagedList({
    read: pagesOf(below(cage, "/patrons"), { q }),
    draw: (accounts) => grid(columns, accounts),
    noun: ["patron"],
    none: q ? "No patron here has that in their id." : "No patron has an account yet. Find an id to start one.",
    form,
  });
  const newcomer =
    q && h("p.prose", "A new patron needs no registering: go to the account of ", patronLink(cage, q), ".");
  return panel("Patrons", [form, list, newcomer], inCurrency(cage));
}

/** @param {{status?: string, patron?: string}} filters */
export function tripList(/** @type {Cage} */ cage, filters, form = null) {
  /** @type {Column<Api["TripFigures"]>[]} */
  const columns = [
    textColumn("Trip", ({ id }) => tripLink(cage, id)),
    textColumn("Patrons", ({ patrons }) => h("span.clipped", patrons.join(", "))),
    textColumn("Started", ({ at }) => dayAndTime(at, zoneAt(cage))),
    textColumn("Status", tripStatus),
    ...Object.entries(TRIP_FIGURES).map(([name, title]) =>
      figureColumn(title, (trip) => money(trip[name], { to: behindFigure(cage, trip.id, name) })),
    ),
    figureColumn("Earned", ({ id, paid }) => money(paid, { to: cageAddress(cage, { trip: id }) })),
  ];
  const read = pagesOf(below(cage, "/trips"), filters);
  return pagedList({ read, draw: (trips) => grid(columns, trips), noun: ["trip"], none: "No trips.", form });
}

export function tripsView(/** @type {Cage} */ cage, { status, member }) {
  const form = filterForm("cage", { ...placeOf(cage), view: "trips" }, [
    choiceField("/status", "Status", status, [["", "Any"], ...choices(codesOf("TripStatus"))]),
    textField("/member", "Patron", member),
  ]);
  const start = hasRole("cage") && button("Start a trip", () => askForTrip(cage), { class: "primary" });
  return panel("Trips", [form, tripList(cage, { status, patron: member }, form)], inCurrency(cage), start);
}

export async function markersView(/** @type {Cage} */ cage, parameters) {
  const route = below(cage, "/markers");
  const { day, items, totals } = await get(route, { day: parameters.day });
  const columns = [
    textColumn("Patron", ({ patron }) => (patron ? patronLink(cage, patron) : "All patrons")),
    ...Object.entries(AGES).map(([name, title]) =>
      figureColumn(title, (row) =>
        money(row[name], { to: !isZero(row[name]) && behindAge(cage, day, row.patron, name) }),
      ),
    ),
  ];
  const list = pagedList({
    read: pagesIn(items),
    draw: (rows) => grid(columns, [totals, ...rows], { rowClass: (row) => row === totals && "total" }),
    noun: ["patron"],
    none: `No marker is owed at the end of ${dayName(day)}.`,
  });
  const open = (chosen) => go("cage", { ...placeOf(cage), view: "markers", day: chosen });
  const picker = dayPicker("At the end of", day, open, { max: todayAt(propertyNamed(cage.property)) });
  return panel("Markers by age", list, inCurrency(cage), picker, downloadButtons(route, { day }));
}

export function journalView(/** @type {Cage} */ cage) {
  const list = pagedList({
    read: journalPages(cage.id),
    draw: (entries) => entryGrid(JOURNAL_COLUMNS, entries, ({ seq }) => openEntry(cage.id, seq)),
    noun: ["entry", "entries"],
    order: "latest first",
  });
  return panel("Journal", list, inCurrency(cage));
}
