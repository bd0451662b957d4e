// A plan's moves as the player counts them.

import { progressOf } from "../core/position.js";
import { drawsToWaste, isStockSeen, play } from "../core/rules.js";

/** @import { Position } from "../core/position.js" */

/** @typedef {{moves: string[], position: Position}} PlanStep one move, or a stretch of draws, with the position before it */

/** @param {string | undefined} move */
export const isStockMove = (move) => move === "d" || move === "r";

/** @param {Position} start @param {string[]} plan */
export function stepsOf(start, plan) {
  /** @type {PlanStep[]} */
  const steps = [];
  let position = start;
  for (const [index, move] of plan.entries()) {
    const drawsOn = isStockMove(move) && isStockMove(plan[index - 1]) && drawsToWaste(position);
    if (drawsOn) steps[steps.length - 1].moves.push(move);
    else steps.push({ moves: [move], position });
    position = play(position, move);
  }
  return steps;
}

/** The face of the card that a stretch of draws comes to, if the player has seen it. @param {PlanStep} step */
export function cardDrawnTo({ moves, position }) {
  const isKnown = moves.at(-1) === "d" && drawsToWaste(position) && isStockSeen(position);
  return isKnown ? moves.reduce(play, position).piles.waste.at(-1)?.face : undefined;
}

/** The moves up to the first that shows a new card, and with it. @param {Position} position @param {string[]} moves @returns {string[]} */
export function untilNewCard(position, [move, ...rest]) {
  if (!move) return [];
  const next = play(position, move);
  const showsCard = move === "d" ? !isStockSeen(position) : progressOf(next).hidden < progressOf(position).hidden;
  return showsCard ? [move] : [move, ...untilNewCard(next, rest)];
}
