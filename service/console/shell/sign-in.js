import { every, get, Refusal } from "../api/client.js";
import { beginSession, session, tableNamed } from "../api/session.js";
import { h } from "../ui/dom.js";
import { checkField, onSubmit, showError, textField } from "../ui/forms.js";
import { reloadPage } from "./addresses.js";

const atTheKey = (detail) => new Refusal({ detail, errors: [{ pointer: "/secret", detail }] });

async function lookUp(secret, remembered) {
  const [me, properties, tables] = await Promise.all([
    get("/me", {}, { secret }),
    every("/properties", {}, { secret }),
    every("/tables", {}, { secret }),
  ]);
  return { secret, remembered, me, properties, tables };
}

export async function signIn(secret, remembered = false) {
  if (!/^[!-~]+$/.test(secret)) throw atTheKey("This is not a key. Paste it whole, with nothing around it.");
  beginSession(await lookUp(secret, remembered));
}

/** Learn of new tables. Offline, the stored session serves, and a revoked key ends it. */
export async function renewSession() {
  const { secret, remembered } = session();
  const renewed = await lookUp(secret, remembered).catch(() => null);
  if (renewed && session()?.secret === secret) beginSession(renewed);
}

/** A table that was set up after signing in is not in the session yet. */
export async function learnOfTable(id) {
  if (!tableNamed(id)) await renewSession();
}

export function signInPage(reason) {
  const form = h(
    "form.fields",
    textField("/secret", "API key", "", { type: "password", required: true, wide: true }),
    checkField("/remembered", "Stay signed in on this device"),
    h("button.primary.wide", "Sign in"),
  );
  onSubmit(form, async ({ secret, remembered }) => {
    await signIn(secret, remembered).catch((error) => Promise.reject(error.status ? atTheKey(error.message) : error));
    reloadPage();
  });
  if (reason) showError(form, atTheKey(reason));
  return h(
    "section.sign-in",
    h("img", { src: "/console/icon.svg", alt: "", width: 56, height: 56 }),
    h("h1", "Pitbook"),
    h("p.about", "The books of your baccarat tables"),
    form,
    h("p.about", "An admin makes keys with ", h("code", "pitbook keys create"), "."),
  );
}
