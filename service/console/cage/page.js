// The cage: patrons' accounts and trips, in one property and currency at a time.

import { Refusal } from "../api/client.js";
import { session } from "../api/session.js";
import { address } from "../shell/addresses.js";
import { chosenProperty, noProperty, propertyPicker } from "../shell/properties.js";
import { renewSession } from "../shell/sign-in.js";
import { h } from "../ui/dom.js";
import { empty, pageHead, segments } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { journalView, markersView, patronsView, tripsView } from "./lists.js";
import { cageName } from "./parts.js";
import { patronPage } from "./patron.js";
import { cageAddress } from "./routes.js";
import { tripPage } from "./trip.js";

const VIEWS = { patrons: patronsView, trips: tripsView, markers: markersView, journal: journalView };

const cagesAt = (property) => session().cages?.filter((cage) => cage.property === property) ?? [];
const cageAt = (property, currency) => cagesAt(property).find((cage) => !currency || cage.currency === currency);

export async function cagePage(parameters, signal) {
  const { currency, patron, trip } = parameters;
  const property = chosenProperty(parameters.property);
  if (!property) return [pageHead("Cage", ""), noProperty()];
  if (!cageAt(property.id, currency)) await renewSession();
  const cage = cageAt(property.id, currency);
  if (!cage && currency) {
    const detail = `${property.name} has no ${currency} cage that you may see.`;
    throw new Refusal({ status: 404, code: "unknown_cage", detail });
  }
  if (!cage) {
    const none = empty("This property has no cage that you may see. An administrator opens one under Set-up.");
    return [pageHead("Cage", property.name, propertyPicker("cage", property)), h("div.panel", none)];
  }
  if (patron) return patronPage(cage, parameters, signal);
  if (trip) return tripPage(cage, trip, signal);

  const view = Object.hasOwn(VIEWS, parameters.view) ? parameters.view : "patrons";
  const views = Object.keys(VIEWS).map((name) => [label(name), cageAddress(cage, { view: name }), name === view]);
  const currencies = cagesAt(property.id).map((each) => [
    each.currency,
    address("cage", { property: property.id, currency: each.currency, view }),
    each.id === cage.id,
  ]);
  const controls = [
    propertyPicker("cage", property, { view }),
    currencies.length > 1 && segments("Currency", currencies),
    segments("View", views),
  ];
  return [pageHead("Cage", cageName(cage), controls), await VIEWS[view](cage, parameters)];
}
