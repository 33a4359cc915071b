import { isCage, readBook } from "../api/books.js";
import { every, get, path, Refusal } from "../api/client.js";
import { beginSession, bookNamed, session } from "../api/session.js";
import { h } from "../ui/dom.js";
import { checkField, onSubmit, showError, textField } from "../ui/forms.js";
import { reloadPage } from "./addresses.js";

/** @type {Api["Role"][]} */
const CAGE_READERS = ["cage", "finance", "auditor"];

const atTheKey = (detail) => new Refusal({ detail, errors: [{ pointer: "/secret", detail }] });

async function lookUp(secret, remembered) {
  const [me, properties, tables] = await Promise.all([
    get("/me", {}, { secret }),
    every("/properties", {}, { secret }),
    every("/tables", {}, { secret }),
  ]);
  return { secret, remembered, me, properties, tables, cages: await cagesOf(me, properties, secret) };
}

async function cagesOf(/** @type {Session["me"]} */ me, /** @type {Session["properties"]} */ properties, secret) {
  if (!me.roles.some((role) => CAGE_READERS.includes(role))) return [];
  const ofProperty = async ({ id }) => (await get(path("/properties/{property}/cages", id), {}, { secret })).items;
  // A key may name a cage that is not open yet.
  const own = (id) => readBook(id, { secret }).catch(() => []);
  return (await Promise.all(me.tables?.filter(isCage).map(own) ?? properties.map(ofProperty))).flat();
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

/** A table or cage that was set up after signing in is not in the session yet. */
export async function learnOfBook(id) {
  if (!bookNamed(id)) await renewSession();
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
