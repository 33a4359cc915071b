// Each dealer's hands, pace, win and errors.

import { get } from "../api/client.js";
import { entriesBehind } from "../audit/addresses.js";
import { h, redrawer } from "../ui/dom.js";
import { downloadButtons } from "../ui/downloads.js";
import { count, figureColumn, grid, leading, money, textColumn } from "../ui/figures.js";
import { dayField } from "../ui/forms.js";
import { filtered, filterForm } from "../ui/lists.js";
import { empty, panel } from "../ui/panels.js";
import { keepFresh } from "../ui/polling.js";
import { dayName, todayAt } from "../words/time.js";

const REFRESH_MS = 60_000;
const ABOUT =
  "Win follows the cards: about one dealer in 20 lies more than two standard deviations from theoretical by chance.";

/** @returns {Column<Api["DealerPlay"]>[]} */
function columns({ property, from, to }) {
  const behind = (/** @type {Api["DealerPlay"]} */ { dealer, currency }, filters) =>
    entriesBehind({
      property,
      booked_from: from,
      booked_to: to,
      currency,
      ...(dealer ? { dealer } : { has_dealer: false }),
      ...filters,
    });
  const sums = (title, figure) => figureColumn(title, (row) => money(row[figure], { to: behind(row, { figure }) }));
  const counts = (title, key, filters) =>
    figureColumn(title, (row) => leading(row[key] && behind(row, filters), count(row[key])));
  return [
    textColumn("Dealer", (row) => h("span.excerpt", row.dealer ?? "No dealer named")),
    textColumn("Currency", (row) => row.currency),
    counts("Hands", "hands", { figure: "hands" }),
    figureColumn("Hands an hour", (row) => count(row.hands_per_hour)),
    sums("Handle", "handle"),
    sums("Win", "win"),
    figureColumn("Theoretical", (row) => money(row.theoretical_win)),
    figureColumn("Win less theoretical", (row) => money(row.luck)),
    figureColumn("Standard deviation", (row) => money(row.standard_deviation)),
    counts("Mispays", "mispays", { flag: "mispay", voided: false }),
    sums("Mispaid", "mispaid"),
    counts("Voids", "voids", { figure: "voids" }),
  ];
}

const daysName = ({ from, to }) => (from === to ? dayName(from) : `${dayName(from)} to ${dayName(to)}`);

function draw(/** @type {Api["Property"]} */ property, filters, signal) {
  const form = filterForm("pit", { view: "dealers", property: property.id }, [
    dayField("/from", "From booked day", filters.from, { hint: "Left empty, the last day." }),
    dayField("/to", "To booked day", filters.to, { hint: "Left empty, today." }),
  ]);
  function query() {
    const to = filters.to ?? todayAt(property);
    return { property: property.id, from: filters.from ?? to, to };
  }
  const [rows, days] = [h("div"), h("span")];
  const drawRows = redrawer(rows, (dealers, asked) =>
    dealers.length ? grid(columns(asked), dealers) : empty("No play is booked on these days."),
  );
  async function refresh() {
    const asked = query();
    const { items, final } = await get("/dealers", asked);
    drawRows(items, asked);
    days.textContent = `${daysName(asked)}. ${final ? "Final" : "Not final"}`;
  }
  async function load() {
    const { asOf, warning } = await keepFresh(refresh, { everyMs: REFRESH_MS, zone: property.timezone, signal });
    return [warning, h("p.prose", days, ", ", asOf, "."), rows, h("footer.about", ABOUT)];
  }
  return panel("Dealers", [form, filtered(form, load)], downloadButtons("/dealers", query));
}

/** @type {Tab} */
export const dealersTab = { view: "dealers", title: "Dealers", filters: ["from", "to"], draw };
