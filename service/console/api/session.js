// Who is signed in, and the properties and books that they see. It is stored, so that a reload needs no network.

const STORED_AS = "pitbook.session";

/** @type {Session} */
let current = JSON.parse(sessionStorage.getItem(STORED_AS) ?? localStorage.getItem(STORED_AS));

/** Sends "ended", whose detail has the `reason`, and whether it was a person's session or a key's, as `byKey`. */
export const sessionEvents = new EventTarget();

export const session = () => current;
export const hasRole = (/** @type {Api["Role"][]} */ ...roles) =>
  roles.some((role) => current?.me.roles.includes(role));
export const isPerson = () => Boolean(current?.secret.startsWith("pb_s_"));
export const worksTheFloor = () => hasRole("terminal", "supervisor");
export const mayTouch = (table) => current?.me.tables?.includes(table) ?? true;
export const tableNamed = (id) => current.tables.find((table) => table.id === id);
export const propertyNamed = (id) => current.properties.find((property) => property.id === id);
/** Tables, and then cages. Entries name either as their `table`. */
export const books = () => [...current.tables, ...(current.cages ?? [])];
export const bookNamed = (id) => books().find((book) => book.id === id);
export const zoneOf = (book) => propertyNamed(bookNamed(book)?.property)?.timezone;

export function beginSession(/** @type {Session} */ next) {
  current = next;
  sessionStorage.removeItem(STORED_AS);
  (next.remembered ? localStorage : sessionStorage).setItem(STORED_AS, JSON.stringify(next));
}

export function endSession(reason = null) {
  const byKey = Boolean(current) && !isPerson();
  (current?.remembered ? localStorage : sessionStorage).removeItem(STORED_AS);
  current = null;
  sessionEvents.dispatchEvent(new CustomEvent("ended", { detail: { reason, byKey } }));
}

// Signing out of a remembered session must reach the device's other tabs, or they would store it again.
addEventListener("storage", (event) => {
  if (event.key === STORED_AS && event.newValue === null && current?.remembered) endSession();
});
