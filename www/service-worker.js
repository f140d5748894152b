// Caches the hosted page for offline use. The build substitutes VERSION and FILES.
const VERSION = "$VERSION";
const FILES = ["$FILES"];

const CACHE_PREFIX = `orgot ${registration.scope} `;
/** The network timeout of a page request that the cache can answer. */
const NETWORK_TIMEOUT_MS = 3000;

async function cacheFiles() {
  const cache = await caches.open(CACHE_PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await skipWaiting();
}

/** Keeps the previous release's cache, for the tabs that still run it. */
async function deleteOldCaches() {
  const oldCacheNames = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + VERSION,
  );
  await Promise.all(oldCacheNames.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

/** The network comes first, so that a new release shows at the next visit. */
async function fetchPage(request) {
  const cachedResponse = await caches.match("./", { cacheName: CACHE_PREFIX + VERSION });
  const signal = cachedResponse && AbortSignal.timeout(NETWORK_TIMEOUT_MS);
  const networkResponse = await fetch(request.url, { cache: "no-cache", redirect: "manual", signal }).catch(
    () => undefined,
  );
  return networkResponse?.ok ? networkResponse : (cachedResponse ?? networkResponse ?? Response.error());
}

addEventListener("install", (event) => event.waitUntil(cacheFiles()));
addEventListener("activate", (event) => event.waitUntil(deleteOldCaches()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].replace(registration.scope, "");
  if (["", "index.html"].includes(path)) event.respondWith(fetchPage(request));
  else if (path.startsWith("assets/"))
    event.respondWith(
      caches.match(request, { ignoreVary: true }).then((cachedResponse) => cachedResponse ?? fetch(request)),
    );
});
