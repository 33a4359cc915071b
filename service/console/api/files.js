// Saving files. A plain link cannot carry the key, so a download is fetched first.

import { h } from "../ui/dom.js";
import { get } from "./client.js";

const PATIENCE_MS = 120_000;

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

async function read(/** @type {Response} */ response) {
  const [, name] = response.headers.get("Content-Disposition").match(/filename\*=UTF-8''([^;]+)/);
  save(await response.blob(), decodeURIComponent(name));
}

export const download = (address, query, patienceMs = PATIENCE_MS) => get(address, query, { read, patienceMs });
