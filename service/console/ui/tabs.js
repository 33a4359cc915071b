// A page of several views, each about one property. The address names the view, the property and the view's filters.

import { address } from "../shell/addresses.js";
import { propertyPicker } from "../shell/properties.js";
import { pageHead, segments } from "./panels.js";

const only = (names, filters) => Object.fromEntries(names.map((name) => [name, filters[name]]));

/** The tab that `view` names, or else the first, and the page's head. The way to another keeps the filters they share. */
export function chosenTab({ page, title, about, property }, /** @type {Tab[]} */ tabs, view, filters) {
  const offered = tabs.filter((each) => each.offered?.() ?? true);
  const tab = offered.find((each) => each.view === view) ?? offered[0];
  const links = offered.map((each) => [
    each.title,
    address(page, { view: each.view, property: property.id, ...only(each.filters, filters) }),
    each === tab,
  ]);
  const picker = propertyPicker(page, property, { view: tab.view });
  return { tab, head: pageHead(title, about, picker, segments("View", links)) };
}
