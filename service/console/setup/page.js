// The administrator's page: from empty books to a first hand, and who and what may reach them.

import { session } from "../api/session.js";
import { address } from "../shell/addresses.js";
import { renewSession } from "../shell/sign-in.js";
import { pageHead, segments } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { groupsView } from "./groups.js";
import { keysView } from "./keys.js";
import { peopleView } from "./people.js";
import { propertiesView } from "./properties.js";
import { tablesView } from "./tables.js";
import { webhooksView } from "./webhooks.js";

const OF_A_PROPERTY = { properties: propertiesView, tables: tablesView };
const OF_ALL_THE_BOOKS = { groups: groupsView, people: peopleView, keys: keysView, webhooks: webhooksView };

export async function setupPage(parameters) {
  // Every form here ends by drawing the page anew, so that the session's lists have what it added.
  await renewSession();
  const { tables, properties } = session().me;
  const views = tables || properties ? OF_A_PROPERTY : { ...OF_A_PROPERTY, ...OF_ALL_THE_BOOKS };
  const view = Object.hasOwn(views, parameters.view) ? parameters.view : "properties";
  const links = Object.keys(views).map((name) => [label(name), address("setup", { view: name }), name === view]);
  return [pageHead("Set-up", "", segments("View", links)), await views[view](parameters)];
}
