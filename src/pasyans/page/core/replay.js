// Plays moves that come from outside the page: from a link, a file or the engine.

import { Refusal } from "./refusal.js";
import { brokenRule, play } from "./rules.js";
import { quote } from "./spelling.js";

const MOVE = /^(d|r|[1-9w]-[1-9f](x([2-9]|[1-9]\d))?)$/;
// As in `core/limits.py`: a server would refuse a longer game.
const MAX_MOVES = 20_000;

/**
 * The position after them. It refuses the first that is illegal, or is not spelt as Pasyans spells it.
 * @param {import("./position.js").Position} start @param {unknown[]} moves @param {string} misspelt the cause for that
 */
export function replay(start, moves, misspelt = "unreadable_move") {
  if (moves.length > MAX_MOVES)
    throw new Refusal({ reason: "too_large", cause: "too_many_moves", details: { limit: MAX_MOVES } });
  let position = start;
  for (const [index, move] of moves.entries()) {
    const cause = typeof move === "string" && MOVE.test(move) ? brokenRule(position, move) : misspelt;
    if (cause)
      throw new Refusal({
        reason: "bad_move",
        cause,
        details: { key: "moves", value: quote(move), game: start.deal.game },
        move: index + 1,
      });
    position = play(position, String(move));
  }
  return position;
}
