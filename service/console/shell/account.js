// Who is signed in, changing their password, and signing out by choice or for being idle.

import { post, Refusal } from "../api/client.js";
import { giveUp } from "../api/people.js";
import { endSession, isPerson, session } from "../api/session.js";
import { maySend } from "../outbox/sender.js";
import { waiting } from "../outbox/store.js";
import { ask } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { passwordField } from "../ui/forms.js";
import { counted } from "../words/labels.js";

const IDLE_MINUTES = 30;
const IDLE_CHECK_MS = 15_000;
const LAST_USE = "pitbook.last-use";
/** These are watched for hours without a touch. */
const ALWAYS_IN_USE = ["table", "board"];

const WHOLE_LINE = { required: true, wide: true };

export const newPasswordFields = (name) => [
  passwordField(name, "New password", { ...WHOLE_LINE, hint: "At least 12 characters. A few words will do." }),
  passwordField("/again", "The same again", WHOLE_LINE),
];

export function confirmedPassword(password, again) {
  const detail = "The two passwords differ.";
  if (password !== again) throw new Refusal({ detail, errors: [{ pointer: "/again", detail }] });
  return password;
}

function askForPassword() {
  ask({
    title: "Change password",
    about: "This signs you out on every device.",
    fields: [
      passwordField("/password", "Present password", { ...WHOLE_LINE, current: true }),
      newPasswordFields("/new_password"),
    ],
    action: "Change password",
    async submit({ password, new_password, again }) {
      await post("/me/password", { password, new_password: confirmedPassword(new_password, again) });
      endSession("Your password is changed. Sign in with the new one.");
    },
  });
}

function signOut(reason = null) {
  if (isPerson()) void giveUp(session().secret);
  endSession(reason);
}

async function askToSignOut() {
  const unsent = (await waiting()).filter(({ table }) => maySend(table)).length;
  if (!unsent) return signOut();
  ask({
    title: "Sign out",
    about:
      `This device holds ${counted(unsent, "entry", "entries")} not yet sent. Nothing is lost, but what is still ` +
      "unsent is booked in the name of whoever signs in here next.",
    action: "Sign out anyway",
    danger: true,
    submit: async () => signOut(),
  });
}

export function accountControls() {
  const { name, roles } = session().me;
  return [
    h("span.who", name, h("small", roles.join(", "))),
    isPerson() && button("Password", askForPassword, { class: "plain" }),
    button("Sign out", askToSignOut, { class: "plain" }),
  ];
}

/** A page that refreshes itself would keep a session alive at the server, with nobody at the screen. */
export function signOutWhenIdle() {
  // Stored, so that work in one tab counts for the others.
  const noteUse = () => localStorage.setItem(LAST_USE, String(Date.now()));
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, noteUse, { passive: true });
  noteUse();
  setInterval(() => {
    if (ALWAYS_IN_USE.includes(document.body.dataset.page) && !document.hidden) noteUse();
    const idleMs = Date.now() - Number(localStorage.getItem(LAST_USE));
    if (isPerson() && idleMs > IDLE_MINUTES * 60_000)
      signOut(`You were signed out after ${IDLE_MINUTES} idle minutes.`);
  }, IDLE_CHECK_MS);
}
