// A game's analysis, and the little of it that is kept for the statistics and for practice.

import { playable } from "../history/document.js";
import { readNotes, writeNotes } from "../history/game-notes.js";
import { idFor } from "../history/ids.js";
import { dealIn } from "../history/session.js";
import { summaryOf } from "../history/summary.js";
import { askEngine } from "./client.js";
import { download } from "./download.js";

/** @import { GameDocument } from "../history/document.js" */
/** @import { LineSummary } from "../history/summary.js" */
/** @import { Answers, Reply } from "./client.js" */

/** @typedef {{accuracy: number, decisions: number, mistakes: number[]}} KeptAnalysis with its mistakes' move numbers, the worst first */

/** @type {string | undefined} */
let version;

/** It changes with the engines' files, whose addresses hold their hashes. Undefined if they cannot be reached. */
export async function engineVersion() {
  const file = version ? null : await download(new URL("../../engine.json", import.meta.url)).catch(() => null);
  if (file) version = idFor(new TextDecoder().decode(file));
  return version;
}

/** Every step gives a line a new order. @param {LineSummary} line */
const keyOf = ({ order, move_count }) => `${version} ${order} ${move_count}`;

/** There is none until `engineVersion` has answered. @param {string} id a document's @param {LineSummary} line @returns {KeptAnalysis | undefined} */
export const keptAnalysis = (id, line) => readNotes(id, "analyses")[keyOf(line)];

/** Those that stand, or that won. @param {GameDocument} document @param {LineSummary} line */
export function movesOf({ lines }, { order, steps, move_count }) {
  const stored = lines.find((line) => line.order === order && JSON.stringify(line.steps) === JSON.stringify(steps));
  return stored && playable(stored).moves.slice(0, move_count);
}

/**
 * As `askEngine`. It marks no help.
 * @param {GameDocument} document @param {string[]} moves from its deal
 * @param {(reply: Reply<Answers["analysis"]>) => void} onReply @returns {() => void} to cancel it
 */
export function askAnalysis(document, moves, onReply, background = false) {
  const known = engineVersion();
  let isCancelled = false;
  /** @param {Reply<Answers["analysis"]>} reply */
  async function receive(reply) {
    await known;
    if (isCancelled) return;
    if (reply.answer) keepAnalysis(document, moves, reply.answer);
    onReply(reply);
  }
  const cancel = askEngine("analysis", dealIn(document), moves, receive, background);
  return () => {
    isCancelled = true;
    cancel();
  };
}

/** What was kept of other engines, or of lines that have moved on, is dropped. @param {GameDocument} document @param {string[]} moves @param {Answers["analysis"]} analysis */
function keepAnalysis(document, moves, { accuracy, decisions, mistakes }) {
  if (!version) return;
  const fresh = { accuracy, decisions, mistakes: mistakes.map(({ move }) => move) };
  const kept = summaryOf(document).lines.map((line) => {
    const isAnalysed = String(movesOf(document, line)) === String(moves);
    return [keyOf(line), isAnalysed ? fresh : keptAnalysis(document.id, line)];
  });
  writeNotes(document.id, "analyses", Object.fromEntries(kept));
}
