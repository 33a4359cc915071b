// The last hands, under whatever this device has still to send.

import { zoneOf } from "../api/session.js";
import { outcomeMark } from "../entries/cards.js";
import { isHouseBanked } from "../entries/request-fields.js";
import { entryGrid } from "../entries/summary.js";
import { h } from "../ui/dom.js";
import { badge, empty, loading } from "../ui/panels.js";
import { counted, dotted, holderName, label } from "../words/labels.js";
import { grouped } from "../words/money.js";
import { clockTime } from "../words/time.js";

const MOST_UNSENT_SHOWN = 5;

function described({ type, body }) {
  if (type === "hands") return [body.outcome && outcomeMark(body.outcome), " ", body.cards?.join(" ")];
  const what = body.action ?? body.type ?? { shoes: "shoe", misdeals: "misdeal" }[type] ?? type;
  return dotted(label(what), body.amount && grouped(body.amount), holderName(body));
}

function unsentList(entries) {
  const line = (entry) =>
    h(
      "li",
      h("span", clockTime(entry.body.at, zoneOf(entry.table))),
      h("span.clipped", described(entry)),
      entry.refusal ? badge("Refused", "bad") : badge("To be sent", "warn"),
    );
  const earlier = entries.length - MOST_UNSENT_SHOWN;
  const lines = entries.slice(-MOST_UNSENT_SHOWN).reverse().map(line);
  return h("ul.unsent", lines, earlier > 0 && h("li.about", `and ${counted(earlier, "earlier one")}`));
}

/** `hands` is null until the server has answered once. */
export function history(/** @type {Table} */ table, /** @type {Entry[]} */ hands, unsent, connected, open) {
  const figures = isHouseBanked(table) ? ["win"] : ["bank", "cagnotte"];
  const unknown = connected ? loading() : empty("The last hands are shown when Pitbook is back.");
  const time = hands?.some((hand) => hand.gaming_day !== table.gaming_day) ? "when" : "time";
  const recorded = hands?.length
    ? entryGrid(["what", time, "particulars", ...figures, "marks"], hands, open)
    : empty("No hand has been dealt at this table.");
  return [unsent.length > 0 && unsentList(unsent), hands ? recorded : unknown];
}
