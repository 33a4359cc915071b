import { newKey } from "../api/client.js";
import { button, h } from "./dom.js";
import { onSubmit, showError } from "./forms.js";
import { explain, toast } from "./panels.js";
import { save } from "./saving.js";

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
 * A form in a dialog. It closes once `submit(body, key)` succeeds, and then runs `done(answer, body)`.
 * Otherwise it stays open and says why.
 *
 * The idempotency key lasts as long as the dialog, so a `submit` that takes it is simply run again after a lost answer.
 * A request that has no key gives `again(body)`, which must be safe to run whether or not the first was saved.
 */
export function ask({
  title,
  about = null,
  fields = null,
  action,
  danger = false,
  wide = false,
  error = null,
  submit,
  again = null,
  done = null,
}) {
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
    const send = () => submit(body, key);
    let answer;
    try {
      answer = await save(form, send, again ? () => again(body) : submit.length > 1 && send);
    } catch (failure) {
      if (dialog.open) throw failure;
      return toast(`${title}: ${explain(failure)}`);
    }
    dialog.close();
    await done?.(answer, body);
  });
  (form.querySelector(/** @type {"input"} */ ('input:not([type="hidden"]), select')) ?? cancel).focus();
  if (error) showError(form, error);
  return form;
}

/** Something that must be read before going on, which a toast would take away too soon. */
export function tell(title, ...content) {
  const close = button("Done", () => dialog.close(), { class: "primary" });
  const dialog = openDialog(title, h("div.fields", h("div.wide.stack", content), h("footer.wide", close)));
  close.focus();
  return dialog;
}
