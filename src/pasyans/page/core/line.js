// A line of play is its moves and a cursor. The moves past the cursor were undone, and can be redone.

/**
 * @typedef {object} Line
 * @property {string[]} moves
 * @property {number} cursor
 * @property {number[]} [joined] the indexes of the moves that are undone and redone together with the one before
 * @typedef {string} Action a move, "undo" or "redo"
 */

/** @param {Action} action */
export const isMove = (action) => action !== "undo" && action !== "redo";

/** @param {Line} line @param {Action} action @param {boolean} [joins] @returns {Line} */
export function after({ moves, cursor, joined = [] }, action, joins = false) {
  if (!isMove(action)) return { moves, joined, cursor: cursor + (action === "undo" ? -1 : 1) };
  const standing = joined.filter((index) => index < cursor);
  return {
    moves: [...moves.slice(0, cursor), action],
    cursor: cursor + 1,
    joined: joins && cursor ? [...standing, cursor] : standing,
  };
}

/** @param {Line} a @param {Line} b */
export function sharedLength(a, b) {
  const difference = a.moves.findIndex((move, index) => move !== b.moves[index]);
  return difference < 0 ? a.moves.length : difference;
}
