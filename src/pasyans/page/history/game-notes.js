// What this device notes beside a player's games. No note is a fact of a game, so none is synced or exported.

import { keysStartingWith, readStored, writeStored } from "../browser/local-storage.js";

const PREFIX = "notes.1.";

/** @param {string} owner a document's id, or a game's name @param {string} topic @returns {Record<string, any>} */
export const readNotes = (owner, topic) => Object(Object(readStored(PREFIX + owner))[topic]);

/** @param {string} owner @param {string} topic @param {object} notes */
export const writeNotes = (owner, topic, notes) =>
  writeStored(PREFIX + owner, { ...Object(readStored(PREFIX + owner)), [topic]: notes });

/** Notes go with their game, and with their player. @param {import("./game-store.js").GameStore} store @param {import("./game-store.js").ChangeEvent} change */
export async function forgetNotes(store, { ids, left }) {
  if (left) for (const key of keysStartingWith(PREFIX)) writeStored(key, null);
  for (const id of ids) {
    if (readStored(PREFIX + id) && "deleted" in Object(await store.get(id))) writeStored(PREFIX + id, null);
  }
}
