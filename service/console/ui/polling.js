import { NoAnswer, Refusal } from "../api/client.js";

/**
 * Runs `refresh` every so often until `signal` aborts, never twice at once. It returns a function that runs it now.
 * A failure leaves the last figures on the page, and the connection's notice says why.
 */
export function poll(refresh, everyMs, signal) {
  let [running, wanted] = [false, false];
  async function run() {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted && !signal.aborted) {
      wanted = false;
      await refresh().catch((error) => error instanceof NoAnswer || error instanceof Refusal || reportError(error));
    }
    running = false;
  }
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : document.hidden || run()), everyMs);
  addEventListener("online", run, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || run(), { signal });
  return run;
}
