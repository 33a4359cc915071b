// What can be done about an entry that the server refused.

import { Refusal } from "../api/client.js";
import { tableNamed } from "../api/session.js";
import { requestFields } from "../entries/request-fields.js";
import { ask } from "../ui/dialogs.js";
import { textField } from "../ui/forms.js";
import { send } from "./sender.js";
import { correct, discard } from "./store.js";

export const resend = (entry, changes = {}) => correct(entry, changes).then(() => void send());

export function askForCorrection(entry) {
  const { at } = entry.body;
  // Its time stands, unless the time is what was refused.
  const timeIsWrong = entry.refusal.errors.some(({ pointer }) => pointer === "/at");
  ask({
    title: "Correct the refused entry",
    fields: [
      timeIsWrong && textField("/at", "Time, in UTC", at, { required: true, wide: true }),
      requestFields(entry.type, entry.body, tableNamed(entry.table)),
    ],
    wide: entry.type === "hands",
    error: new Refusal(entry.refusal),
    action: "Send again",
    submit: (body) => resend(entry, { body: { at, ...body } }),
  });
}

export function askToDiscard(entry) {
  ask({
    title: "Discard the refused entry?",
    about: "It is deleted from this device, and is not sent again. If it really happened, correct it instead.",
    action: "Discard",
    danger: true,
    submit: () => discard(entry).then(() => void send()),
  });
}
