// Has the browser keep every file of this release, for when the server is out of reach or has moved on to another.

/** The folder of this release's files. */
export const RELEASE = new URL("../", import.meta.url);
/** The page's own address: the root of a server, or any folder of a site. */
export const ROOT = new URL("../../", RELEASE);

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
    const hold = () => new Promise(() => granted(null));
    navigator.locks.request(RELEASE.pathname, { mode: "shared" }, hold).catch(refused);
  });
  const registration = await navigator.serviceWorker.register(`${ROOT}service-worker.js`);
  await registration?.update().catch(() => {});
  // A new worker tidies for itself, and a message to the old one as it is retiring would keep it on for minutes.
  if (!registration?.installing && !registration?.waiting) registration?.active?.postMessage("tidy");
}

async function fetchTheRest() {
  const names = /** @type {string[]} */ (await (await fetch(`${RELEASE}offline.json`)).json());
  const loaded = new Set(performance.getEntriesByType("resource").map(({ name }) => name));
  const rest = names.map((name) => RELEASE + name).filter((address) => !loaded.has(address));
  await Promise.all(rest.map(async (address) => (await fetch(address, { priority: "low" })).blob()));
}
