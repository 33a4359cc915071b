// The way to make a list: a page at a time, with its filters in the address.

import { get, Refusal } from "../api/client.js";
import { address, go } from "../shell/addresses.js";
import { counted } from "../words/labels.js";
import { button, fill, h } from "./dom.js";
import { controlsOf, onSubmit, showError } from "./forms.js";
import { awaited, badge, empty, whileDown } from "./panels.js";

export const PAGE_SIZE = 50;

/** The choices of a filter that may be left open. */
export const anyOr = (pairs) => [["", "Any"], ...pairs];

/** Reads a route that answers `{items, next}`. */
export const pagesOf = (/** @type {Route} */ route, query) => (cursor) =>
  get(route, { ...query, limit: PAGE_SIZE, cursor });

/** The same for a list that is in hand, so that a long one is not drawn all at once. */
export const pagesIn = (items) => (cursor) => {
  const end = (cursor ?? 0) + PAGE_SIZE;
  return { items: items.slice(end - PAGE_SIZE, end), next: end < items.length ? end : null };
};

/**
 * A list that grows a page at a time, with its own loading, empty and failed states.
 * `read(cursor)` gives `{items, next}`, and `draw(items)` shows those read, of which there is at least one.
 * `noun` is as `counted` takes it.
 * If the list has a `form` of filters, one that the server refuses is marked there.
 */
export function pagedList({ read, draw, noun = ["row"], order = "", none = "Nothing matches.", form = null }) {
  async function load() {
    const [rows, shown] = [h("div"), h("span.about", { role: "status", tabindex: -1 })];
    const more = button("Show more", whileDown(extend));
    const items = [];
    let cursor = null;
    async function extend() {
      const page = await read(cursor);
      items.push(...page.items);
      cursor = page.next;
      if (!items.length) return;
      fill(rows, draw(items));
      const size = counted(items.length, noun[0], noun[1]);
      fill(shown, [cursor ? `${size} so far` : size, order].filter(Boolean).join(", "));
      if (!cursor && document.activeElement === more) shown.focus();
      more.hidden = !cursor;
    }
    await extend();
    return items.length ? [rows, h("footer", shown, more)] : empty(none);
  }
  return filtered(form, load);
}

/** Shows what `load` gives. A filter of the `form` that the server refuses is marked there. */
export const filtered = (form, load) => awaited(() => load().catch((error) => atItsFilter(form, error)));

function atItsFilter(form, error) {
  if (!(form && error instanceof Refusal && error.errors.length)) throw error;
  form.querySelector("details")?.setAttribute("open", "");
  showError(form, error);
  return empty("Put the filter right, and search again.");
}

/**
 * A form whose fields go into the page's address, so that Back, a reload and a bookmark all keep them.
 * Give each field its value from the page's parameters. `kept` are the parameters that have no field.
 */
export function filterForm(page, kept, fields, action = "Search") {
  const submit = h("button.primary", action);
  const clear = h("a", { href: address(page, kept) }, "Clear");
  const form = h("form.filters", { role: "search" }, fields, h("div.filter-actions", submit, clear));
  return onSubmit(form, (typed) => go(page, { ...kept, ...typed }));
}

const chosenText = (/** @type {HTMLInputElement | HTMLSelectElement} */ control) =>
  "selectedOptions" in control ? control.selectedOptions[0].text : control.value;

/** The filters that are seldom needed. Folded away, it still says which of them are set. */
export function moreFilters(fields) {
  const box = h("div.filters", fields);
  const set = controlsOf(box).filter(({ value }) => value);
  const named = (control) => badge(`${control.previousSibling.textContent}: ${chosenText(control)}`);
  return h("details.wide", h("summary", "More filters", set.map(named)), box);
}
