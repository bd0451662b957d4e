// Finger of Fate's mixed sequences: cards that run down in rank but change suit. They move run by run, by way of
// empty columns.

import { rank, runLength, spell } from "./rules.js";

/** @typedef {import("./rules.js").Card} Card */

/** The sizes of its runs of one suit, the deepest first. Cards that are no sequence have none. @param {Card[]} cards @returns {number[]} */
export function runsIn(cards) {
  if (!cards.every((card, index) => card.up && rank(card) === rank(cards[0]) - index)) return [];
  const last = runLength(cards);
  return cards.length ? [...runsIn(cards.slice(0, -last)), last] : [];
}

/** Each empty column on the way doubles it. @param {string[]} gaps */
export const mostRuns = (gaps) => 2 ** gaps.length;

/**
 * The fewest moves of this kind: the upper runs wait in a gap, the lower ones go across, and the upper ones follow.
 * @param {number[]} runs no more than `mostRuns` @param {string} from @param {string} to @param {string[]} gaps
 * @returns {string[]}
 */
export function sequenceMoves(runs, from, to, [gap, ...others]) {
  if (runs.length === 1) return [spell({ from, to, size: runs[0] })];
  const ways = runs.flatMap((_, cut) => {
    const [lower, upper] = [runs.slice(0, cut), runs.slice(cut)];
    if (!cut || Math.max(lower.length, upper.length) > mostRuns(others)) return [];
    const [away, across] = [sequenceMoves(upper, from, gap, others), sequenceMoves(lower, from, to, others)];
    return [[...away, ...across, ...sequenceMoves(upper, gap, to, others)]];
  });
  return ways.sort((a, b) => a.length - b.length)[0];
}
