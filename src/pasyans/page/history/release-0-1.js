// Moves what release 0.1 left in the browser: above all, the steps that it had yet to send.

import { keysStartingWith, readStored, writeStored } from "../browser/local-storage.js";
import { includes, newDocument, stepCount } from "./document.js";
import { GameSession } from "./session.js";
import { updateVisit } from "./visits.js";

/**
 * @typedef {object} Outbox
 * @property {string} id
 * @property {import("../core/position.js").Deal} deal
 * @property {import("../core/line.js").Line & {version: number, elapsed: number}} saved the game as the server had it
 * @property {{action: string, elapsed: number, joins?: boolean}[]} steps made since
 * @property {{origin: "deal" | "restart" | "fork", parent?: string} | null} birth set if the server lacked the game
 * @typedef {[id: string, version: number, milliseconds: number]} Lap
 */

// Copies of what the server has, and deals that the page now makes for itself.
const NEEDLESS = ["games.1", "spares.1.", "turn.1.", "forgotten.1"];

/** Best after a sync, as only the server knew a game's undos. @param {import("./game-store.js").GameStore} store */
export async function migrateRelease01(store) {
  const latestFirst = /** @type {{id: string}[]} */ (readStored("games.1") ?? []).map(({ id }) => id);
  const place = (/** @type {Outbox} */ { id }) => latestFirst.indexOf(id) + 1 || latestFirst.length + 1;
  const laps = /** @type {Lap[]} */ (readStored("laps.1") ?? []);
  const keys = keysStartingWith("outbox.1.");
  const outboxes = keys.flatMap((key) => /** @type {Outbox | null} */ (readStored(key)) ?? []);
  for (const outbox of outboxes.sort((a, b) => place(b) - place(a))) await replayOutbox(store, outbox);

  for (const [id, version, lap] of laps) {
    const game = await store.get(id);
    const isOfLap = (/** @type {import("./document.js").StoredLine} */ { steps }) => stepCount(steps) === version + 1;
    const line = game && "lines" in game && game.lines.find(isOfLap);
    if (line) updateVisit(id, { left: { steps: line.steps, order: line.order, lap } });
  }
  for (const [id, earlier] of /** @type {string[][]} */ (readStored("earlier.1") ?? [])) {
    updateVisit(id, { earlier: { id: earlier, steps: {} } });
  }
  // In memory alone, the steps would be lost with the tab: they stay until the server has them.
  const isSafe = !store.storageProblem || !store.unsaved.length;
  for (const key of [...(isSafe ? keys : []), "laps.1", "earlier.1", ...NEEDLESS.flatMap(keysStartingWith)])
    writeStored(key, null);
}

/** @param {import("./game-store.js").GameStore} store @param {Outbox} outbox */
async function replayOutbox(store, { id, deal, saved, steps, birth }) {
  const known = await store.get(id);
  if (known && "deleted" in known) return;
  // That release also called it a fork when it sent a game anew.
  const parent = birth?.origin === "fork" && birth.parent !== id ? birth.parent : undefined;
  const born = newDocument(deal, parent ? "fork" : birth?.origin === "restart" ? "restart" : "deal", store.stamp());
  const moves = saved.moves.join(" ");
  const start = {
    ...born.lines[0],
    steps: { [writerOf(`${moves}|${saved.cursor}`)]: saved.version + 1 },
    moves,
    cursor: saved.cursor,
    joined: saved.joined ?? [],
    elapsed_ms: saved.elapsed,
  };
  const { at, order } = start;
  const line = known?.lines.find((line) => includes(line.steps, start.steps) && includes(start.steps, line.steps));
  const made = { ...born, id, fork_of: parent ?? null, began: moves ? { at, order } : null, lines: [start] };
  if (known && !steps.length) return;
  const session = new GameSession(store, known ?? made, line ?? start);
  for (const { action, joins, elapsed } of steps) session.act(action, joins, elapsed);
  await session.save();
}

/** The twin of `writer_of` in `formats/release_0_1.py`. @param {string} text */
export const writerOf = (text) =>
  `r${[...text].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 2 ** 32, 0)}`;
