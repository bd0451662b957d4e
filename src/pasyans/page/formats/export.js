// Writes a site's export from the browser's own games, as `server/exporting.py` does from a database.

import { pause } from "../browser/pause.js";
import { lastOrder } from "../history/profiles.js";
import { exportLine, writeTime } from "./export-line.js";

// So many games at a time, and then the page has its turn.
const BATCH = 100;

/**
 * @param {import("../history/game-store.js").GameStore} store @param {object} settings those that the player chose
 * @param {string} release
 */
export async function writeExport(store, settings, release) {
  const rows = await store.read(({ tables, current }) => tables.all("games", [current.id]));
  /** @type {{game: import("../history/document.js").Stored, meta?: string | number}[]} */
  const all = rows.map(({ text, meta }) => ({ game: JSON.parse(String(text)), meta }));
  const orderOf = (/** @type {(typeof all)[number]} */ { game }) => ("lines" in game ? lastOrder(game) : 0);
  const byId = new Map(all.map(({ game }) => [game.id, game]));
  const first = { pasyans_export: 2, release, exported_at: writeTime(Date.now()) };
  const lines = [JSON.stringify(first), JSON.stringify({ settings })];
  for (const { game, meta } of all.sort((a, b) => orderOf(a) - orderOf(b))) {
    const text = JSON.stringify("lines" in game ? exportLine(game, byId.get(game.fork_of ?? "")) : game);
    lines.push(meta ? `${text.slice(0, -1)},"meta":${inAscii(String(meta))}}` : text);
    if (lines.length % BATCH === 0) await pause(0);
  }
  const end = { lines: lines.length - 1, games: all.filter(({ game }) => "lines" in game).length, damaged: 0 };
  lines.push(JSON.stringify({ end }));
  return { file: new Blob([lines.join("\n"), "\n"], { type: "application/jsonl" }), end };
}

/** On one line too. @param {string} json */
const inAscii = (json) =>
  json
    .replace(/[\r\t]/g, " ")
    .replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
