// The general ledger, the trial balance, the commission ledger and the cash report, over a range of booked days.

import { path } from "../api/client.js";
import { session } from "../api/session.js";
import { tableChoices } from "../audit/filters.js";
import { openEntry } from "../entries/detail.js";
import { address } from "../shell/addresses.js";
import { h } from "../ui/dom.js";
import { csvButton, downloadButtons } from "../ui/downloads.js";
import { grid } from "../ui/figures.js";
import { choiceField, dayField, moneyField, textField } from "../ui/forms.js";
import { anyOr, filtered, filterForm, pagedList, pagesIn, pagesOf } from "../ui/lists.js";
import { pageHead, panel, segments } from "../ui/panels.js";
import { choices, label } from "../words/labels.js";
import { todayAt } from "../words/time.js";
import { getWithMoment } from "./behind.js";
import { balanceColumns, cashColumns, commissionColumns, ledgerColumns } from "./ledger-columns.js";

/** @typedef {import("./ledger-columns.js").Reading} Reading */

/** For a ledger that comes whole, and says whether it is final. */
const whole = (columnsOf) => (route, /** @type {Reading} */ reading, form) =>
  filtered(form, async () => {
    const { answer, readAt } = await getWithMoment(route, reading.query);
    const columns = columnsOf({ ...reading, readAt });
    const list = pagedList({ read: pagesIn(answer.items), draw: (rows) => grid(columns, rows), noun: ["line"] });
    return [!answer.final && h("p.prose", h("strong", "Not final. "), "These days' lines can still change."), list];
  });

function commissionList(route, /** @type {Reading} */ reading, form) {
  const draw = (lines) => grid(commissionColumns(reading), lines, { open: ({ table, seq }) => openEntry(table, seq) });
  return pagedList({ read: pagesOf(route, reading.query), draw, noun: ["line"], form });
}

/** `filters` gives a field for each of the ledger's own parameters. */
const LEDGERS = {
  general_ledger: {
    route: ({ id }) => path("/properties/{property}/general-ledger", id),
    filters: {
      by: (by) => choiceField("/by", "Split by", by, [["", "Nothing"], ...choices(["pit", "table", "game"])]),
    },
    list: whole(ledgerColumns),
  },
  trial_balance: {
    route: ({ id }) => path("/properties/{property}/trial-balance", id),
    filters: {},
    list: whole(balanceColumns),
  },
  commission: {
    route: () => "/commission",
    filters: {
      table: (table, property) => choiceField("/table", "Table", table, anyOr(tableChoices(property))),
      patron: (patron) => textField("/patron", "Patron", patron),
    },
    list: commissionList,
    acrossProperties: true,
  },
  cash: {
    route: ({ id }) => path("/properties/{property}/cash-in", id),
    filters: {
      threshold: (amount, property) =>
        moneyField("/threshold", "More than", amount, { least: 0n, placeholder: property.cash_threshold }),
    },
    list: whole(cashColumns),
  },
};

export function ledgersView(/** @type {Owner} */ { property, place, name: ownerName }, parameters) {
  const name = Object.hasOwn(LEDGERS, parameters.ledger) ? parameters.ledger : "general_ledger";
  const { route, filters, list, acrossProperties } = LEDGERS[name];
  const { to = todayAt(property), from = `${to.slice(0, 7)}-01` } = parameters;
  const own = Object.fromEntries(Object.keys(filters).map((filter) => [filter, parameters[filter]]));
  const query = { from, to, ...own, ...(acrossProperties && place) };
  const form = filterForm("finance", { ...place, view: "ledgers", ledger: name }, [
    dayField("/from", "From", from),
    dayField("/to", "To", to),
    Object.entries(filters).map(([filter, field]) => field(own[filter], property)),
  ]);
  const links = Object.keys(LEDGERS).map((ledger) => [
    label(ledger),
    address("finance", { ...place, view: "ledgers", ledger, from: parameters.from, to: parameters.to }),
    ledger === name,
  ]);
  const hasCage = session().cages.some((cage) => cage.property === property.id);
  if (hasCage) links.push(["Markers by age", address("cage", { ...place, view: "markers", day: parameters.to })]);
  const downloads = (acrossProperties ? csvButton : downloadButtons)(route(property), query);
  return [
    pageHead("Ledgers", ownerName, segments("Ledger", links)),
    panel(label(name), [form, list(route(property), { property, query }, form)], downloads),
  ];
}
