// Has the browser keep every file of this release, for when the server is out of reach or has moved on to another.

import { RELEASE, ROOT } from "../browser/release.js";
import { engineLoaded } from "../engine/client.js";

const WORKER = `${ROOT}service-worker.js`;

/** @param {() => void} onUpdate for when the browser has all of a later release, which the next load will run */
export async function cacheRelease(onUpdate) {
  try {
    await startWorker(onUpdate);
  } catch {
    // There is none over plain HTTP, or in some private windows. The browser's ordinary cache serves an open tab.
    await fetchTheRest().catch(() => {});
  }
}

/** @param {() => void} onUpdate */
async function startWorker(onUpdate) {
  // Held until the page closes: the worker drops no release that is in use.
  await new Promise((granted, refused) => {
    const hold = () => new Promise(() => granted(null));
    navigator.locks.request(RELEASE.pathname, { mode: "shared" }, hold).catch(refused);
  });
  const { serviceWorker } = navigator;
  let isOld = false;
  // A worker names its release as it takes over.
  serviceWorker.onmessage = ({ data, source }) => {
    if (Object(source).scriptURL !== WORKER) return;
    askWorkerToCleanUp();
    isOld = data !== RELEASE.pathname;
    if (isOld) onUpdate();
  };
  async function check() {
    const registration = await serviceWorker.register(WORKER);
    await registration?.update().catch(() => {});
    askWorkerToCleanUp();
  }
  // An app on the home screen may go for weeks with no load, and a download may have broken off.
  const checkAgain = () => document.hidden || check().catch(() => {});
  document.addEventListener("visibilitychange", () => (isOld && !document.hidden ? onUpdate() : checkAgain()));
  addEventListener("online", checkAgain);
  await check();
}

/** The worker then drops old releases and caches the engine. The page's engine loads first, or a file might come twice. */
async function askWorkerToCleanUp() {
  await engineLoaded();
  const { hasSimd } = await import("../engine/binding.js").catch(() => ({ hasSimd: null }));
  const simd = typeof WebAssembly === "undefined" ? undefined : hasSimd?.();
  const registration = await navigator.serviceWorker.ready;
  // A message to a worker as it is retiring would keep it on for minutes.
  if (!registration.installing && !registration.waiting) registration.active?.postMessage({ simd });
}

async function fetchTheRest() {
  const names = /** @type {string[]} */ (await (await fetch(`${RELEASE}offline.json`)).json());
  const loaded = new Set(performance.getEntriesByType("resource").map(({ name }) => name));
  const rest = names.map((name) => RELEASE + name).filter((address) => !loaded.has(address));
  await Promise.all(rest.map(async (address) => (await fetch(address, { priority: "low" })).blob()));
}
