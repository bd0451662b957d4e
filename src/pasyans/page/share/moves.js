// The moves that a link or a message carries.

import { replay } from "../game/replay.js";
import { opening } from "../game/rules.js";
import { plain } from "../game/spelling.js";

/** @param {string} text @returns {string[]} */
export const splitMoves = (text) => plain(text).match(/[^ ,;]+/g) ?? [];

/** Refuses the first that is unreadable or illegal. @param {import("../game/rules.js").Deal} deal @param {string} text */
export function readMoves(deal, text) {
  const moves = splitMoves(text);
  replay(opening(deal), moves);
  return moves;
}
