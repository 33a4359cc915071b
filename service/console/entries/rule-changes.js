// What a change of rules changed.

import { every, path } from "../api/client.js";
import { figureColumn, grid, textColumn } from "../ui/figures.js";
import { empty } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { asPercent, grouped } from "../words/money.js";

function written(name, value) {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (!/^\d/.test(value)) return label(value);
  return name.endsWith("rate") ? asPercent(String(value)) : grouped(String(value));
}

/** Each rule as `[name, value]`, both in words. One that lies within another has both names. */
const listed = (rules, within = "") =>
  Object.entries(rules).flatMap(([name, value]) =>
    value && typeof value === "object"
      ? listed(value, `${within}${label(name)}: `)
      : [[within + label(name), written(name, value)]],
  );

export const rulesSet = (/** @type {Entry} */ change) =>
  listed(change.changes)
    .map(([name, value]) => `${name} to ${value}`)
    .join(", ");

/** Those that would have been in force without it. A change can be scheduled, so they need not be the version before. */
async function rulesBefore(/** @type {Entry} */ change) {
  const start = ({ starts_at: at }) => (at ? Date.parse(at) : Number.MIN_SAFE_INTEGER);
  const versions = await every(path("/tables/{table}/rules", change.table));
  return versions
    .filter((each) => each.version < change.rules_version && start(each) <= Date.parse(change.at))
    .sort((one, other) => start(one) - start(other))
    .at(-1).rules;
}

export async function ruleDifferences(/** @type {Entry} */ change) {
  const [before, after] = [await rulesBefore(change), change.rules].map((rules) => new Map(listed(rules)));
  const under = (rules) => (name) => rules.get(name) ?? "None";
  const names = [...new Set([...after.keys(), ...before.keys()])];
  const changed = names.filter((name) => under(before)(name) !== under(after)(name));
  const columns = [
    textColumn("Rule", String),
    figureColumn("Before", under(before)),
    figureColumn("After", under(after)),
  ];
  return changed.length ? grid(columns, changed) : empty("The rules were already so.");
}
