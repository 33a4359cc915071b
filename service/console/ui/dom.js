// Building elements. Strings always become text nodes, so nothing that a user typed is ever read as markup.

const isAttributes = (value) => value?.constructor === Object;
const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const element = create(tag);
  for (const [name, value] of Object.entries(isAttributes(rest[0]) ? rest.shift() : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if ((value ?? false) !== false) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...shown(rest));
  return element;
}

/**
 * `h("p.note", {title: "…"}, child, …)`. The attributes are optional, and false or missing children are left out.
 * @type {<Spec extends string>(spec: Spec, ...rest: unknown[]) => ElementOf<Spec>}
 */
export const h = (spec, ...rest) => build((tag) => document.createElement(tag), spec, rest);

export const svg = (spec, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);

export const fill = (/** @type {Element} */ element, ...children) => element.replaceChildren(...shown(children));

export const button = (text, onclick, others = {}) => h("button", { type: "button", onclick, ...others }, text);

const FOCUSABLE = "a[href], button, input, select, summary";

/** What a control is known by when it is drawn again, the surest first. One with a `data-key` has no other name. */
function namesOf(/** @type {HTMLElement} */ control) {
  const words = control.ariaLabel ?? control.getAttribute("name") ?? control.textContent;
  return control.dataset.key ? [control.dataset.key] : [control.getAttribute("href"), words];
}

/** Call it before `element` is drawn anew. It gives a function that focuses the same control, and says if there is one. */
export function noteFocus(/** @type {Element} */ element) {
  const controls = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(FOCUSABLE)]);
  const focused = controls().find((control) => control === document.activeElement);
  if (!focused) return null;
  const names = namesOf(focused);
  const namesakes = (sort) => controls().filter((control) => names[sort] && namesOf(control)[sort] === names[sort]);
  const places = names.map((_, sort) => namesakes(sort).indexOf(focused));
  return () => {
    const same = places.map((place, sort) => namesakes(sort)[place]).find(Boolean);
    same?.focus({ preventScroll: true });
    return Boolean(same);
  };
}

function refill(/** @type {Element} */ element, content) {
  const refocus = noteFocus(element);
  fill(element, content);
  refocus?.();
}

/** Draws only when the data has changed, so that a refresh does not take a button from under a finger. */
export function redrawer(/** @type {Element} */ element, draw) {
  let drawn;
  return (...data) => {
    const next = JSON.stringify(data);
    if (next !== drawn) refill(element, draw(...data));
    drawn = next;
  };
}
