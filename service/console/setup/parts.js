// What the set-up's views have in common.

import { every, get, path, post } from "../api/client.js";
import { reloadPage } from "../shell/addresses.js";
import { ask, tell } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { textColumn } from "../ui/figures.js";
import { textField } from "../ui/forms.js";
import { addedOnce } from "../ui/saving.js";
import { dayAndTime } from "../words/time.js";

export const cagesAt = async ({ id }) => (await get(path("/properties/{property}/cages", id))).items;

/** A form that changes the set-up. Once it is saved, the page is drawn anew. */
export const askToChange = (question) => ask({ done: reloadPage, ...question });

/** A form's `submit` and `again`, to add to the list at `route`, whose items are told apart by `field`. */
export function adding(
  /** @type {Route} */ route,
  field,
  { fixed = {}, list = () => /** @type {Promise<object[]>} */ (every(route)) } = {},
) {
  const alike = (body) => (item) => item[field].toLowerCase() === body[field].toLowerCase();
  const count = async (body) => (await list()).filter(alike(body)).length;
  return addedOnce(count, (body) => post(route, { ...body, ...fixed }));
}

export const addButton = (text, onclick) => button(text, onclick, { class: "primary" });

/** A row's buttons, from `{text: onclick}`. Each is named after its row, for those who do not see the row. */
export const actionsColumn = (nameOf, actionsOf) =>
  textColumn("Change", (row) =>
    h(
      "div.controls",
      Object.entries(actionsOf(row)).map(
        ([text, onclick]) => onclick && button(text, onclick, { "aria-label": `${text} ${nameOf(row)}` }),
      ),
    ),
  );

export const idField = (example) =>
  textField("/id", "Id", "", { required: true, hint: `Short, like ${example}. It can never be changed.` });

export const currencyField = (title = "Currency", value = "") =>
  textField("/currency", title, value, { required: true, suggestions: Intl.supportedValuesOf("currency") });

/** People, keys and webhooks belong to no one property, so their times are in UTC. */
export const inUtc = (moment) => moment && `${dayAndTime(moment, "UTC")} UTC`;

export const tellSecretLost = (remedy) =>
  tell("It was saved", h("p", `The answer was lost, and the secret with it. ${remedy}`)).addEventListener(
    "close",
    reloadPage,
  );

/** The page behind is drawn anew only when this is closed, since that would close it. */
export function showSecret(title, secret, warnings = []) {
  const field = h("input.secret", { value: secret, readonly: true, "aria-label": title });
  field.addEventListener("focus", () => field.select());
  const advice = h("p", "Copy it now. It is not shown again.");
  const cautions = warnings.map((warning) => h("p.callout.warn", warning));
  tell(title, advice, field, cautions).addEventListener("close", reloadPage);
  field.focus();
}
