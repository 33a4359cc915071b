// Shows the page that the address names, if the roles of whoever is signed in allow it.

import { hasRole, session, sessionEvents } from "../api/session.js";
import { learnTerms } from "../api/terms.js";
import { closeDialogs } from "../ui/dialogs.js";
import { fill, h, noteFocus } from "../ui/dom.js";
import { explain, failure, loading, pageHead } from "../ui/panels.js";
import { label } from "../words/labels.js";
import { accountControls, signOutWhenIdle } from "./account.js";
import { address, currentAddress } from "./addresses.js";
import { HOMES, PAGES } from "./pages.js";
import { renewSession, signIn } from "./sign-in.js";
import { signInPage, welcomePage } from "./sign-in-page.js";

const RENEWAL_PATIENCE_MS = 2000;
const SECRET_LINK = /^#(key|welcome)=([^/]*)\/?(.*)/;

const main = document.getElementById("page");
let visit = new AbortController();

function masthead(pages, shown = null) {
  const links = pages.map((page) =>
    h("a", { href: address(page.name), "aria-current": page === shown && "page" }, label(page.name)),
  );
  return [
    h("a.wordmark", { href: "#/" }, h("img", { src: "/console/icon.svg", alt: "" }), "Pitbook"),
    h("nav", { "aria-label": "Pages" }, links),
    accountControls(),
  ];
}

/** Lists come after their page, so the control is looked for until it is there or something else has the focus. */
function keepFocus(/** @type {AbortSignal} */ signal) {
  const refocus = noteFocus(main);
  if (!refocus) return;
  const watch = new MutationObserver(
    () => (document.activeElement !== document.body || refocus()) && watch.disconnect(),
  );
  watch.observe(main, { childList: true, subtree: true });
  signal.addEventListener("abort", () => watch.disconnect());
}

function turnTo(name, heading, content, { ownsKeyboard = true } = {}) {
  visit.abort();
  visit = new AbortController();
  closeDialogs();
  if (!ownsKeyboard && document.body.dataset.page === name) keepFocus(visit.signal);
  document.body.dataset.page = name;
  document.title = `${label(name)} · Pitbook`;
  fill(document.getElementById("masthead"), heading);
  fill(main, content);
  dispatchEvent(new Event("navigated"));
  return visit.signal;
}

function showEntrance(page) {
  turnTo("sign_in", null, page);
  main.querySelector("input").focus();
}

const showSignIn = (ended = {}) => showEntrance(signInPage(ended));

/** If the address is at fault, trying again cannot help, so there is also a way to the page's start. */
function failedPage({ name }, error) {
  const start = location.hash !== address(name) && h("a", { href: address(name) }, `Back to ${label(name)}`);
  return [pageHead(label(name), "This page could not be shown.", start), h("div.panel", failure(error, showPage))];
}

async function showPage() {
  if (!session()) return showSignIn();
  const asked = currentAddress();
  const pages = PAGES.filter((page) => hasRole(...page.roles));
  const named = (name) => pages.find((page) => page.name === name);
  const home = Object.keys(HOMES).find((/** @type {Api["Role"]} */ role) => hasRole(role));
  const page = named(asked.page) ?? named(HOMES[home]);
  const signal = turnTo(page.name, masthead(pages, page), loading(), { ownsKeyboard: Boolean(page.ownsKeyboard) });
  const parameters = page.name === asked.page ? asked.parameters : {};
  await learnTerms();
  if (signal.aborted) return;
  const content = await page.draw(parameters, signal).catch((error) => signal.aborted || failedPage(page, error));
  if (!signal.aborted) fill(main, content);
}

/** Browsers never send the part of a link that has the secret, and it is wiped before anything else is done. */
async function route() {
  const [, sort, secret, page] = location.hash.match(SECRET_LINK) ?? [];
  if (!sort) return void showPage();
  history.replaceState(null, "", `#/${page}`);
  if (sort === "welcome") return showEntrance(welcomePage(secret));
  await signIn(secret).then(
    () => void showPage(),
    (error) => showSignIn({ reason: explain(error), byKey: true }),
  );
}

export async function startRouter() {
  fill(main, loading());
  sessionEvents.addEventListener("ended", (/** @type {CustomEvent} */ event) => showSignIn(event.detail));
  signOutWhenIdle();
  const signedIn = Boolean(session());
  if (signedIn && !SECRET_LINK.test(location.hash)) {
    await Promise.race([renewSession(), new Promise((resolve) => setTimeout(resolve, RENEWAL_PATIENCE_MS))]);
  }
  addEventListener("hashchange", route);
  // If the stored key has turned out to be revoked, the page is already saying so.
  if (session() || !signedIn) await route();
}
