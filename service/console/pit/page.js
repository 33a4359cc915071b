// The floor as it stands, its alerts and shifts, and its dealers and patrons.

import { chosenProperty, noProperty } from "../shell/properties.js";
import { chosenTab } from "../ui/tabs.js";
import { alertsTab } from "./alerts.js";
import { dealersTab } from "./dealers.js";
import { floorTab } from "./floor.js";
import { ratingsTab } from "./ratings.js";
import { shiftsTab } from "./shifts.js";

const TABS = [floorTab, alertsTab, shiftsTab, dealersTab, ratingsTab];

export async function pitPage({ view, property: id, ...filters }, signal) {
  const property = chosenProperty(id);
  if (!property) return noProperty();
  const { tab, head } = chosenTab({ page: "pit", title: "Pit", about: property.name, property }, TABS, view, filters);
  return [head, await tab.draw(property, filters, signal)];
}
