// A game's verdicts. What its long searches proved stays on this device, and is not searched for again.

import { replay } from "../core/replay.js";
import { isWon, opening } from "../core/rules.js";
import { readNotes, writeNotes } from "../history/game-notes.js";
import { Verdicts } from "./verdicts.js";

/** @import { GameSession } from "../history/session.js" */

/** @type {WeakMap<object, Verdicts>} */
const KNOWN = new WeakMap();
// A proof takes some kilobytes of a small store.
const GAMES_KEPT = 20;

/** The game was marked as helped when it first asked for one. @param {GameSession} session */
export function verdictsOf(session) {
  const verdicts = KNOWN.get(session) ?? readVerdicts(session);
  KNOWN.set(session, verdicts);
  return verdicts;
}

/** @param {GameSession} session */
function readVerdicts(session) {
  const verdicts = new Verdicts((moves, proof) => keep(session, moves, proof));
  const { win, loss } = readNotes(session.document.id, "proof");
  if (Array.isArray(win) && wins(session, win)) verdicts.learn([], { verdict: "winnable", moves: win });
  if (Array.isArray(loss)) verdicts.learn(loss, { verdict: "unwinnable", moves: [] });
  return verdicts;
}

/** Compiled code checks no move. @param {GameSession} session @param {unknown[]} moves */
function wins(session, moves) {
  try {
    return isWon(replay(opening(session.game.deal), moves));
  } catch {
    return false;
  }
}

/** @param {GameSession} session @param {string[]} moves @param {import("./client.js").Proof} proof */
function keep({ document: { id }, game: { deal } }, moves, { winnable_through, lost_from, line }) {
  const win = winnable_through === null ? null : [...moves.slice(0, winnable_through), ...line];
  writeNotes(id, "proof", { win, loss: lost_from === null ? null : moves.slice(0, lost_from) });
  const ids = [...new Set([id, ...Object.values(readNotes(deal.game, "proved"))])];
  for (const old of ids.splice(GAMES_KEPT)) if ("win" in readNotes(old, "proof")) writeNotes(old, "proof", {});
  writeNotes(deal.game, "proved", ids);
}
