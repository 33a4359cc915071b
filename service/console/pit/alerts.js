// The latest open alerts, which head the floor, and the list of them all.

import { get } from "../api/client.js";
import { codesOf } from "../api/terms.js";
import { tableChoices } from "../audit/filters.js";
import { address, reloadPage } from "../shell/addresses.js";
import { button, h } from "../ui/dom.js";
import { choiceField } from "../ui/forms.js";
import { anyOr, filterForm, pagedList, pagesOf } from "../ui/lists.js";
import { panel } from "../ui/panels.js";
import { keepFresh } from "../ui/polling.js";
import { choices } from "../words/labels.js";
import { alertItem } from "./alert.js";
import { thresholdsButton } from "./thresholds.js";

const REFRESH_MS = 5000;
const ACKNOWLEDGED = { open: false, acknowledged: true, all: null };

/** Nothing at all while there are none, so that the panel's coming is itself the signal. */
export function latestAlerts(property, /** @type {Answer<"/alerts">} */ { items, next }, changed) {
  if (!items.length) return null;
  const listed = items.map((alert) => alertItem(alert, changed));
  const all = h(
    "a",
    { href: address("pit", { view: "alerts", property }) },
    next ? "More are open: see all" : "See all",
  );
  return panel("Alerts", h("ul.alerts", listed), all);
}

/** An alert that is acknowledged keeps its place, so that a long list can be worked through. */
function inPlace(/** @type {Api["Alert"]} */ alert) {
  const item = alertItem(alert, (acknowledged) => {
    const next = inPlace(Object.assign(alert, acknowledged));
    item.replaceWith(next);
    // The dialog has the focus until it has closed.
    requestAnimationFrame(() => next.focus());
  });
  return item;
}

/** New alerts are announced and not slipped in, which would move another's button under a finger. */
async function newAlerts(query, zone, signal) {
  const notice = h("div.callout.warn.stale", { role: "alert", hidden: true });
  notice.append(h("p", "New alerts have been raised."), button("Show them", reloadPage));
  let seen;
  async function refresh() {
    const latest = (await get("/alerts", { ...query, limit: 1 })).items[0]?.id ?? 0;
    seen ??= latest;
    notice.hidden = latest <= seen;
  }
  const { warning } = await keepFresh(refresh, { everyMs: REFRESH_MS, zone, signal });
  return [warning, notice];
}

async function draw(/** @type {Api["Property"]} */ property, { state = "open", kind, table }, signal) {
  const form = filterForm("pit", { view: "alerts", property: property.id }, [
    choiceField("/state", "Show", state, choices(Object.keys(ACKNOWLEDGED))),
    choiceField("/kind", "Kind", kind, anyOr(choices(codesOf("AlertKind")))),
    choiceField("/table", "Table", table, anyOr(tableChoices(property))),
  ]);
  const notices = await newAlerts({ property: property.id }, property.timezone, signal);
  const list = pagedList({
    read: pagesOf("/alerts", { property: property.id, kind, table, acknowledged: ACKNOWLEDGED[state] }),
    draw: (alerts) => h("ul.alerts", alerts.map(inPlace)),
    noun: ["alert"],
    order: "latest first",
    none: "No alert matches.",
    form,
  });
  return [notices, panel("Alerts", [form, list], thresholdsButton(property))];
}

/** @type {Tab} */
export const alertsTab = { view: "alerts", title: "Alerts", filters: [], draw };
