// Fields that go together: repeated rows, several choices of a list, and fields that depend on a choice.

import { button, fill, h } from "./dom.js";
import { controlsOf, named } from "./forms.js";

const MOST_CHOICES_UNSEARCHED = 12;

function rename(/** @type {Element} */ element, from, to) {
  for (const control of controlsOf(element)) control.name = to + control.name.slice(from.length);
  return element;
}

/** Fields under a heading. */
export const section = (title, ...fields) => h("fieldset.wide", h("legend", title), h("div.fields", fields));

/**
 * A list, with a row for each of `values`. `draw(value)` gives a row's fields, named from the row: "/amount", or ""
 * if the row is a plain value. A new row is drawn from `blank`. With no rows it is left out, or with `clears` is [].
 */
export function rowsField(name, title, values, draw, { one, blank = /** @type {unknown} */ ({}), clears = false }) {
  const rows = h("div");
  const more = button(`Add ${/^[aeiou]/.test(one) ? "an" : "a"} ${one}`, () => controlsOf(add(blank))[0].focus());
  const list = h("fieldset.field.wide", h("legend", title), rows, more);
  named(name, list, () => (clears ? [] : undefined));
  const pointer = (index) => `${list.name}/${index}`;

  function remove(/** @type {Element} */ row) {
    const all = [...rows.children];
    for (let index = all.indexOf(row) + 1; index < all.length; index++) {
      rename(all[index], pointer(index), pointer(index - 1));
    }
    row.remove();
    more.focus();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }
  function add(value) {
    const cross = button("×", () => remove(row), { class: "plain close", "aria-label": `Remove this ${one}` });
    const row = rename(h("div.row", h("div.fields", draw(value)), cross), "", pointer(rows.children.length));
    rows.append(row);
    list.dispatchEvent(new Event("input", { bubbles: true }));
    return row;
  }
  for (const value of values ?? []) add(value);
  return list;
}

/** Any number of `pairs`, as a list of their codes. With none ticked it is left out, or with `clears` is null. */
export function checksField(name, title, chosen, pairs, { required = false, clears = false, hint = "" } = {}) {
  const boxes = pairs.map(([code]) => h("input", { type: "checkbox", value: code, checked: chosen?.includes(code) }));
  const labels = pairs.map(([, text], index) => h("label", boxes[index], text));
  function narrow({ target }) {
    for (const each of labels) each.hidden = !each.textContent.toLowerCase().includes(target.value.toLowerCase());
  }
  // Enter here must not send the form.
  const onkeydown = (event) => event.key === "Enter" && event.preventDefault();
  const search = {
    type: "search",
    placeholder: "Find…",
    "aria-label": "Find in this list",
    oninput: narrow,
    onkeydown,
  };
  const list = h(
    "fieldset.field.wide",
    h("legend", title),
    pairs.length > MOST_CHOICES_UNSEARCHED && h("input", search),
    h("div.checks", labels),
    hint && h("small", hint),
  );
  return named(name, list, () => {
    const codes = boxes.filter((box) => box.checked).map((box) => box.value);
    if (codes.length) return codes;
    if (required) throw new RangeError("Tick at least one.");
    return clears ? null : undefined;
  });
}

/**
 * A field, and after it those that `draw(value)` gives for what it holds. They are named as its own neighbours.
 * What was typed into one of them stays, if it is drawn again.
 */
export function following(/** @type {Element} */ leader, draw) {
  const [control] = controlsOf(leader);
  const firstName = control.name;
  const box = h("div.following");
  function redraw() {
    const edited = controlsOf(box).filter((each) => each.matches("input") && each.value !== each.defaultValue);
    const typed = new Map(edited.map(({ name, value }) => [name, value]));
    fill(box, draw(control.type === "checkbox" ? control.checked : control.value));
    rename(box, "", control.name.slice(0, -firstName.length));
    for (const each of controlsOf(box)) if (typed.has(each.name)) each.value = typed.get(each.name);
  }
  control.addEventListener("change", redraw);
  redraw();
  return [leader, box];
}
