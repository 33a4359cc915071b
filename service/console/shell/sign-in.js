// Begins a session: who a key or a person's token belongs to, and what they may see.

import { isCage, readBook } from "../api/books.js";
import { every, get, path, Refusal } from "../api/client.js";
import { beginSession, bookNamed, session } from "../api/session.js";

/** @type {Api["Role"][]} */
const CAGE_READERS = ["cage", "finance", "auditor"];

async function lookUp(secret, remembered) {
  const me = await get("/me", {}, { secret });
  // A board may not read the tables, whose state has patrons and money in it.
  if (me.roles.every((role) => role === "display")) return { secret, remembered, me, properties: [], tables: [] };
  const [properties, tables] = await Promise.all([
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
  if (!/^[!-~]+$/.test(secret)) {
    throw new Refusal({ status: 401, detail: "This is not a key. Paste it whole, with nothing around it." });
  }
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
