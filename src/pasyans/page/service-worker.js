// Keeps one whole release in the browser, so that the page opens with no connection. It never touches the API.

/**
 * TypeScript cannot hold a worker's types beside a page's.
 * @typedef {{request: Request, waitUntil(work: Promise<unknown>): void, respondWith(reply: Promise<Response>): void}} Call
 * @typedef {object} Scope
 * @property {ServiceWorkerRegistration} registration
 * @property {{claim(): Promise<void>, matchAll(options: object): Promise<unknown[]>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: Call) => void) => void} addEventListener
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

// Another site, or another app, may share the origin. All that is ours lies beneath this worker's folder.
const pathOf = (/** @type {string} */ address) => new URL(address, location.href).pathname;
const ROOT = pathOf("./");
const STATIC = `${ROOT}static/`;
// The release adds its hash. It names the cache, and the lock that each page of this release holds.
const RELEASE = pathOf("./static/");
const isRelease = (/** @type {string} */ name) => name.startsWith(STATIC) && /^\w+\/$/.test(name.slice(STATIC.length));
const PATIENCE_MS = 2000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim().then(dropOldReleases)));
worker.addEventListener("message", (event) => event.waitUntil(dropOldReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (request.method !== "GET" || path.startsWith("/api/")) return;
  if (path.startsWith(STATIC)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  else if (request.mode === "navigate") event.respondWith(freshOrKept(request));
});

/** All of it or nothing: after a failure the worker before stays, and the next visit tries again. */
async function install() {
  const names = /** @type {string[]} */ (await (await fetch(`${RELEASE}offline.json`)).json());
  await (await caches.open(RELEASE)).addAll(names.map((name) => RELEASE + name));
  await worker.skipWaiting();
}

/** From any release, as an older tab goes on asking for its own. @param {Request | string} request */
const kept = (request) => caches.match(request, { ignoreVary: true }).catch(() => undefined);

/** The server's document comes first, so that an upgrade shows at the next load. @param {Request} request */
async function freshOrKept(request) {
  const fresh = fetch(request);
  const usable = fresh.then(async (response) => {
    await response.clone().arrayBuffer();
    return response.status >= 500 || response.status === 429 ? null : response;
  });
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  return (await Promise.race([usable.catch(() => null), late])) ?? (await kept(`${RELEASE}index.html`)) ?? fresh;
}

async function dropOldReleases() {
  const names = (await caches.keys()).filter(isRelease);
  const { held = [] } = await navigator.locks.query();
  const inUse = held.map(({ name }) => String(name)).filter(isRelease);
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  // A page that is still loading has not said which release it runs, and a newer worker is filling a cache.
  if (pages.length > inUse.length || worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(names.filter((name) => ![RELEASE, ...inUse].includes(name)).map((name) => caches.delete(name)));
}
