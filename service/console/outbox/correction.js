// What can be done about an entry that the server refused.

import { Refusal } from "../api/client.js";
import { tableNamed } from "../api/session.js";
import { requestFields } from "../entries/request-fields.js";
import { ask } from "../ui/dialogs.js";
import { textField } from "../ui/forms.js";
import { dotted, holderName } from "../words/labels.js";
import { grouped } from "../words/money.js";
import { approvedRequest, approverFields } from "./approval.js";
import { deliver, refusedSoon, send } from "./sender.js";
import { correct, discard } from "./store.js";
import { inDealersWords, nounOf } from "./wording.js";

export const resend = (entry, changes = {}) => correct(entry, changes).then(() => void send());

export function askForCorrection(entry) {
  const isWrong = (field) => entry.refusal.errors.some(({ pointer }) => pointer === `/${field}`);
  // No form has these two. They stand, unless they are what was refused.
  const kept = { at: entry.body.at, round: isWrong("round") ? undefined : entry.body.round };
  let latest = entry;
  ask({
    title: `Correct the ${nounOf(entry)}`,
    fields: [
      isWrong("at") && textField("/at", "Time, in UTC", kept.at, { required: true, wide: true }),
      requestFields(entry.type, entry.body, tableNamed(entry.table)),
    ],
    wide: Boolean(entry.body.wagers),
    error: new Refusal(inDealersWords(entry.refusal)),
    action: "Send again",
    async submit(body) {
      await resend(latest, { body: { ...kept, ...body } });
      const refused = await refusedSoon(entry.table, entry.key);
      if (!refused) return;
      latest = refused;
      throw new Refusal(inDealersWords(refused.refusal));
    },
  });
}

/** For an entry that a supervisor left on the tablet, or that a dealer made without the right to. */
export function askForApproval(entry) {
  const request = approvedRequest();
  async function submit({ approver }) {
    await request(approver, (options) => deliver(entry.table, [entry], options));
    send();
  }
  ask({
    title: `Approve the ${nounOf(entry)}`,
    about: particularsOf(entry),
    fields: approverFields(),
    action: "Approve",
    submit,
    again: submit,
  });
}

const particularsOf = ({ body }) => dotted(body.amount && grouped(body.amount), holderName(body), body.reason);

export function askToDiscard(entry) {
  ask({
    title: `Discard the ${nounOf(entry)}?`,
    about: "It is deleted from this device, and is not sent again. If it really happened, correct it instead.",
    action: "Discard",
    danger: true,
    submit: () => discard(entry).then(() => void send()),
  });
}
