// Properties and their cages, and what is still to be done before a first hand.

import { patch, path } from "../api/client.js";
import { session } from "../api/session.js";
import { codesOf } from "../api/terms.js";
import { address } from "../shell/addresses.js";
import { button, h } from "../ui/dom.js";
import { section } from "../ui/fieldsets.js";
import { choiceField, dayField, momentField, moneyField, textField } from "../ui/forms.js";
import { awaited, facts, panel } from "../ui/panels.js";
import { counted, dotted, label } from "../words/labels.js";
import { grouped } from "../words/money.js";
import { dayAndTime, dayName } from "../words/time.js";
import { addButton, adding, askToChange, cagesAt, currencyField, idField } from "./parts.js";

/** @typedef {Api["Property"]} Property */

const MONTHS = Array.from({ length: 12 }, (_, month) => [
  month + 1,
  new Date(2001, month).toLocaleString("en-US", { month: "long" }),
]);

const openingField = (day) =>
  dayField("/opens_on", "First day of the books", day, { hint: "No entry may be older. By default, a year ago." });

const thresholdField = (amount) =>
  moneyField("/cash_threshold", "Cash threshold", amount, { hint: "Patrons who bring more in a day are listed." });

function askForProperty() {
  const zones = { required: true, suggestions: Intl.supportedValuesOf("timeZone"), hint: "Like Asia/Macau." };
  askToChange({
    title: "New property",
    about: "Its time zone, gaming day and fiscal year can never be changed.",
    fields: [
      idField("lv"),
      textField("/name", "Name", ""),
      textField("/timezone", "Time zone", "", zones),
      textField("/day_starts_at", "The gaming day starts at", "06:00", { type: "time" }),
      choiceField("/fiscal_year_starts", "The fiscal year starts in", 1, MONTHS),
      openingField(""),
      thresholdField(""),
    ],
    action: "Add the property",
    ...adding("/properties", "id"),
  });
}

function askForSettings(/** @type {Property} */ property) {
  const codeField = (account) =>
    textField(`/account_codes/${account}`, label(account), property.account_codes[account]);
  const save = (body) => patch(path("/properties/{property}", property.id), { account_codes: {}, ...body });
  askToChange({
    title: `Settings of ${property.name}`,
    wide: true,
    fields: [
      textField("/name", "Name", property.name, { required: true }),
      openingField(property.opens_on),
      thresholdField(property.cash_threshold),
      section("Codes in your general ledger", codesOf("Account").map(codeField)),
    ],
    action: "Save",
    submit: save,
    again: save,
  });
}

function askForCage(/** @type {Property} */ property) {
  const hint = "Markers sent from the tables before this are not the cage's. By default, now.";
  askToChange({
    title: `New cage at ${property.name}`,
    about: "A cage keeps the patrons' credit, front money and trips in one currency.",
    fields: [currencyField(), momentField("/opens_at", "Opens at", property.timezone, { hint })],
    action: "Open the cage",
    ...adding(path("/properties/{property}/cages", property.id), "currency", { list: () => cagesAt(property) }),
  });
}

function cagesOf(/** @type {Property} */ property) {
  const line = (/** @type {Cage} */ cage) =>
    h("div", `${cage.currency}, since ${dayAndTime(cage.opens_at, property.timezone)}`);
  return awaited(async () => {
    const cages = await cagesAt(property);
    return cages.length ? cages.map(line) : "None";
  });
}

function propertyPanel(/** @type {Property} */ property) {
  const tables = session().tables.filter((table) => table.property === property.id);
  const toTables = address("setup", { view: "tables", property: property.id });
  const particulars = facts([
    ["Id", property.id],
    ["Gaming day", dotted(`From ${property.day_starts_at}`, property.timezone)],
    ["Fiscal year", `From ${MONTHS[property.fiscal_year_starts - 1][1]}`],
    ["First day of the books", dayName(property.opens_on)],
    ["Cash threshold", grouped(property.cash_threshold)],
    ["Tables", h("a", { href: toTables }, counted(tables.length, "table"))],
    ["Cages", !session().me.tables && cagesOf(property)],
  ]);
  const controls = [
    button("Settings", () => askForSettings(property)),
    button("Open a cage", () => askForCage(property)),
  ];
  return panel(property.name, h("div", particulars), !session().me.tables && h("div.controls", controls));
}

function firstSteps() {
  const step = (view, text) => h("a", { href: address("setup", { view }) }, text);
  const steps = h(
    "ol.prose",
    h("li", "Add a property: one casino, with its own gaming day."),
    h("li", step("tables", "Add a table"), ", with its limits and side bets."),
    h("li", step("people", "Add a dealer"), " with the role Terminal, or ", step("keys", "a key"), " for a tablet."),
    h("li", "Sign in as that dealer, and deal."),
  );
  return panel("From here to a first hand", steps);
}

export function propertiesView() {
  const { me, properties, tables } = session();
  return [
    !tables.length && firstSteps(),
    !(me.tables || me.properties) && h("div.controls", addButton("Add a property", askForProperty)),
    properties.map(propertyPanel),
  ];
}
