import { newKey } from "../api/client.js";
import { button, h } from "./dom.js";
import { controlsOf, onSubmit, showError } from "./forms.js";

export function openDialog(title, content, { wide = false } = {}) {
  const dialog = h("dialog", { "aria-label": title, class: wide && "wide", onclose: () => dialog.remove() });
  const close = button("×", () => dialog.close(), { class: "plain close", "aria-label": "Close" });
  dialog.append(h("header", h("h2", title), close), content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * A form in a dialog, which closes once `submit(body, key)` succeeds.
 * The idempotency key lasts as long as the dialog, so trying again after a lost answer books nothing twice.
 */
export function ask({ title, about = "", fields = null, action, danger = false, wide = false, error = null, submit }) {
  const key = newKey();
  const cancel = button("Cancel", () => dialog.close());
  const form = h(
    "form.fields",
    about && h("p.wide.about", about),
    fields,
    h("footer.wide", cancel, h("button", { class: danger ? "danger" : "primary" }, action)),
  );
  const dialog = openDialog(title, form, { wide });
  onSubmit(form, async (body) => {
    await submit(body, key);
    dialog.close();
  });
  (controlsOf(form)[0] ?? cancel).focus();
  if (error) showError(form, error);
}
