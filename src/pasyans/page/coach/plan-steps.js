// A plan's moves as the player counts them.

import { drawsToWaste, play } from "../core/rules.js";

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
