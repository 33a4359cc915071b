// Groups: properties whose reports are added up in one currency.

import { propertyNamed, session } from "../api/session.js";
import { checksField } from "../ui/fieldsets.js";
import { grid, textColumn } from "../ui/figures.js";
import { textField } from "../ui/forms.js";
import { pagedList, pagesOf } from "../ui/lists.js";
import { panel } from "../ui/panels.js";
import { addButton, adding, askToChange, currencyField, idField } from "./parts.js";

function askForGroup() {
  const properties = session().properties.map(({ id, name }) => [id, name]);
  askToChange({
    title: "New group",
    about: "Its currency and its properties can never be changed. They must share a fiscal year.",
    fields: [
      idField("asia"),
      textField("/name", "Name", ""),
      currencyField("Reports in"),
      checksField("/properties", "Properties", [], properties, { required: true }),
    ],
    action: "Add the group",
    ...adding("/groups", "id"),
  });
}

/** @type {Column<Api["Group"]>[]} */
const COLUMNS = [
  textColumn("Group", ({ id }) => id),
  textColumn("Name", ({ name }) => name),
  textColumn("Reports in", ({ currency }) => currency),
  textColumn("Properties", ({ properties }) => properties.map((id) => propertyNamed(id)?.name ?? id).join(", ")),
];

export function groupsView() {
  const list = pagedList({
    read: pagesOf("/groups", {}),
    draw: (groups) => grid(COLUMNS, groups),
    noun: ["group"],
    none: "There is no group yet. A group adds up its properties' reports in one currency.",
  });
  return panel("Groups", list, addButton("Add a group", askForGroup));
}
