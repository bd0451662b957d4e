// Small things in `localStorage`, which may be full or forbidden. What it will not take lasts as long as the tab.

const PREFIX = "pasyans.";

/** @type {Map<string, unknown>} */
const unstored = new Map();

/** @param {string} key @returns {unknown} null if there is none */
export function readStored(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null forgets the key */
export function writeStored(key, value) {
  unstored.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (value !== null) unstored.set(key, value);
  }
}

/** @param {string} start */
export function keysStartingWith(start) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // There are only the tab's own.
  }
  return [...keys].filter((key) => key.startsWith(start));
}

export function clearStorage() {
  for (const key of keysStartingWith("")) writeStored(key, null);
}
