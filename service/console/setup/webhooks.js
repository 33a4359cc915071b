// The addresses that the feed's events are sent to, and what has been delivered there.

import { get, path, post, remove } from "../api/client.js";
import { propertyNamed, session } from "../api/session.js";
import { codesOf } from "../api/terms.js";
import { address } from "../shell/addresses.js";
import { ask } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { checksField } from "../ui/fieldsets.js";
import { count, figureColumn, grid, textColumn } from "../ui/figures.js";
import { checkField, choiceField, textField, wholeField } from "../ui/forms.js";
import { pagedList, pagesOf } from "../ui/lists.js";
import { badge, panel } from "../ui/panels.js";
import { counted, dotted } from "../words/labels.js";
import { actionsColumn, addButton, adding, askToChange, inUtc, showSecret, tellSecretLost } from "./parts.js";

/** @typedef {Api["Webhook"]} Webhook */

const showItsSecret = (made) =>
  made ? showSecret("The webhook's secret", made.secret) : tellSecretLost("Give the webhook a new secret.");

function askForWebhook() {
  const types = codesOf("EventType").map((type) => [type, type]);
  const properties = [["", "All of them"], ...session().properties.map(({ id, name }) => [id, name])];
  ask({
    title: "New webhook",
    about: "It is sent the events from now on, signed with a secret.",
    fields: [
      textField("/url", "Address", "", { required: true, wide: true, placeholder: "https://" }),
      choiceField("/property", "Property", "", properties),
      checksField("/types", "Events", [], types, { required: true }),
    ],
    action: "Add the webhook",
    ...adding("/webhooks", "url"),
    done: showItsSecret,
  });
}

const askToRotate = (/** @type {Webhook} */ { id, url }) =>
  ask({
    title: "New secret",
    about: url,
    fields: wholeField("/overlap_hours", "The old secret signs too, for", 24, { unit: "hours", required: true }),
    action: "Make a new secret",
    submit: (body) => post(path("/webhooks/{webhook}/secret", id), body),
    done: showItsSecret,
  });

const askToRemove = (/** @type {Webhook} */ { id, url }) =>
  askToChange({
    title: "Remove this webhook?",
    about: `Nothing more is sent to ${url}, not even what is waiting.`,
    action: "Remove the webhook",
    danger: true,
    submit: () => remove(path("/webhooks/{webhook}", id)),
  });

const askToResend = (/** @type {Webhook} */ { id }, event) =>
  askToChange({
    title: `Send event ${event} again?`,
    fields: checkField("/onward", "And every event after it"),
    action: "Send again",
    submit: (body) => post(path("/webhooks/{webhook}/resend", id), { ...body, event }),
  });

function standing(/** @type {Webhook} */ { removed_at: removed, failures, retry_at: retry }) {
  if (removed) return [badge("Removed"), ` ${inUtc(removed)}`];
  if (!failures) return badge("Active", "good");
  return [badge("Failing", "bad"), " ", dotted(counted(failures, "failure"), retry && `next try ${inUtc(retry)}`)];
}

/** @type {Column<Webhook>[]} */
const COLUMNS = [
  textColumn("Address", ({ id, url }) => h("a.wraps", { href: address("setup", { view: "webhooks", id }) }, url)),
  textColumn("Events", ({ types }) => types.join(", ")),
  textColumn("Property", ({ property }) => (property ? propertyNamed(property)?.name : "All")),
  textColumn("State", standing),
  actionsColumn(
    ({ url }) => url,
    (hook) => (hook.removed_at ? {} : { "New secret": () => askToRotate(hook), Remove: () => askToRemove(hook) }),
  ),
];

function deliveriesTo(/** @type {Webhook} */ hook) {
  const again = ({ event }) =>
    button("Send again", () => askToResend(hook, event), { "aria-label": `Send event ${event} again` });
  /** @type {Column<Api["Delivery"]>[]} */
  const columns = [
    textColumn("Event", ({ event, type }) => `${event} ${type}`),
    textColumn("State", ({ due }) => (due ? badge("Waiting", "warn") : badge("Delivered", "good"))),
    figureColumn("Tries", ({ attempts }) => count(attempts)),
    textColumn("Last try", (each) => dotted(inUtc(each.attempted_at), each.answer, each.error)),
    textColumn("Change", (each) => !each.due && !hook.removed_at && again(each)),
  ];
  const list = pagedList({
    read: pagesOf(path("/webhooks/{webhook}/deliveries", hook.id), {}),
    draw: (deliveries) => grid(columns, deliveries),
    noun: ["delivery", "deliveries"],
    none: "Nothing has been sent here yet.",
  });
  return [panel("Webhook", grid(COLUMNS, [hook])), panel("Deliveries", list)];
}

export async function webhooksView({ id }) {
  if (id) return deliveriesTo(await get(path("/webhooks/{webhook}", id)));
  const list = pagedList({
    read: pagesOf("/webhooks", {}),
    draw: (webhooks) => grid(COLUMNS, webhooks),
    noun: ["webhook"],
    none: "There is no webhook yet. One tells another system of events as they happen.",
  });
  return panel("Webhooks", list, addButton("Add a webhook", askForWebhook));
}
