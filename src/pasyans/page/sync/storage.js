// The browser's own storage, which may be full or forbidden. What it will not take lasts as long as the tab.

const PREFIX = "pasyans.";
const FORGOTTEN = "forgotten.1";

/** @type {Map<string, unknown>} */
const unstored = new Map();
const forgottenBefore = recall(FORGOTTEN);

/** Whether the player's data was cleared since this page loaded. It must then neither store nor send what it holds. */
export const isForgotten = () => ![null, forgottenBefore].includes(recall(FORGOTTEN));

/** @param {string} key @returns {unknown} null if there is none */
export function recall(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null forgets the key @returns {boolean} whether it outlives the tab */
export function remember(key, value) {
  if (isForgotten()) return false;
  unstored.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    if (value !== null) unstored.set(key, value);
    return false;
  }
}

/** @param {string} start */
export function keysFrom(start) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // There are only the tab's own.
  }
  return [...keys].filter((key) => key.startsWith(start));
}

/** Leaves only a mark, by which even a tab that is asleep now will know. */
export function forgetAll() {
  for (const key of keysFrom("")) remember(key, null);
  remember(FORGOTTEN, Date.now());
}
