import { NoAnswer, Refusal } from "../api/client.js";
import { now } from "../api/clock.js";
import { exactTime } from "../words/time.js";
import { button, fill, h, redrawer } from "./dom.js";
import { explain } from "./panels.js";

/** Gives a function that runs `work`, never twice at once: a call that comes meanwhile is served straight after. */
export function oneAtATime(work) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

/** A failure leaves the last figures on the page, and the connection's notice says why. */
const failed = (error) => error instanceof NoAnswer || error instanceof Refusal || reportError(error);

/** Runs `refresh` every so often until `signal` aborts. It returns a function that runs it now. */
export function poll(refresh, everyMs, /** @type {AbortSignal} */ signal) {
  const run = oneAtATime(() => signal.aborted || refresh().catch(failed));
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : document.hidden || run()), everyMs);
  addEventListener("online", run, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || run(), { signal });
  return run;
}

/**
 * Runs `refresh` now and then polls it, for a page that says how fresh it is. A first failure is thrown.
 * Place `asOf`, the time of the last success, and `warning`, which is hidden until a refresh fails. `again` runs it now.
 */
export async function keepFresh(refresh, { everyMs, zone, signal }) {
  const [asOf, warning] = [h("span"), h("div.callout.bad.stale", { role: "alert", hidden: true })];
  const warn = redrawer(warning, (since, why) => [
    h("p", h("strong", "Not up to date. "), `These figures are from ${since}. ${why}`),
    button("Try again", () => again()),
  ]);
  let readAt;
  async function read() {
    await refresh();
    readAt = exactTime(now(), zone);
    fill(asOf, `as of ${readAt.split(", ").at(-1)}`);
    warning.hidden = true;
  }
  function fallBehind(error) {
    warn(readAt, explain(error));
    warning.hidden = false;
  }
  await read();
  const again = poll(() => read().catch(fallBehind), everyMs, signal);
  return { asOf, warning, again };
}
