import { NoAnswer, Refusal } from "../api/client.js";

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
