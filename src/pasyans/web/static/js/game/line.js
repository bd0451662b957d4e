// A line of play is its moves and a cursor. The moves past the cursor were undone, and can be redone.

/**
 * @typedef {{moves: string[], cursor: number}} Line
 * @typedef {string} Action a move, "undo" or "redo"
 */

/** @param {Action} action */
export const isMove = (action) => action !== "undo" && action !== "redo";

/** @param {Line} line @param {Action} action @returns {Line} */
export function after({ moves, cursor }, action) {
  if (isMove(action)) return { moves: [...moves.slice(0, cursor), action], cursor: cursor + 1 };
  return { moves, cursor: cursor + (action === "undo" ? -1 : 1) };
}

/** @param {Line} a @param {Line} b */
export function sharedLength(a, b) {
  const difference = a.moves.findIndex((move, index) => move !== b.moves[index]);
  return difference < 0 ? a.moves.length : difference;
}

/** True if `line` has every move of `part`. @param {Line} line @param {Line} part */
export const contains = (line, part) => sharedLength(part, line) === part.moves.length;

/** The actions that lead from one line to another that has moves of its own. @param {Line} from @param {Line} to */
export function actionsBetween(from, to) {
  /** @param {number} start @param {number} end @returns {Action[]} */
  const walk = (start, end) => Array(Math.abs(end - start)).fill(end < start ? "undo" : "redo");
  const shared = sharedLength(from, to);
  return [...walk(from.cursor, shared), ...to.moves.slice(shared), ...walk(to.moves.length, to.cursor)];
}
