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

const FOCUSABLE = "a[href], button, summary";
const identity = (/** @type {HTMLElement} */ control) => control.dataset.key ?? control.getAttribute("href");

/** Fills it anew, and gives the focus back to the same control: that of the same `data-key` or address, or else text. */
function refill(/** @type {Element} */ element, content) {
  const focused = /** @type {HTMLElement} */ (element.contains(document.activeElement) && document.activeElement);
  fill(element, content);
  if (!focused) return;
  const name = (control) => identity(control) ?? control.textContent;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(FOCUSABLE)]);
  controls.find((control) => name(control) === name(focused))?.focus({ preventScroll: true });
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
