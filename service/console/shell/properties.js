// Which property a page is about. It stays the same from page to page until another is picked, in each tab by itself.

import { Refusal } from "../api/client.js";
import { propertyNamed, session } from "../api/session.js";
import { select } from "../ui/forms.js";
import { empty } from "../ui/panels.js";
import { address, currentAddress, go } from "./addresses.js";

const STORED_AS = "pitbook.property";

const usualProperty = () =>
  propertyNamed(sessionStorage.getItem(STORED_AS)) ??
  propertyNamed(session().tables[0]?.property) ??
  session().properties[0];

/** An address that left the property open would show another one's books after Back, or as a bookmark. */
function nameInAddress(property) {
  const { page, parameters } = currentAddress();
  if (page && session().properties.length > 1)
    history.replaceState(null, "", address(page, { ...parameters, property }));
}

/** The one that `id` names, and no other in its place. With no `id`, the one that was shown last, if there is any. */
export function chosenProperty(id) {
  const property = id ? propertyNamed(id) : usualProperty();
  if (id && !property) {
    const detail = `There is no property “${id}” that you may see. If it has just been set up, reload the page.`;
    throw new Refusal({ status: 404, code: "unknown_property", detail });
  }
  if (!property) return undefined;
  sessionStorage.setItem(STORED_AS, property.id);
  if (!id) nameInAddress(property.id);
  return property;
}

export const noProperty = () => empty("No property is set up yet. An administrator adds one under Set-up.");

/** `kept` are the parameters that mean the same at any property, such as the view. */
export function propertyPicker(page, chosen, kept = {}) {
  const pairs = session().properties.map(({ id, name }) => [id, name]);
  const onchange = (event) => go(page, { ...kept, property: event.target.value });
  return pairs.length > 1 && select(pairs, chosen.id, { "aria-label": "Property", onchange });
}
