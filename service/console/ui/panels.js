// The frames that pages are made of, and their empty, loading and error states.

import { NoAnswer, Refusal } from "../api/client.js";
import { button, fill, h } from "./dom.js";

const TOAST_MS = 5000;
let toastTimer;

export const pageHead = (title, about, ...controls) =>
  h("div.page-head", h("div", h("h1", title), h("p.about", about)), h("div.controls", controls));

export const panel = (/** @type {string} */ title, body, ...controls) =>
  h("section.panel", { "aria-label": title }, h("header", h("h2", title), controls), body);

export const badge = (text, tone = null) => h("span.badge", { class: tone }, text);
export const empty = (text) => h("p.state", text);
export const loading = () => h("p.state.loading", { role: "status" }, "Loading…");

const fact = ([name, value]) => (value || value === 0) && h("div", h("dt", name), h("dd", value));
export const facts = (pairs) => h("dl.facts", pairs.map(fact));

/** The message of an error from the API. Any other is the console's own fault, and is also logged. */
export function explain(error) {
  if (!(error instanceof Refusal || error instanceof NoAnswer)) reportError(error);
  return error.message;
}

export const failure = (error, retry) =>
  h("div.state.failed", { role: "alert" }, h("p", explain(error)), button("Try again", retry));

/** A box that shows `load`'s result when it comes. */
export function awaited(load) {
  const box = h("div");
  const attempt = () => {
    fill(box, loading());
    load().then(
      (content) => fill(box, content),
      (error) => fill(box, failure(error, attempt)),
    );
  };
  attempt();
  return box;
}

export function toast(/** @type {string} */ text) {
  const place = document.getElementById("toast");
  fill(place, h("p", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(place), TOAST_MS);
}

/** A click's handler that keeps its button down until `work` is done, and says why if it fails. It keeps the focus. */
export const whileDown = (work) => async (event) => {
  const pressed = event.currentTarget;
  if (pressed.ariaDisabled) return;
  pressed.ariaDisabled = "true";
  await work().catch((error) => toast(explain(error)));
  pressed.ariaDisabled = null;
};

const segment = ([text, href, current]) => h("a", { href, "aria-current": current && "true" }, text);

/** A row of links, of which one is current: `[text, href, isCurrent]`. */
export const segments = (name, links) => h("nav.segments", { "aria-label": name }, links.map(segment));
