// Forms whose fields are named by JSON pointer. So a form reads as a request's body, and an error finds its field.

import { Refusal } from "../api/client.js";
import { readAmount, shifted, ungrouped } from "../words/money.js";
import { momentOf, readingAt } from "../words/time.js";
import { h } from "./dom.js";
import { explain } from "./panels.js";

const readers = new WeakMap();
let complaints = 0;

/** @type {(form: Element) => HTMLInputElement[]} */
export const controlsOf = (form) => Array.from(form.querySelectorAll("[name]"));

/** Makes an element part of its form's body. `read` gives its value or undefined, or throws a RangeError. */
export function named(name, control, read) {
  control.setAttribute("name", name);
  readers.set(control, read);
  return control;
}

/** `unit` is shown in the field's end. Left empty, the field is left out of the body, or with `clears` is null. */
function field(
  name,
  title,
  control,
  read,
  { required = false, clears = false, hint = "", unit = "", wide = false } = {},
) {
  named(name, control, () => {
    const typed = control.value.trim();
    if (typed) return read(typed);
    if (required) throw new RangeError("This is required.");
    return clears ? null : undefined;
  });
  control.ariaRequired = required ? "true" : null;
  control.ariaDescription = [unit, hint].filter(Boolean).join(". ") || null;
  const titled = h("label", h("span", title), control);
  return h(
    "div.field",
    { class: wide && "wide" },
    titled,
    unit && h("span.field-unit", unit),
    hint && h("small", hint),
  );
}

const input = (value, others = {}) => h("input", { value, autocomplete: "off", spellcheck: "false", ...others });
const numberInput = (value, { placeholder = null }) =>
  input(value, { inputmode: "decimal", class: "numeric", placeholder });

function readWhole(typed) {
  if (!/^\d{1,15}$/.test(ungrouped(typed))) throw new RangeError("Type a whole number.");
  return Number(ungrouped(typed));
}

function readDecimal(typed) {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(ungrouped(typed))) throw new RangeError("Type a number, like 1.25.");
  return ungrouped(typed).replace(/^\./, "0.").replace(/\.$/, "");
}

/** With `suggestions`, the browser offers those as one types. */
export function textField(name, title, value, { suggestions = null, ...options } = /** @type {any} */ ({})) {
  const { type, autocomplete = "off", placeholder } = options;
  const list =
    suggestions &&
    h(
      "datalist",
      { id: `suggestions${name}` },
      suggestions.map((each) => h("option", each)),
    );
  const made = field(name, title, input(value, { type, autocomplete, placeholder, list: list?.id }), String, options);
  if (list) made.append(list);
  return made;
}

/** It is read as typed, spaces and all. A browser may fill in a `current` one, and offer to make up any other. */
export function passwordField(name, title, { current = false, ...options } = /** @type {any} */ ({})) {
  const control = input("", { type: "password", autocomplete: current ? "current-password" : "new-password" });
  return field(name, title, control, () => control.value, options);
}

export const wholeField = (name, title, value, options = {}) =>
  field(name, title, input(value, { inputmode: "numeric" }), readWhole, options);

/** Odds or a rate of exchange, as an exact string. */
export const decimalField = (name, title, value, options = {}) =>
  field(name, title, numberInput(value, options), readDecimal, options);

/** Shows the rate "0.0125" as 1.25, and reads it back so. */
export function percentField(name, title, rate, options = {}) {
  const read = (typed) => shifted(readDecimal(typed.replace(/\s*%$/, "")), -2);
  return field(name, title, numberInput(rate && shifted(rate, 2), options), read, { unit: "%", ...options });
}

export function moneyField(name, title, value, { digits = null, currency = "", ...options }) {
  const read = (typed) => readAmount(typed, digits, options);
  return field(name, title, numberInput(value, options), read, { unit: currency, ...options });
}

// Without a last day, a browser waits for a year of six digits.
export const dayField = (name, title, day, options = {}) =>
  field(name, title, input(day, { type: "date", max: "9999-12-31" }), String, options);

/** A time by the casino's clocks. `options.value` is the moment that it starts with. */
export function momentField(name, title, zone, options = {}) {
  const reading = options.value && readingAt(options.value, zone);
  const control = input(reading, { type: "datetime-local", max: "9999-12-31T23:59" });
  return field(name, title, control, (typed) => (typed === reading ? options.value : momentOf(typed, zone)), options);
}

