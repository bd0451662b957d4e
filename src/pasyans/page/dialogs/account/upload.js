// Imports an export in small pieces of whole lines, and adds up what came of each.

import { problemOf } from "../../core/refusal.js";
import { entriesOf } from "../../formats/reading.js";

/** @import { Problem } from "../../core/refusal.js" */
/** @import { Report } from "../../formats/import.js" */

/** @typedef {{text: string, number: number, share: number}} Line */

// A few dozen games: the server checks them between two other players' moves.
const PIECE_LETTERS = 32_000;
const PIECE_LINES = 100;

/**
 * `stop` says why the rest was not sent, if it was not.
 * @param {Blob} file @param {(lines: string[]) => Promise<Report>} importLines @param {(share: number) => void} onProgress
 * @returns {Promise<Report & {stop: Problem | null}>}
 */
export async function upload(file, importLines, onProgress) {
  /** @type {Report} */
  const total = { games: {}, settings_changed: false, refused: [], entries: 0, expected: null };
  try {
    for await (const lines of piecesOf(file)) {
      const report = await send(lines, importLines);
      for (const [outcome, count] of Object.entries(report.games))
        total.games[outcome] = (total.games[outcome] ?? 0) + count;
      total.settings_changed ||= report.settings_changed;
      total.refused.push(...report.refused.map(({ line, error }) => ({ line: lines[line - 1].number, error })));
      total.entries += report.entries;
      total.expected = report.expected ?? total.expected;
      onProgress(lines[lines.length - 1].share);
    }
    return { ...total, stop: null };
  } catch (error) {
    // The browser's own error: the file was moved or changed after it was picked.
    const stop = error instanceof DOMException ? { reason: "bad_record", cause: "file_gone" } : problemOf(error);
    return { ...total, stop };
  }
}

/** Each begins with the file's first line, which names the format. @param {Blob} file */
async function* piecesOf(file) {
  /** @type {Line[]} */
  let piece = [];
  let letters = 0;
  for await (const line of entriesOf(file)) {
    if (piece.length > PIECE_LINES || (piece.length > 1 && letters + line.text.length > PIECE_LETTERS)) {
      yield piece;
      [piece, letters] = [[piece[0]], 0];
    }
    piece.push(line);
    letters += line.text.length;
  }
  yield piece;
}

/** @param {Line[]} lines @param {(lines: string[]) => Promise<Report>} importLines @returns {Promise<Report>} */
async function send(lines, importLines) {
  try {
    return await importLines(lines.map(({ text }) => text));
  } catch (error) {
    const problem = problemOf(error);
    if (problem.reason !== "too_large" || lines.length !== 2) throw error;
    return { games: {}, settings_changed: false, refused: [{ line: 2, error: problem }], entries: 1, expected: null };
  }
}
