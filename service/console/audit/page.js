// Searches, journals, samples and evidence, under what verification has found.

import { bookNamed } from "../api/session.js";
import { chosenProperty, noProperty } from "../shell/properties.js";
import { learnOfBook } from "../shell/sign-in.js";
import { chosenTab } from "../ui/tabs.js";
import { momentOf, todayAt } from "../words/time.js";
import { evidenceTab, mayTakeAway } from "./evidence.js";
import { journalTab } from "./journal.js";
import { peopleTab } from "./people.js";
import { sampleTab } from "./sample.js";
import { entriesTab, exceptionsTab, handsTab } from "./searches.js";
import { verification } from "./verification.js";

const TABS = [handsTab, entriesTab, exceptionsTab, peopleTab, journalTab, sampleTab, evidenceTab];

const startOfToday = (/** @type {Api["Property"]} */ property) =>
  momentOf(`${todayAt(property)}T${property.day_starts_at}`, property.timezone);

export async function auditPage({ view, property: id, ...filters }, signal) {
  if (filters.table) await learnOfBook(filters.table);
  const property = chosenProperty(id ?? bookNamed(filters.table)?.property);
  if (!property) return noProperty();
  const { tab, head } = chosenTab(
    { page: "audit", title: "Audit", about: property.name, property },
    TABS,
    view,
    filters,
  );
  if (filters.recorded_from === "today") filters.recorded_from = startOfToday(property);
  return [head, mayTakeAway() && verification(property, signal), tab.draw(property, filters, signal)];
}