const readCards = (typed) => typed.split(/[\s,]+/).filter(Boolean);

export const cardsField = (name, title, cards, options = {}) =>
  field(name, title, input(cards?.join(" ")), readCards, options);

function readSide(typed) {
  const [, total, count] = typed.match(/^total (\d) in (\d) cards$/i) ?? [];
  return total ? { total: Number(total), count: Number(count) } : readCards(typed);
}

/** One side of a hand: its cards or, from a terminal that sees none, its total and how many. */
export function sideField(name, title, side) {
  const shown = side?.count ? `Total ${side.total} in ${side.count} cards` : side?.join(" ");
  return field(name, title, input(shown), readSide);
}

export function select(pairs, value, attributes = {}) {
  const options = pairs.map(([code, text]) => h("option", { value: code, selected: code === value }, text));
  return h("select", attributes, options);
}

/** It reads as the chosen pair's code, which need not be a string. */
export function choiceField(name, title, value, pairs, options = {}) {
  const control = select(pairs, value);
  return field(name, title, control, () => pairs[control.selectedIndex][0], options);
}

/** A choice with no default, for where a default that was overlooked would book the wrong thing. */
export const demandedField = (name, title, value, pairs, options = {}) =>
  choiceField(name, title, value, pairs.length > 1 ? [["", "Choose…"], ...pairs] : pairs, {
    ...options,
    required: true,
  });

function readJson(typed) {
  try {
    return JSON.parse(typed);
  } catch {
    throw new RangeError("Type this as JSON, as the API takes it.");
  }
}

export const jsonField = (name, title, value, options) =>
  field(name, title, input(value && JSON.stringify(value)), readJson, { ...options, wide: true });

/** Unticked, it is left out of the body, or with `clears` is false. */
export function checkField(name, title, checked = false, { clears = false } = {}) {
  const control = h("input", { type: "checkbox", checked });
  named(name, control, () => control.checked || (clears ? false : undefined));
  return h("div.field.check.wide", h("label", control, h("span", title)));
}

function place(body, /** @type {string[]} */ [step, ...rest], value) {
  if (rest.length) body[step] ??= /^\d+$/.test(rest[0]) ? [] : {};
  if (rest.length) place(body[step], rest, value);
  else body[step] = value;
}

/** The body that the form holds, without its empty fields. What cannot be read is refused as the API would. */
export function readForm(form) {
  const body = {};
  const errors = [];
  for (const control of controlsOf(form)) {
    try {
      const value = readers.get(control)();
      if (value !== undefined) place(body, control.name.split("/").slice(1), value);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      errors.push({ pointer: control.name, detail: error.message });
    }
  }
  if (errors.length) throw new Refusal({ detail: errors[0].detail, errors });
  return body;
}

export function clearComplaints(/** @type {Element} */ form) {
  for (const complaint of form.querySelectorAll(".complaint")) complaint.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

export function complainAt(/** @type {Element} */ control, detail) {
  const id = `complaint-${++complaints}`;
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", id);
  control.closest(".field").append(h("p.complaint", { id, role: "alert" }, detail));
}

/** Puts each of an error's details beside its field, and what has no field at the top. */
export function showError(/** @type {Element} */ form, error) {
  clearComplaints(form);
  const controls = controlsOf(form).filter(({ type }) => type !== "hidden");
  for (const { pointer, detail } of error.errors?.length ? error.errors : [{ detail: explain(error) }]) {
    const control =
      controls.findLast(({ name }) => `${pointer}/`.startsWith(`${name}/`)) ??
      (pointer && controls.find(({ name }) => name.startsWith(`${pointer}/`)));
    if (control) complainAt(control, detail);
    else form.prepend(h("p.complaint.wide", { role: "alert" }, detail));
  }
  // A long form is submitted from its foot, where a complaint further up would go unseen.
  form.querySelector(".complaint").scrollIntoView({ block: "nearest" });
  const first = controls.find((control) => control.ariaInvalid);
  (first?.querySelector("input") ?? first)?.focus();
}

/** Runs `submit` with the form's body, one submission at a time, and shows what it throws. */
export function onSubmit(/** @type {HTMLFormElement} */ form, submit) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      clearComplaints(form);
      await submit(readForm(form));
    } catch (error) {
      showError(form, error);
    } finally {
      form.ariaBusy = "false";
    }
  });
  return form;
}
