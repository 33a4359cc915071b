// The server's enums and kinds of entry, from its OpenAPI document. They are stored, so that they serve offline.

const STORED_AS = "pitbook.terms";
const PATIENCE_MS = 5000;

let terms = JSON.parse(localStorage.getItem(STORED_AS));
let learning;

/** @param {keyof Api} name */
export const codesOf = (name) => terms?.schemas[name]?.enum ?? [];

/** The choices of one filter of the search of entries, such as `kind`. */
export const filterCodes = (name) => terms?.filters?.[name] ?? [];

/** @param {keyof Api} name */
export const fieldNames = (name) => Object.keys(terms?.schemas[name]?.properties ?? {});

/** @returns {{route: string, request: string, batched: boolean, voided_by: Api["Role"][], only_replaced: boolean}} */
export const kindNamed = (name) => terms?.kinds[name];

const firstForm = ({ anyOf, $ref, ...form }) =>
  anyOf ? firstForm(anyOf[0]) : (terms.schemas[$ref?.split("/").pop()] ?? form);

/** The fields of a kind's request, but for its time. Each has the first form that its schema allows. */
export function fieldsOf(kind) {
  const { properties = {}, required = [] } = terms?.schemas[kindNamed(kind)?.request] ?? {};
  return Object.entries(properties).flatMap(([name, schema]) => {
    const { type, pattern, enum: codes } = firstForm(schema);
    const types = [type].flat();
    const sort = pattern && types.includes("number") ? "money" : types[0];
    return name === "at" ? [] : [{ name, sort, codes, required: required.includes(name) }];
  });
}

async function learn() {
  const { components, paths, "x-kinds": kinds = {} } = await (await fetch("/openapi.json", { priority: "low" })).json();
  const needed = Object.entries(components.schemas).filter(
    ([name, { enum: codes }]) => codes || /(Request|ToLoad)$/.test(name),
  );
  const filters = paths["/v1/entries"].get.parameters.map(({ name, schema }) => [name, schema.enum]);
  terms = { kinds, schemas: Object.fromEntries(needed), filters: Object.fromEntries(filters) };
  localStorage.setItem(STORED_AS, JSON.stringify(terms));
}

/** Reads them once a load. Only a device that has none waits, and not for long: hands can be dealt without them. */
export async function learnTerms() {
  learning ??= learn().catch(() => {
    learning = undefined;
  });
  if (!terms) await Promise.race([learning, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}
