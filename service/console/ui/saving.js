// Sending a form, and finding out what became of it when its answer is lost.

import { NoAnswer, Refusal } from "../api/client.js";
import { h } from "./dom.js";
import { toast } from "./panels.js";

const RETRY_MS = 3000;
/** These come only after the server has looked for the request's key. A 403 or a proxy's 429 says nothing of it. */
const CONCLUSIVE = [404, 409, 422];
/** The key is taken, so the first request was saved, and the second was not quite the same. */
const SAVED = "idempotency_key_reused";
const UNKNOWN = "It is not known whether this was saved. Look before you enter it again.";

const unknown = (error) => new Refusal({ detail: `${error.message} ${UNKNOWN}` });

/** Keeps the form as it was sent, since only the same request can be asked about. It gives the way to undo that. */
function freeze(/** @type {HTMLFormElement} */ form, /** @type {NoAnswer} */ lost) {
  /** @type {HTMLInputElement[]} */
  const controls = Array.from(form.querySelectorAll(":enabled:not(footer *)"));
  const text = `${lost.message} It is not known yet whether this was saved. Keep this open, and it will find out.`;
  const notice = h("p.doubt.wide", { role: "alert" }, text);
  form.prepend(notice);
  form.querySelector(/** @type {"button"} */ ("footer > :last-child")).focus();
  notice.scrollIntoView({ block: "nearest" });
  for (const control of controls) control.disabled = true;
  return () => {
    notice.remove();
    for (const control of controls) control.disabled = false;
  };
}

/** Waits for the next try, which the form's own button brings forward. */
const pause = (/** @type {HTMLFormElement} */ form) =>
  new Promise((resolve) => {
    const signal = AbortSignal.timeout(RETRY_MS);
    signal.addEventListener("abort", resolve);
    form.addEventListener("submit", resolve, { signal });
  });

async function untilAnswered(/** @type {HTMLFormElement} */ form, /** @type {NoAnswer} */ lost, findOut) {
  const thaw = freeze(form, lost);
  try {
    for (await pause(form); form.isConnected; await pause(form)) {
      try {
        return await findOut();
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
      }
    }
    throw lost;
  } finally {
    thaw();
  }
}

/**
 * Runs `send`, and gives its answer. If none comes, the form says so, and `findOut` is run until one does. It ends well if the request
 * is saved, and is refused if not. Without it, the form can only say that nobody knows.
 */
export async function save(/** @type {HTMLFormElement} */ form, send, findOut) {
  try {
    return await send();
  } catch (lost) {
    if (!(lost instanceof NoAnswer)) throw lost;
    if (!findOut) throw unknown(lost);
    const answer = await untilAnswered(form, lost, findOut).catch((error) => {
      if (error.code === SAVED) return null;
      if (!(error.code && CONCLUSIVE.includes(error.status))) throw unknown(error);
      const reasons = error.errors.length ? error.errors : [{ detail: error.message }];
      throw new Refusal({ ...error, errors: [...reasons, { detail: "This was not saved." }] });
    });
    toast("Pitbook has answered: it was saved, once.");
    return answer;
  }
}

/**
 * A form's `submit` and `again`, for adding something that takes no idempotency key. `count(body)` says how many like it
 * there are. If there are more after a lost answer than before, it was saved, and the answer is null.
 */
export function addedOnce(count, add) {
  let before;
  async function submit(body) {
    before = undefined;
    before = await count(body);
    return add(body);
  }
  async function again(body) {
    if (before === undefined) return submit(body);
    const isSaved = async () => (await count(body)) > before;
    if (await isSaved()) return null;
    // The first request may have been on its way still, and then this one is refused as its double.
    return add(body).catch(async (error) => ((await isSaved()) ? null : Promise.reject(error)));
  }
  return { submit, again };
}
