// Runs of one suit, and mixed sequences: cards that run down in rank but change suit. A sequence moves run by run, by
// way of empty columns.

import { cardsOf, formatMove, gapsOf, rank } from "../../../page/core/position.js";

/** @import { Card, Group, Position } from "../../../page/core/position.js" */

/** How many cards at the end of a column run down in one suit. @param {Card[]} cards */
export function runLength(cards) {
  const continues = (/** @type {Card} */ card, /** @type {Card} */ lower) =>
    card.up && card.face[1] === lower.face[1] && rank(card) === rank(lower) + 1;
  const lastBreak = cards.findLastIndex(
    (card, index) => index + 1 < cards.length && !continues(card, cards[index + 1]),
  );
  return cards.length - 1 - lastBreak;
}

/** @param {Position} position @param {Card[]} cards */
export function liftRefusal(position, cards) {
  const [runs, gaps] = [runsIn(cards), gapsOf(position)];
  if (runs.length === 1) return null;
  if (!runs.length || !gaps.length) return "error.group_needs_one_suit";
  return runs.length > mostRuns(gaps) ? "note.too_few_gaps" : null;
}

/**
 * Null unless it is a mixed sequence, and a column is empty.
 * @param {Position} position @param {Group} group @param {string} to a column
 */
export function dropSequence(position, group, to) {
  const cards = cardsOf(position, group);
  const [runs, gaps, onto] = [runsIn(cards), gapsOf(position), position.piles[to].at(-1)];
  if (runs.length < 2 || !gaps.length || to === group.pile) return null;
  if (onto && rank(onto) !== rank(cards[0]) + 1) return { refusal: "error.descending_ranks" };
  const spare = gaps.filter((gap) => gap !== to);
  if (runs.length > mostRuns(spare)) return { refusal: "note.too_few_gaps" };
  return { moves: sequenceMoves(runs, group.pile, to, spare) };
}

/** The sizes of its runs of one suit, the deepest first. Cards that are no sequence have none. @param {Card[]} cards @returns {number[]} */
function runsIn(cards) {
  if (!cards.every((card, index) => card.up && rank(card) === rank(cards[0]) - index)) return [];
  const last = runLength(cards);
  return cards.length ? [...runsIn(cards.slice(0, -last)), last] : [];
}

/** Each empty column on the way doubles it. @param {string[]} gaps */
const mostRuns = (gaps) => 2 ** gaps.length;

/**
 * The fewest moves of this kind: the upper runs wait in a gap, the lower ones go across, and the upper ones follow.
 * @param {number[]} runs no more than `mostRuns` @param {string} from @param {string} to @param {string[]} gaps
 * @returns {string[]}
 */
function sequenceMoves(runs, from, to, [gap, ...others]) {
  if (runs.length === 1) return [formatMove({ from, to, size: runs[0] })];
  const ways = runs.flatMap((_, cut) => {
    const [lower, upper] = [runs.slice(0, cut), runs.slice(cut)];
    if (!cut || Math.max(lower.length, upper.length) > mostRuns(others)) return [];
    const [away, across] = [sequenceMoves(upper, from, gap, others), sequenceMoves(lower, from, to, others)];
    return [[...away, ...across, ...sequenceMoves(upper, gap, to, others)]];
  });
  return ways.sort((a, b) => a.length - b.length)[0];
}
