// One table in the pit's view.

import { hasRole, zoneOf } from "../api/session.js";
import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { count, money } from "../ui/figures.js";
import { badge } from "../ui/panels.js";
import { dotted, holderName, label } from "../words/labels.js";
import { difference } from "../words/money.js";
import { dayAndTime } from "../words/time.js";

const PLAYER_BANKED = ["chemin_de_fer", "baccarat_banque"];

const line = (name, value) => h("div", h("dt.clipped", name), h("dd", value));

function links(/** @type {Api["PitTable"]} */ { table }, /** @type {Api["Pit"]} */ { gaming_day: day }) {
  const link = (text, page, parameters) => h("a", { href: address(page, parameters) }, text);
  return [
    link("Hands", "audit", { table, from: day, to: day }),
    link("Journal", "audit", { view: "journal", table }),
    hasRole("supervisor") && link("Go to table", "table", { id: table }),
  ];
}

export function tableCard(/** @type {Api["PitTable"]} */ table, pit) {
  const houseBanks = !PLAYER_BANKED.includes(table.game);
  const tabs = table.tabs.map((tab) => line(`Tab: ${holderName(tab)}`, money(tab.balance)));
  const lastHand = table.last_hand_at ? dayAndTime(table.last_hand_at, zoneOf(table.table)) : "None";
  return h(
    "section.panel.table-card",
    { "aria-label": table.table },
    h("header", h("h2", table.table), table.shift ? badge(`Shift ${table.shift}`, "good") : badge("No shift")),
    h("p.about", dotted(table.name, label(table.game), table.pit, table.currency, table.shoe && `Shoe ${table.shoe}`)),
    table.retired && h("p.callout.warn", "Retired, but play has left a shift or a tab open."),
    h("p.lead", h("span", houseBanks ? "Win" : "Cagnotte"), money(houseBanks ? table.win : table.cagnotte)),
    h(
      "dl.lines",
      houseBanks && [
        line("Theoretical", money(table.theoretical_win)),
        line("Against theoretical", money(difference(table.win, table.theoretical_win))),
      ],
      table.round && line(`Exposure: round ${table.round}`, money(table.exposure)),
      line("Tray should hold", money(table.tray)),
      line("Hands", count(table.hands)),
      line("Last hand", h("span.figure", lastHand)),
    ),
    tabs.length > 0 && h("dl.lines.owed", tabs),
    h("footer", links(table, pit)),
  );
}
