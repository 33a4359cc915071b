// The tables' cards. A large floor shows only some, so that what lies below them stays within reach.

import { address, currentAddress } from "../shell/addresses.js";
import { button, h, redrawer } from "../ui/dom.js";
import { empty } from "../ui/panels.js";
import { counted } from "../words/labels.js";
import { tableCard } from "./table-card.js";

const CARDS_AT_A_TIME = 20;

const isNamedBy = (text) => (/** @type {Api["PitTable"]} */ table) =>
  [table.table, table.name, table.pit].some((name) => name?.toLowerCase().includes(text.trim().toLowerCase()));

/** Place `finder` and `element`, and `show` each reading of the pit. `find` is what the finder starts with. */
export function tableCards(zone, find = "") {
  /** @type {Api["Pit"]} */
  let pit;
  let most = CARDS_AT_A_TIME;
  const title = "Find a table or pit";
  const finder = h("input", { type: "search", value: find, placeholder: title, "aria-label": title, oninput: narrow });
  const [cards, shown] = [h("div.part"), h("span.about", { role: "status", tabindex: -1 })];
  const more = button("Show more tables", extend);
  const footer = h("div.controls", shown, more);
  const drawCards = redrawer(cards, (tables, day, none) =>
    tables.length
      ? h(
          "div.floor",
          tables.map((table) => tableCard(table, { ...day, zone })),
        )
      : empty(none),
  );
  const drawCount = redrawer(shown, (text) => text);

  function show(next = pit) {
    pit = next;
    const found = pit.tables.filter(isNamedBy(finder.value));
    const tables = found.slice(0, most);
    const none = pit.tables.length ? "No table or pit has that in its name." : "This property has no tables yet.";
    drawCards(tables, { property: pit.property, day: pit.gaming_day }, none);
    drawCount(`${tables.length} of ${counted(pit.tables.length, "table")}. The totals are of them all.`);
    more.hidden = found.length <= most;
    footer.hidden = pit.tables.length <= CARDS_AT_A_TIME && !finder.value;
  }
  function extend() {
    most += CARDS_AT_A_TIME;
    show();
    if (more.hidden) shown.focus();
  }
  function narrow() {
    history.replaceState(null, "", address("pit", { ...currentAddress().parameters, find: finder.value }));
    show();
  }
  return { finder, element: h("div.part", cards, footer), show };
}
