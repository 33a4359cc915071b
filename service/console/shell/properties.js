// Which property a page is about.

import { propertyNamed, session } from "../api/session.js";
import { select } from "../ui/forms.js";
import { empty } from "../ui/panels.js";
import { go } from "./addresses.js";

/** The one asked for, or else that of the key's first table. */
export const chosenProperty = (id) =>
  propertyNamed(id) ?? propertyNamed(session().tables[0]?.property) ?? session().properties[0];

export const noProperty = () => empty("No property is set up yet. An admin adds one through the API.");

export function propertyPicker(page, chosen) {
  const pairs = session().properties.map(({ id, name }) => [id, name]);
  const onchange = (event) => go(page, { property: event.target.value });
  return pairs.length > 1 && select(pairs, chosen.id, { "aria-label": "Property", onchange });
}
