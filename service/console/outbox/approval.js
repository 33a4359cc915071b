// A supervisor's approval on a dealer's tablet. It goes straight to the server: a password never waits in the outbox.

import { NoAnswer, Refusal } from "../api/client.js";
import { asPerson } from "../api/people.js";
import { section } from "../ui/fieldsets.js";
import { passwordField, textField } from "../ui/forms.js";
import { inDealersWords } from "./wording.js";

const NOT_A_SUPERVISOR = ["role_required", "table_not_allowed", "property_not_allowed", "second_person_required"];

/** They read as a body's `approver`. */
export function approverFields() {
  const password = passwordField("/approver/password", "Password", { required: true });
  // A browser offers to keep a password, but not a one-time code.
  password.querySelector("input").autocomplete = "one-time-code";
  return section("Supervisor's approval", textField("/approver/name", "Supervisor", "", { required: true }), password);
}

function reworded(/** @type {Refusal} */ { message: detail, ...problem }, approver) {
  const worded = inDealersWords({ ...problem, detail });
  const at = (field, text) => new Refusal({ ...worded, errors: [{ pointer: `/approver/${field}`, detail: text }] });
  if (approver && [401, 429].includes(worded.status)) return at("password", worded.detail);
  if (approver && NOT_A_SUPERVISOR.includes(worded.code)) return at("name", worded.detail);
  return new Refusal(worded);
}

/**
 * Runs `work` in the name of the `approver`, or with none in that of whoever is signed in.
 * @type {<Done>(approver: {name: string, password: string}, work: (options: object) => Promise<Done>) => Promise<Done>}
 */
export async function approvedBy(approver, work) {
  try {
    return await (approver ? asPerson(approver.name, approver.password, work) : work({}));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw reworded({ ...error, message: error.message }, approver);
  }
}

/** The same for one form's request. Until that has set out, a lost connection leaves no doubt that it was not saved. */
export function approvedRequest() {
  let hasSetOut = false;
  /** @type {typeof approvedBy} */
  return (approver, work) =>
    approvedBy(approver, (options) => {
      hasSetOut = true;
      return work(options);
    }).catch((error) => {
      if (hasSetOut || !(error instanceof NoAnswer)) throw error;
      throw new Refusal({ detail: "An approval needs the network, and Pitbook cannot be reached. Nothing is saved." });
    });
}
