// This tab's games and their sync, joined to the browser.

import { keysStartingWith, readStored, writeStored } from "../browser/local-storage.js";
import { pause } from "../browser/pause.js";
import { Database } from "../history/database.js";
import { forgetNotes } from "../history/game-notes.js";
import { GameStore } from "../history/game-store.js";
import { randomId } from "../history/ids.js";
import { inIndexedDB } from "../history/indexeddb.js";
import { forgetVisits } from "../history/visits.js";
import { callApi, MODE } from "./api.js";
import { handOverSettings, onSettingsChange, receiveSettings, unsentSettings } from "./settings.js";
import { Sync } from "./sync.js";

/** @import { ChangeEvent } from "../history/game-store.js" */

const UNSAVED = "unsaved.1.";
// The server may know of a later game, or of another player, but it is not worth a long wait.
const FIRST_SYNC_MS = 2000;

export const games = new GameStore(new Database(inIndexedDB), new BroadcastChannel("pasyans.games"));

/** @type {import("./sync.js").Connection} */
const server = {
  send: (request) => callApi("POST", "/page/sync", request),
  longestWait: MODE === "serve" ? 10_000 : 1000,
  settings: { unsent: unsentSettings, receive: receiveSettings },
};
export const sync = new Sync(games, MODE === "site" ? null : server);

/** @param {(change: ChangeEvent) => void} listener */
export const onGamesChange = (listener) =>
  games.addEventListener("change", (event) => listener(/** @type {ChangeEvent} */ (event)));

/**
 * Calls that come while `read` is at work make one more run, as a first sync changes the games hundreds of times.
 * @param {() => Promise<unknown>} read
 */
export function oneReadAtATime(read) {
  let [isReading, isStale] = [false, false];
  return async () => {
    isStale = true;
    if (isReading) return;
    isReading = true;
    try {
      while (isStale) {
        isStale = false;
        await read();
      }
    } finally {
      isReading = false;
    }
  };
}

export async function loadGames() {
  const left = keysStartingWith(UNSAVED);
  await games.open(left.flatMap((key) => /** @type {typeof games.unsaved} */ (readStored(key) ?? [])));
  for (const key of left) writeStored(key, null);
  keepUnsaved();
  settingsOf = games.profile;
  sync.run();
  await Promise.race([sync.started, pause(FIRST_SYNC_MS)]);
  if (["outbox.1.", "games.1", "spares.1."].flatMap(keysStartingWith).length) {
    // Failing that, the keys stay for the next load.
    const module = await import("../history/release-0-1.js").catch(() => null);
    await module?.migrateRelease01(games);
  }
}

const unsavedKey = UNSAVED + randomId();

/** A page that closes cannot wait for IndexedDB, but `localStorage` takes its last moves at once. */
function keepUnsaved() {
  const { unsaved } = games;
  writeStored(unsavedKey, unsaved.length ? unsaved : null);
}

addEventListener("pagehide", keepUnsaved);
document.addEventListener("visibilitychange", keepUnsaved);
sync.addEventListener("change", () => readStored(unsavedKey) && keepUnsaved());
addEventListener("beforeunload", (event) => {
  if (games.storageProblem && games.unsaved.length && (MODE === "site" || sync.problem || sync.refused.size))
    event.preventDefault();
});

/** The profile whose settings are in force. */
let settingsOf = "";

onGamesChange(({ left }) => {
  if (left) forgetVisits();
  if (settingsOf && settingsOf !== games.profile)
    handOverSettings(left && settingsOf, games.profile, left === "deleted");
  settingsOf = games.profile;
});

onGamesChange((change) => forgetNotes(games, change));
onSettingsChange(() => Object.keys(unsentSettings()).length && sync.push());
