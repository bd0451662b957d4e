// Looks for a line that ends a game in which every card has been seen. It is brief enough to run after each move, and
// may miss a line: then nothing is offered.

import { brokenRule, columnsOf, isWon, play, runLength, spell } from "./rules.js";
import { isAllSeen } from "./seen.js";

/** @typedef {import("./rules.js").Position} Position */

const MOST_POSITIONS = 400;

/** @type {WeakMap<Position, string[] | null>} */
const found = new WeakMap();

/** @param {Position} position @returns {string[] | null} */
export function finishingLine(position) {
  if (!isAllSeen(position) || isWon(position)) return null;
  if (!found.has(position)) {
    const harp = position.deal.game === "harp";
    found.set(position, harp ? (playOut(position, false) ?? playOut(position, true)) : joinRuns(position));
  }
  return found.get(position) ?? null;
}

/**
 * Harp's open columns all run downwards, so only the waste can bury a card.
 * @param {Position} start @param {boolean} builds whether the waste is also played to the columns
 */
function playOut(start, builds) {
  const columns = columnsOf(start);
  const wishes = ["w-f", ...columns.map((from) => `${from}-f`), ...(builds ? columns.map((to) => `w-${to}`) : [])];
  wishes.push("d", "r");
  const line = [];
  for (let position = start; !isWon(position); ) {
    const move = wishes.find((wish) => !brokenRule(position, wish));
    if (!move) return null;
    line.push(move);
    position = play(position, move);
  }
  return line;
}

/** Finger of Fate: goes on from the position with the fewest runs. @param {Position} start */
function joinRuns(start) {
  const columns = columnsOf(start);
  const seen = new Set();
  const waiting = [{ position: start, line: /** @type {string[]} */ ([]), cost: 0 }];
  for (let next = waiting.pop(); next && seen.size < MOST_POSITIONS; next = waiting.pop()) {
    for (const move of wholeRunMoves(next.position)) {
      const position = play(next.position, move);
      const line = [...next.line, move];
      if (isWon(position)) return line;
      const piles = columns.map((column) => position.piles[column]);
      const key = String(piles.map((cards) => cards.map((card) => card.face).join("")).sort());
      if (seen.has(key)) continue;
      seen.add(key);
      waiting.push({ position, line, cost: 10 * piles.reduce((sum, cards) => sum + runs(cards), 0) + line.length });
    }
    waiting.sort((a, b) => b.cost - a.cost);
  }
  return null;
}

/** A run is broken only to lengthen another of its suit. @param {Position} position */
function wholeRunMoves(position) {
  const { piles } = position;
  const columns = columnsOf(position);
  const moves = columns.flatMap((from) => {
    const run = runLength(piles[from]);
    return columns.flatMap((to) => {
      const size = run - piles[from].slice(-run).findLastIndex((card) => card.face === piles[to].at(-1)?.face) - 1;
      return size > 0 ? [spell({ from, to, size })] : [];
    });
  });
  return [...columns.map((from) => `${from}-f`), ...moves].filter((move) => !brokenRule(position, move));
}

/** @param {import("./rules.js").Card[]} cards @returns {number} */
const runs = (cards) => (cards.length ? 1 + runs(cards.slice(0, -runLength(cards))) : 0);
