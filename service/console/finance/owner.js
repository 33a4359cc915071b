// Whose books the finance page shows: a property's, or a group's.

import { every, path, Refusal } from "../api/client.js";
import { propertyNamed, session } from "../api/session.js";
import { go } from "../shell/addresses.js";
import { chosenProperty } from "../shell/properties.js";
import { select } from "../ui/forms.js";

/** @returns {Promise<Owner>} */
export async function chosenOwner({ group: id = null, property: named = null }) {
  const groups = session().me.tables ? [] : await every("/groups");
  if (!id) {
    const property = chosenProperty(named);
    const route = property && path("/properties/{property}", property.id);
    return property && { groups, property, route, name: property.name, place: { property: property.id } };
  }
  const group = groups.find((each) => each.id === id);
  if (!group) throw new Refusal({ status: 404, detail: `There is no group “${id}” that you may see.` });
  const property = propertyNamed(group.properties[0]);
  return { groups, group, property, route: path("/groups/{group}", id), name: group.name, place: { group: id } };
}

/** `kept` are the parameters that mean the same for any of them. */
export function ownerPicker(/** @type {Owner} */ { groups, place }, kept) {
  const pairs = [
    ...session().properties.map(({ id, name }) => [JSON.stringify({ property: id }), name]),
    ...groups.map(({ id, name }) => [JSON.stringify({ group: id }), `${name} (group)`]),
  ];
  const onchange = (event) => go("finance", { ...kept, ...JSON.parse(event.target.value) });
  return pairs.length > 1 && select(pairs, JSON.stringify(place), { "aria-label": "Property", onchange });
}
