// A cage's routes in the API, and its addresses in the console.

import { path } from "../api/client.js";
import { propertyNamed } from "../api/session.js";
import { address } from "../shell/addresses.js";

/** @type {<Rest extends string>(cage: Cage, rest: Rest, ...ids: string[]) => Extract<Route, `/properties/{property}/cages/{currency}${Rest}`>} */
export const below = ({ property, currency }, rest, ...ids) =>
  path(/** @type {never} */ (`/properties/{property}/cages/{currency}${rest}`), property, currency, ...ids);

/** The parameters that every address of the cage's page has. */
export const placeOf = (/** @type {Cage} */ { property, currency }) => ({ property, currency });
export const cageAddress = (/** @type {Cage} */ cage, parameters) =>
  address("cage", { ...placeOf(cage), ...parameters });
export const zoneAt = (/** @type {Cage} */ cage) => propertyNamed(cage.property).timezone;
