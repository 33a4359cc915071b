// A day that opens its page when it is chosen, outside any form.

import { button, h } from "./dom.js";

const EDITING_KEYS = /^(\d|ArrowUp|ArrowDown|Backspace|Delete)$/;

/**
 * A day from the calendar opens at once. A typed one waits for Enter or Go, since the browser reports a change at
 * each digit, and the 2nd would open on the way to the 25th.
 */
export function dayPicker(title, day, open, { min = "1900-01-01", max = "9999-12-31" } = {}) {
  let typing = false;
  const control = h("input", { type: "date", value: day, min, max, required: true, "aria-label": title });
  const go = button("Go", choose, { hidden: true });
  function choose() {
    if (!control.reportValidity()) return;
    control.focus();
    open(control.value);
  }
  control.addEventListener("keydown", ({ key }) => {
    typing = EDITING_KEYS.test(key);
    if (key === "Enter" && control.value !== day) choose();
  });
  control.addEventListener("pointerdown", () => {
    typing = false;
  });
  control.addEventListener("change", () => {
    go.hidden = control.value === day;
    if (!typing && control.value) choose();
  });
  return h("span.day-picker", control, go);
}
