// A property's tables, with their pits and rules.

import { patch, path, post } from "../api/client.js";
import { session } from "../api/session.js";
import { codesOf } from "../api/terms.js";
import { chosenProperty, noProperty, propertyPicker } from "../shell/properties.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { grid, textColumn } from "../ui/figures.js";
import { checkField, choiceField, dayField, textField } from "../ui/forms.js";
import { filterForm, pagedList, pagesIn } from "../ui/lists.js";
import { badge, explain, panel, toast } from "../ui/panels.js";
import { choices, label } from "../words/labels.js";
import { limitsText } from "../words/money.js";
import { actionsColumn, addButton, adding, askToChange, currencyField, idField } from "./parts.js";
import { previewOf, rulesFields } from "./rules.js";

const tablesAt = (property) => session().tables.filter((table) => table.property === property);

const pitField = (property, value) =>
  textField("/pit", "Pit", value, {
    suggestions: [...new Set(tablesAt(property).flatMap(({ pit }) => pit ?? []))],
    hint: "A new name makes a new pit.",
  });

function askForFirstRules(property, /** @type {Api["RulesPreview"]} */ preview) {
  const { game, currency } = preview;
  askToChange({
    title: `New table at ${property.name}`,
    about: `${label(game)}, in ${currency}.`,
    wide: true,
    fields: [idField("BAC-1"), textField("/name", "Name", ""), pitField(property.id, ""), rulesFields(preview)],
    action: "Add the table",
    ...adding("/tables", "id", { fixed: { game, currency, property: property.id } }),
  });
}

/** The rules that there are to ask for depend on the game and the currency, so those come first. */
function askForTable(/** @type {Api["Property"]} */ property) {
  const others = tablesAt(property.id);
  const models = [["", "The usual rules"], ...others.map(({ id }) => [id, `The rules of ${id}`])];
  const preview = ({ like, game, currency }) =>
    previewOf({ game, currency, rules: others.find(({ id }) => id === like)?.rules });
  ask({
    title: `New table at ${property.name}`,
    about: "A table's game and currency can never be changed.",
    fields: [
      choiceField("/game", "Game", "punto_banco", choices(codesOf("Game"))),
      currencyField("Currency", others.at(-1)?.currency),
      others.length > 0 && choiceField("/like", "Start from", "", models),
    ],
    action: "Next",
    submit: preview,
    again: preview,
    done: (answer) => askForFirstRules(property, answer),
  });
}

async function askForRules(/** @type {Table} */ table) {
  askToChange({
    title: `Rules of ${table.id}`,
    about: "They hold from now on. Hands that were dealt before keep the rules of their time.",
    wide: true,
    fields: rulesFields(await previewOf(table)),
    action: "Change the rules",
    submit: (body, key) => post(path("/tables/{table}/rules", table.id), body, { key }),
  });
}

function askForDetails(/** @type {Table} */ table) {
  const save = ({ pit, from, ...rest }) =>
    patch(path("/tables/{table}", table.id), pit === (table.pit ?? undefined) && !from ? rest : { ...rest, pit, from });
  askToChange({
    title: `Table ${table.id}`,
    fields: [
      textField("/name", "Name", table.name, { wide: true }),
      pitField(table.property, table.pit),
      dayField("/from", "In that pit from", "", { hint: "By default, today." }),
      checkField("/retired", "Retired: off the floor, and still in every report", table.retired, { clears: true }),
    ],
    action: "Save",
    submit: save,
    again: save,
  });
}

/** @type {Column<Table>[]} */
const COLUMNS = [
  textColumn("Table", ({ id, name, retired }) => [id, name && h("div.about", name), retired && badge("Retired")]),
  textColumn("Pit", ({ pit }) => pit),
  textColumn("Game", ({ game }) => label(game)),
  textColumn("Limits", limitsText),
  textColumn("Side bets", ({ rules }) =>
    Object.keys(rules.side_bets ?? {})
      .map(label)
      .join(", "),
  ),
  actionsColumn(
    ({ id }) => id,
    (table) => ({
      Edit: () => askForDetails(table),
      Rules: () => askForRules(table).catch((error) => toast(explain(error))),
    }),
  ),
];

export function tablesView({ property: id, find = "" }) {
  const property = chosenProperty(id);
  if (!property) return panel("Tables", noProperty());
  const matches = (/** @type {Table} */ table) =>
    [table.id, table.name, table.pit].some((text) => text?.toLowerCase().includes(find.toLowerCase()));
  const list = pagedList({
    read: pagesIn(tablesAt(property.id).filter(matches)),
    draw: (tables) => grid(COLUMNS, tables),
    noun: ["table"],
    none: find ? "No table matches." : "This property has no table yet.",
  });
  const form = filterForm("setup", { view: "tables", property: property.id }, textField("/find", "Table or pit", find));
  const controls = [
    propertyPicker("setup", property, { view: "tables" }),
    addButton("Add a table", () => askForTable(property)),
  ];
  return panel(`Tables at ${property.name}`, [form, list], h("div.controls", controls));
}
