// The keys of terminals and other programs.

import { path, remove } from "../api/client.js";
import { now } from "../api/clock.js";
import { reloadPage } from "../shell/addresses.js";
import { ask, tell } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { grid, textColumn } from "../ui/figures.js";
import { momentField, textField } from "../ui/forms.js";
import { pagedList, pagesOf } from "../ui/lists.js";
import { badge, panel } from "../ui/panels.js";
import { ACCESS_COLUMNS, accessFields, bookIds } from "./access.js";
import { actionsColumn, addButton, adding, inUtc, showSecret, tellSecretLost } from "./parts.js";

/** @typedef {Api["Key"]} Key */

function askForKey(books) {
  ask({
    title: "New key",
    fields: [
      textField("/name", "Name", "", { required: true, hint: "It goes on all that the key records." }),
      momentField("/expires_at", "Expires at, in UTC", "UTC", { hint: "By default, never." }),
      accessFields(books),
    ],
    action: "Make the key",
    ...adding("/keys", "name"),
    done: (made) =>
      made
        ? showSecret(`Key of ${made.name}`, made.key, made.warnings)
        : tellSecretLost("Revoke it, and make another."),
  });
}

function askToRevoke(/** @type {Key} */ { id, name }) {
  const warn = (warnings) =>
    tell("The key is revoked", h("p", warnings.join(" "))).addEventListener("close", reloadPage);
  ask({
    title: `Revoke this key of ${name}?`,
    about: "It stops working at once, for good. A tablet keeps its unsent entries until someone signs in again.",
    action: "Revoke the key",
    danger: true,
    submit: () => remove(path("/keys/{name}", name), { id }),
    done: ({ warnings }) => (warnings.length ? warn(warnings) : reloadPage()),
  });
}

function standing(/** @type {Key} */ { revoked_at: revoked, revoked_by: by, expires_at: expires }) {
  if (revoked) return [badge("Revoked"), ` ${inUtc(revoked)}, by ${by}`];
  if (expires && Date.parse(expires) <= Date.parse(now())) return [badge("Expired"), ` ${inUtc(expires)}`];
  return [badge("In use", "good"), expires && ` until ${inUtc(expires)}`];
}

/** @type {Column<Key>[]} */
const COLUMNS = [
  textColumn("Name", ({ name }) => name),
  ...ACCESS_COLUMNS,
  textColumn("Made", (key) => `${inUtc(key.created_at)}, by ${key.created_by}`),
  textColumn("State", standing),
  actionsColumn(
    ({ name }) => name,
    (key) => ({ Revoke: !key.revoked_at && (() => askToRevoke(key)) }),
  ),
];

export async function keysView() {
  const books = await bookIds();
  const list = pagedList({
    read: pagesOf("/keys", {}),
    draw: (keys) => grid(COLUMNS, keys),
    noun: ["key"],
    none: "There is no key yet. A terminal or a program signs in with one.",
  });
  return panel(
    "Keys",
    list,
    addButton("Make a key", () => askForKey(books)),
  );
}
