// The list of shifts, from which one is corrected, and a shift that was left out is entered.

import { path, post } from "../api/client.js";
import { hasRole, tableNamed } from "../api/session.js";
import { tableChoices } from "../audit/filters.js";
import { requestFields } from "../entries/request-fields.js";
import { inThePitsWords } from "../entries/shift-refusals.js";
import { reloadPage } from "../shell/addresses.js";
import { learnOfBook } from "../shell/sign-in.js";
import { ask } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { following } from "../ui/fieldsets.js";
import { count, figureColumn, grid, money, textColumn } from "../ui/figures.js";
import { choiceField, dayField, momentField } from "../ui/forms.js";
import { anyOr, filterForm, pagedList, pagesOf } from "../ui/lists.js";
import { panel, toast } from "../ui/panels.js";
import { dotted } from "../words/labels.js";
import { dayAndTime, dayName } from "../words/time.js";
import { openShift, shiftStatus } from "./shift.js";

const UNCOUNTED = { uncounted: true, all: null };
const STATES = [
  ["uncounted", "Not yet counted"],
  ["all", "All"],
];

/** @type {(zone: string) => Column<Shift>[]} */
const columns = (zone) => [
  textColumn("Shift", (shift) => dotted(shift.table, `Shift ${shift.shift}`, shift.name)),
  textColumn("Gaming day", (shift) => dayName(shift.gaming_day)),
  textColumn("Opened", (shift) => dayAndTime(shift.opened_at, zone)),
  textColumn("Closed", (shift) => shift.closed_at && dayAndTime(shift.closed_at, zone)),
  textColumn("Status", shiftStatus),
  figureColumn("Hands", (shift) => count(shift.hands)),
  figureColumn("Opener", ({ opener, currency }) => money(opener, { currency })),
  figureColumn("Closer", ({ closer, currency, status }) => money(status === "open" ? null : closer, { currency })),
];

function askForOpener(/** @type {Api["Property"]} */ property, table) {
  const hint = "Only for a shift that was left out before later ones.";
  ask({
    title: "Enter a shift",
    fields: [
      following(choiceField("/table", "Table", table, tableChoices(property), { wide: true }), (id) =>
        requestFields("opener", {}, tableNamed(id)),
      ),
      momentField("/until", "Ended at", property.timezone, { hint }),
    ],
    action: "Open the shift",
    async submit({ table: id, ...body }, key) {
      const { shift } = await post(path("/tables/{table}/shifts", id), body, { key }).catch(inThePitsWords(id));
      toast(`Shift ${shift} of ${id} is entered.`);
      reloadPage();
    },
  });
}

async function draw(
  /** @type {Api["Property"]} */ property,
  { table, from, to, state = from || to ? "all" : "uncounted" },
) {
  if (table) await learnOfBook(table);
  const tables = tableChoices(property);
  const form = filterForm("pit", { view: "shifts", property: property.id }, [
    choiceField("/state", "Show", state, STATES),
    choiceField("/table", "Table", table, anyOr(tables)),
    dayField("/from", "From gaming day", from),
    dayField("/to", "To gaming day", to),
  ]);
  const route = table ? path("/tables/{table}/shifts", table) : path("/properties/{property}/shifts", property.id);
  const list = pagedList({
    read: pagesOf(route, { from, to, uncounted: UNCOUNTED[state] }),
    draw: (shifts) => grid(columns(property.timezone), shifts, { open: openShift }),
    noun: ["shift"],
    none: "No shift matches.",
    form,
  });
  const enter =
    hasRole("supervisor") && tables.length > 0 && button("Enter a shift", () => askForOpener(property, table));
  return panel("Shifts", [form, list], enter);
}

/** @type {Tab} */
export const shiftsTab = { view: "shifts", title: "Shifts", filters: ["from", "to"], draw };
