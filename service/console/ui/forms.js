// Forms whose fields are named by JSON pointer. So a form reads as a request's body, and an error finds its field.

import { Refusal } from "../api/client.js";
import { readAmount } from "../words/money.js";
import { momentOf } from "../words/time.js";
import { h } from "./dom.js";
import { explain } from "./panels.js";

const readers = new WeakMap();
let complaints = 0;

/** @type {(form: Element) => HTMLInputElement[]} */
export const controlsOf = (form) => Array.from(form.querySelectorAll("[name]"));

function field(name, title, control, read, { required = false, hint = "", wide = false } = {}) {
  control.name = name;
  readers.set(control, () => {
    const typed = control.value.trim();
    if (!typed && required) throw new RangeError("This is required.");
    return typed ? read(typed) : undefined;
  });
  return h("div.field", { class: wide && "wide" }, h("label", h("span", title), control), hint && h("small", hint));
}

const input = (value, others = {}) => h("input", { value, autocomplete: "off", spellcheck: "false", ...others });

function readWhole(typed) {
  if (!/^\d{1,9}$/.test(typed)) throw new RangeError("Type a whole number.");
  return Number(typed);
}

export const textField = (name, title, value, options = {}) =>
  field(name, title, input(value, { type: options.type }), String, options);

export const wholeField = (name, title, value, options = {}) =>
  field(name, title, input(value, { inputmode: "numeric" }), readWhole, options);

export function momentField(name, title, zone, options = {}) {
  const control = input("", { type: "datetime-local", max: "9999-12-31T23:59" });
  return field(name, title, control, (typed) => momentOf(typed, zone), options);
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

export function moneyField(name, title, value, { digits, ...options }) {
  const control = input(value, { inputmode: "decimal", class: "numeric" });
  return field(name, title, control, (typed) => readAmount(typed, digits, options), options);
}

export function select(pairs, value, attributes = {}) {
  const options = pairs.map(([code, text]) => h("option", { value: code, selected: code === value }, text));
  return h("select", attributes, options);
}

export const choiceField = (name, title, value, pairs, options = {}) =>
  field(name, title, select(pairs, value), String, options);

function readJson(typed) {
  try {
    return JSON.parse(typed);
  } catch {
    throw new RangeError("Type this as JSON, as the API takes it.");
  }
}

export const jsonField = (name, title, value, options) =>
  field(name, title, input(value && JSON.stringify(value)), readJson, { ...options, wide: true });

export function checkField(name, title, checked = false) {
  const control = h("input", { type: "checkbox", name, checked });
  readers.set(control, () => control.checked || undefined);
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
  const controls = controlsOf(form);
  for (const { pointer, detail } of error.errors?.length ? error.errors : [{ detail: explain(error) }]) {
    const control =
      controls.find(({ name }) => `${pointer}/`.startsWith(`${name}/`)) ??
      (pointer && controls.find(({ name }) => name.startsWith(`${pointer}/`)));
    if (control) complainAt(control, detail);
    else form.prepend(h("p.complaint.wide", { role: "alert" }, detail));
  }
  // A long form is submitted from its foot, where a complaint further up would go unseen.
  form.querySelector(".complaint").scrollIntoView({ block: "nearest" });
  controls.find((control) => control.ariaInvalid)?.focus();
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
