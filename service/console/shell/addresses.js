// A page's address is `#/name?parameters`, so every view can be bookmarked and the Back button works.

import { queryString } from "../api/client.js";

export const address = (page, parameters = {}) => `#/${page}${queryString(parameters)}`;

export function go(page, parameters) {
  const next = address(page, parameters);
  if (next === location.hash) reloadPage();
  else location.hash = next;
}

export const reloadPage = () => dispatchEvent(new Event("hashchange"));

export function currentAddress() {
  const [, page, query] = location.hash.match(/^#\/(\w*)\??(.*)/) ?? [];
  return { page, parameters: Object.fromEntries(new URLSearchParams(query)) };
}
