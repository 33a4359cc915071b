// The pages for someone who is not signed in.

import { post, Refusal } from "../api/client.js";
import { tokenFor } from "../api/people.js";
import { button, fill, h } from "../ui/dom.js";
import { checkField, onSubmit, passwordField, showError, textField } from "../ui/forms.js";
import { confirmedPassword, newPasswordFields } from "./account.js";
import { reloadPage } from "./addresses.js";
import { signIn } from "./sign-in.js";

const WHOLE_LINE = { required: true, wide: true };

const nameField = () => textField("/name", "Name", "", { ...WHOLE_LINE, autocomplete: "username" });
const atTheKey = (detail) => new Refusal({ detail, errors: [{ pointer: "/secret", detail }] });

const entrance = (about, ...content) =>
  h(
    "section.sign-in",
    h("img", { src: "/console/icon.svg", alt: "", width: 56, height: 56 }),
    h("h1", "Pitbook"),
    h("p.about", about),
    content,
  );

const signInForm = (...fields) =>
  h(
    "form.fields",
    fields,
    checkField("/remembered", "Stay signed in on this device"),
    h("button.primary.wide", "Sign in"),
  );

function personForm(reason) {
  const form = signInForm(nameField(), passwordField("/password", "Password", { ...WHOLE_LINE, current: true }));
  if (reason) form.prepend(h("p.wide", { role: "status" }, reason));
  return onSubmit(form, async ({ name, password, remembered }) => {
    await signIn(await tokenFor(name, password), remembered);
    reloadPage();
  });
}

function keyForm(reason) {
  const form = signInForm(textField("/secret", "API key", "", { ...WHOLE_LINE, type: "password" }));
  if (reason) showError(form, atTheKey(reason));
  return onSubmit(form, async ({ secret, remembered }) => {
    await signIn(secret, remembered).catch((error) => Promise.reject(error.status ? atTheKey(error.message) : error));
    reloadPage();
  });
}

/** `reason` says why the last session ended, and `byKey` that it was a key's. */
export function signInPage({ reason = null, byKey = false }) {
  const page = h("div");
  function offer(withKey, why = null) {
    const other = withKey ? "Use a name and password instead" : "Use a key instead";
    const form = withKey ? keyForm(why) : personForm(why);
    fill(
      page,
      entrance(
        "The books of your baccarat tables",
        form,
        button(other, () => offer(!withKey), { class: "plain link" }),
      ),
    );
    form.querySelector("input").focus();
  }
  offer(byKey, reason);
  return page;
}

/** Where the link that `pitbook up` prints leads. */
export function welcomePage(token) {
  const form = h(
    "form.fields",
    nameField(),
    newPasswordFields("/password"),
    h("button.primary.wide", "Create and sign in"),
  );
  onSubmit(form, async (typed) => {
    const person = { name: typed.name, password: confirmedPassword(typed.password, typed.again) };
    await post("/first-administrator", { token, ...person }, { secret: null });
    await signIn(await tokenFor(person.name, person.password));
    reloadPage();
  });
  const about = "These books are new. Make their first administrator, who then sets up the tables and adds the people.";
  return entrance(about, form, button("Sign in instead", reloadPage, { class: "plain link" }));
}
