// When a property's alerts are raised.

import { get, patch, path } from "../api/client.js";
import { hasRole } from "../api/session.js";
import { ask } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { moneyField, wholeField } from "../ui/forms.js";
import { toast, whileDown } from "../ui/panels.js";

const NUMBERS = {
  tray_percent: "Tray below this % of its opener",
  silent_minutes: "Table silent for, in minutes",
  luck_odds: "Luck rarer than 1 in",
  mispay_odds: "Mispays rarer than 1 in",
};

async function askForThresholds(/** @type {Api["Property"]} */ property) {
  const route = path("/properties/{property}/alert-thresholds", property.id);
  const thresholds = await get(route);
  const ahead = ([currency, sum]) =>
    moneyField(`/ahead/${currency}`, `Patron ahead by, in ${currency}`, sum, { clears: true });
  const number = ([name, title]) => wholeField(`/${name}`, title, thresholds[name], { clears: true });
  async function change(body) {
    await patch(route, body);
    toast("The thresholds are changed.");
  }
  ask({
    title: `Alerts at ${property.name}`,
    about: "An empty field turns its alert off. A change applies to the whole of the current day.",
    fields: [
      Object.entries(thresholds.ahead).map(ahead),
      Object.entries(NUMBERS).map(number),
      wholeField("/usual_mispay_one_in", "Honest dealers overpay 1 in", thresholds.usual_mispay_one_in, {
        required: true,
      }),
    ],
    action: "Save",
    submit: change,
    again: change,
  });
}

export const thresholdsButton = (property) =>
  hasRole("supervisor") &&
  button(
    "Thresholds",
    whileDown(() => askForThresholds(property)),
  );
