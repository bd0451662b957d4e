// The moves that a link or a message carries.

import { Refusal } from "../app/refusal.js";
import { brokenRule, opening, play } from "../game/rules.js";
import { plain, quote } from "../game/spelling.js";

const MOVE = /^(d|r|[1-9w]-[1-9f](x([2-9]|[1-9]\d))?)$/;
// As in `rules/limits.py`: a server would refuse a longer game.
const MOST_MOVES = 20_000;

/** @param {string} text @returns {string[]} */
export const splitMoves = (text) => plain(text).match(/[^ ,;]+/g) ?? [];

/** Refuses the first that is unreadable or illegal. @param {import("../game/rules.js").Deal} deal @param {string} text */
export function readMoves(deal, text) {
  const moves = splitMoves(text);
  if (moves.length > MOST_MOVES)
    throw new Refusal({ reason: "too_large", cause: "too_many_moves", details: { limit: MOST_MOVES } });
  let position = opening(deal);
  for (const [index, move] of moves.entries()) {
    const cause = MOVE.test(move) ? brokenRule(position, move) : "unreadable_move";
    if (cause) throw new Refusal({ reason: "bad_move", cause, details: { value: quote(move) }, move: index + 1 });
    position = play(position, move);
  }
  return moves;
}
