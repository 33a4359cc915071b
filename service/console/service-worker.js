// Keeps a copy of the console's own files, so that a tablet can reload while the network is away.
// It never touches /v1, and the server's files win whenever the server answers.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "pitbook-console";
const PATIENCE_MS = 5000;

// Modules load in waves. On a network that swallows requests, only the first wave should have to find that out.
let awayUntil = 0;

function isOwn(address) {
  const { origin, pathname } = new URL(address);
  return origin === location.origin && (pathname === "/" || pathname.startsWith("/console/"));
}

async function freshOrKept(/** @type {Request} */ request) {
  const cache = await caches.open(CACHE);
  // By path alone, since the address of a sign-in link has a key in it.
  const path = new URL(request.url).pathname;
  const kept = await cache.match(path);
  if (kept && Date.now() < awayUntil) return kept;
  try {
    const response = await fetch(path, { signal: kept && AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) return kept ?? response;
    await cache.put(path, response.clone());
    return response;
  } catch {
    awayUntil = Date.now() + PATIENCE_MS;
    return kept ?? Response.error();
  }
}

async function keep(addresses) {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  await cache.addAll([...new Set(addresses)].filter((address) => isOwn(address) && !kept.has(address)));
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("message", (event) => event.waitUntil(keep(event.data)));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && isOwn(event.request.url)) event.respondWith(freshOrKept(event.request));
});
