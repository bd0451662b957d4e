// Keeps one whole release in the browser, so that the page opens with no connection. It never touches the API.

/**
 * TypeScript cannot hold a worker's types beside a page's.
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {{simd?: boolean}} data of a message
 * @property {(work: Promise<unknown>) => void} waitUntil
 * @property {(reply: Promise<Response>) => void} respondWith
 * @typedef {object} Scope
 * @property {ServiceWorkerRegistration} registration
 * @property {{claim(): Promise<void>, matchAll(options: object): Promise<{url: string, postMessage(data: string): void}[]>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

// Another site, or another app, may share the origin. All that is ours lies beneath this worker's folder.
const pathOf = (/** @type {string} */ address, base = "") => new URL(address, new URL(base, location.href)).pathname;
const ROOT = pathOf("./");
const STATIC = `${ROOT}static/`;
// The release adds its hash. It names the cache, and the lock that each page of this release holds.
const RELEASE = pathOf("./static/");
const isRelease = (/** @type {string} */ name) => name.startsWith(STATIC) && /^\w+\/$/.test(name.slice(STATIC.length));
// A cache that all releases share.
const ENGINE = `${STATIC}engine`;
// The release fills it in. A server has the page at other paths too, and a site does not.
const MODE = String("<mode>");
const isPage = (/** @type {string} */ path) =>
  MODE === "site" ? [ROOT, `${ROOT}index.html`].includes(path) : !path.startsWith("/api/");
const TIMEOUT_MS = 2000;

worker.addEventListener("install", (event) => event.waitUntil(cacheRelease().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(cleanUp(event.data.simd)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (request.method !== "GET") return;
  if (path.startsWith(STATIC)) event.respondWith(cached(request).then((file) => file ?? fetch(request)));
  else if (request.mode === "navigate" && isPage(path)) event.respondWith(freshOrCached(request));
});

async function takeOver() {
  await worker.clients.claim();
  for (const page of await ourPages()) page.postMessage(RELEASE);
}

const ourPages = async () =>
  (await worker.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => isPage(pathOf(url)));

/** All of it or nothing: after a failure the worker before stays, and the next visit tries again. */
async function cacheRelease() {
  const cache = await caches.open(RELEASE);
  if (await cache.match(`${RELEASE}index.html`, { ignoreVary: true })) return;
  const names = /** @type {string[]} */ (await (await fetch(`${RELEASE}offline.json`)).json());
  await cache.addAll(names.map((name) => RELEASE + name));
}

/** The page asks for this once its table is up. @param {boolean | undefined} simd undefined with no WebAssembly */
async function cleanUp(simd) {
  await dropOldReleases();
  try {
    // Again, as another app on this origin may have deleted every cache but its own.
    await cacheRelease();
    if (simd !== undefined) await navigator.locks.request(ENGINE, () => cacheEngine(simd ? "plain.wasm" : "simd.wasm"));
  } catch {
    // The page asks again when the connection is back.
  }
}

/** One by one, so that a bad connection loses only the file that it was bringing. @param {string} needless the other build */
async function cacheEngine(needless) {
  const cache = await caches.open(ENGINE);
  for (const [name, path] of await engineFiles(RELEASE)) {
    if (!name.endsWith(needless) && !(await cached(path))) await cache.add(new Request(path, { priority: "low" }));
  }
}

/** @param {string} release @returns {Promise<string[][]>} each one's name and path */
async function engineFiles(release) {
  const addresses = (await (await cached(`${release}engine.json`))?.json()) ?? {};
  return Object.entries(addresses).map(([name, address]) => [name, pathOf(address, release)]);
}

/** From any release, as an older tab goes on asking for its own. @param {Request | string} request */
const cached = (request) => caches.match(request, { ignoreVary: true }).catch(() => undefined);

/** The host's document comes first, so that an upgrade shows at the next load. @param {Request} request */
async function freshOrCached(request) {
  // A file server may let the browser keep a document whose release it has since removed.
  const fresh = MODE === "site" ? fetch(request.url, { cache: "no-cache", redirect: "manual" }) : fetch(request);
  const usable = fresh.then(async (response) => {
    await response.clone().arrayBuffer();
    // Once a site is taken down, its players still need their games.
    const isAway = response.status >= (MODE === "site" ? 400 : 500) || response.status === 429;
    return isAway ? null : response;
  });
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, null));
  return (await Promise.race([usable.catch(() => null), late])) ?? (await cachedDocument()) ?? fresh;
}

/** Made anew: some hosts redirect `index.html` to its folder, and a browser will not show a redirected reply. */
async function cachedDocument() {
  const response = await cached(`${RELEASE}index.html`);
  return response && new Response(await response.blob(), { headers: response.headers });
}

async function dropOldReleases() {
  const names = (await caches.keys()).filter(isRelease);
  const { held = [] } = await navigator.locks.query();
  const inUse = held.map(({ name }) => String(name)).filter(isRelease);
  const pages = await ourPages();
  // A page that is still loading has not said which release it runs, and a newer worker is filling a cache.
  if (pages.length > inUse.length || worker.registration.installing || worker.registration.waiting) return;
  const staying = [RELEASE, ...inUse];
  const leaving = names.filter((name) => !staying.includes(name));
  if (!leaving.length) return;
  const needed = (await Promise.all(staying.map(engineFiles))).flat().map(([, path]) => path);
  const engine = await caches.open(ENGINE);
  for (const request of await engine.keys()) if (!needed.includes(pathOf(request.url))) await engine.delete(request);
  await Promise.all(leaving.map((name) => caches.delete(name)));
}
