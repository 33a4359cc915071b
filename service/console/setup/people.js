// The people who sign in by name.

import { patch, path } from "../api/client.js";
import { grid, textColumn } from "../ui/figures.js";
import { checkField, passwordField, textField } from "../ui/forms.js";
import { pagedList, pagesOf } from "../ui/lists.js";
import { badge, panel } from "../ui/panels.js";
import { ACCESS_COLUMNS, accessFields, bookIds } from "./access.js";
import { actionsColumn, addButton, adding, askToChange, inUtc } from "./parts.js";

/** @typedef {Api["Person"]} Person */

function askForPerson(books) {
  askToChange({
    title: "New person",
    about: "Their name goes on all that they record, and can never be changed.",
    fields: [
      textField("/name", "Name", "", { required: true }),
      passwordField("/password", "First password", { required: true }),
      accessFields(books),
    ],
    action: "Add the person",
    ...adding("/people", "name"),
  });
}

function askToAmend(/** @type {Person} */ { name }, question) {
  const save = (body) => patch(path("/people/{name}", name), body);
  askToChange({ ...question, action: "Save", submit: save, again: save });
}

const askForAccess = (/** @type {Person} */ person, books) =>
  askToAmend(person, {
    title: `Roles and limits of ${person.name}`,
    fields: [
      accessFields(books, person),
      checkField("/disabled", "Disabled: signed out, and cannot sign in", person.disabled, { clears: true }),
    ],
  });

const askForPassword = (/** @type {Person} */ person) =>
  askToAmend(person, {
    title: `New password for ${person.name}`,
    about: "They are signed out everywhere.",
    fields: passwordField("/password", "New password", { required: true, wide: true }),
  });

export async function peopleView() {
  const books = await bookIds();
  /** @type {Column<Person>[]} */
  const columns = [
    textColumn("Name", ({ name, disabled }) => [name, " ", disabled && badge("Disabled")]),
    ...ACCESS_COLUMNS,
    textColumn("Added", (person) => `${inUtc(person.created_at)}, by ${person.created_by}`),
    actionsColumn(
      ({ name }) => name,
      (person) => ({ Edit: () => askForAccess(person, books), Password: () => askForPassword(person) }),
    ),
  ];
  const list = pagedList({
    read: pagesOf("/people", {}),
    draw: (people) => grid(columns, people),
    noun: ["person", "people"],
    none: "Nobody signs in by name yet.",
  });
  return panel(
    "People",
    list,
    addButton("Add a person", () => askForPerson(books)),
  );
}
