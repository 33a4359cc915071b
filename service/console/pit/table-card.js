// One table in the pit's view. Each figure leads to its entries.

import { hasRole } from "../api/session.js";
import { entriesBehind } from "../audit/addresses.js";
import { openShares } from "../finance/behind.js";
import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { count, leading, money } from "../ui/figures.js";
import { badge } from "../ui/panels.js";
import { dotted, holderName, label } from "../words/labels.js";
import { difference } from "../words/money.js";
import { dayAndTime, dayName } from "../words/time.js";

const PLAYER_BANKED = ["chemin_de_fer", "baccarat_banque"];

export const houseBanks = (/** @type {{game: string}} */ { game }) => !PLAYER_BANKED.includes(game);

/** Unlike the other figures it is in no entry, so no search adds it up. Without a `table` it is the whole floor's. */
export const behindTheoretical = (query) => () =>
  openShares(dotted("Theoretical", query.table, dayName(query.day)), "/pit/theoretical-win", query);

const line = (name, value) => h("div", h("dt.clipped", name), h("dd", value));

function links(table, property) {
  const link = (text, page, parameters) => h("a", { href: address(page, parameters) }, text);
  return [
    link("Journal", "audit", { view: "journal", property, table }),
    link("Shifts", "pit", { view: "shifts", property, table }),
    hasRole("supervisor") && link("Go to table", "table", { id: table }),
  ];
}

export function tableCard(/** @type {Api["PitTable"]} */ table, { property, day, zone }) {
  const behind = (filters) => entriesBehind({ property, table: table.table, ...filters });
  const today = (figure) => behind({ booked_from: day, booked_to: day, figure });
  const tab = ({ patron, seat, balance }) =>
    line(`Tab: ${holderName({ patron, seat })}`, money(balance, { to: behind({ account: "tab", patron, seat }) }));
  const theoretical = behindTheoretical({ property, day, currency: table.currency, table: table.table });
  const takings = houseBanks(table) ? "win" : "cagnotte";
  const lastHand = table.last_hand_at ? dayAndTime(table.last_hand_at, zone) : "None";
  return h(
    "section.panel.table-card",
    { "aria-label": table.table },
    h("header", h("h2", table.table), table.shift ? badge(`Shift ${table.shift}`, "good") : badge("No shift")),
    h("p.about", dotted(table.name, label(table.game), table.pit, table.shoe && `Shoe ${table.shoe}`)),
    table.retired && h("p.callout.warn", "Retired, but play has left a shift or a tab open."),
    h("p.lead", h("span", label(takings)), money(table[takings], { currency: table.currency, to: today(takings) })),
    h(
      "dl.lines",
      houseBanks(table) && [
        line("Theoretical", money(table.theoretical_win, { to: theoretical })),
        line("Against theoretical", money(difference(table.win, table.theoretical_win))),
      ],
      table.round &&
        line(`Exposure: round ${table.round}`, money(table.exposure, { to: behind({ round: table.round }) })),
      line("Tray should hold", money(table.tray, { to: behind({ account: "tray", shift: table.shift }) })),
      line("Hands", leading(today("hands"), count(table.hands))),
      line("Last hand", h("span.figure", lastHand)),
    ),
    table.tabs.length > 0 && h("dl.lines.owed", table.tabs.map(tab)),
    h("footer", links(table.table, property)),
  );
}
