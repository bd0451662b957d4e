// Has the browser keep every file of this release, for when the server is out of reach or has moved on to another.

// The server adds the release's hash.
const RELEASE = "/static/";
const WORKER = "/service-worker.js";

export async function keepRelease() {
  try {
    await startWorker();
  } catch {
    // There is none over plain HTTP, or in some private windows. The browser's ordinary cache serves an open tab.
    await fetchTheRest().catch(() => {});
  }
}

async function startWorker() {
  // Held until the page closes: the worker drops no release that is in use.
  await new Promise((granted, refused) => {
    navigator.locks.request(RELEASE, { mode: "shared" }, () => new Promise(() => granted(null))).catch(refused);
  });
  const registration = await navigator.serviceWorker.register(WORKER);
  await registration?.update().catch(() => {});
  // A new worker tidies for itself, and a message to the old one as it is retiring would keep it on for minutes.
  if (!registration?.installing && !registration?.waiting) registration?.active?.postMessage("tidy");
}

async function fetchTheRest() {
  const names = /** @type {string[]} */ (await (await fetch(`${RELEASE}offline.json`)).json());
  const loaded = new Set(performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname));
  const rest = names.map((name) => RELEASE + name).filter((address) => !loaded.has(address));
  await Promise.all(rest.map(async (address) => (await fetch(address, { priority: "low" })).blob()));
}
