import { worksTheFloor } from "../api/session.js";

const WORKER = "/service-worker.js";

/** Browsers allow this only over HTTPS or on localhost. Without it, all but reloading still works offline. */
export async function keepOfflineCopy() {
  if (!navigator.serviceWorker) return;
  if (worksTheFloor()) navigator.storage.persist(); // Asks that unsent entries are not evicted when the disk is full.
  const policy = window.trustedTypes?.createPolicy("service-worker", { createScriptURL: () => WORKER });
  // It fails when the network is away, and the worker from before then carries on.
  await navigator.serviceWorker.register(policy?.createScriptURL("") ?? WORKER).catch(() => {});
  const { active } = await navigator.serviceWorker.ready;
  active.postMessage([`${location.origin}/`, ...performance.getEntriesByType("resource").map(({ name }) => name)]);
}
