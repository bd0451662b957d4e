// The moves that a link or a message carries.

import { replay } from "../core/replay.js";
import { opening } from "../core/rules.js";
import { normalize } from "../core/spelling.js";

/** @param {string} text @returns {string[]} */
export const splitMoves = (text) => normalize(text).match(/[^ ,;]+/g) ?? [];

/** Refuses the first that is unreadable or illegal. @param {import("../core/position.js").Deal} deal @param {string} text */
export function readMoves(deal, text) {
  const moves = splitMoves(text);
  replay(opening(deal), moves);
  return moves;
}
