// Turns what the player does with one of Harp's seen cards into moves. A card is named by the draws that reach it:
// 0 for the top of the waste, and fewer for one that is buried there.

import { onDrop, stepOf, targets } from "./intent.js";
import { brokenRule, columnsOf } from "./rules.js";
import { drawingOrder, isStockSeen } from "./seen.js";

/**
 * @typedef {import("./rules.js").Position} Position
 * @typedef {import("./rules.js").Card} Card
 * @typedef {import("./intent.js").Intent} Intent
 */

const ALONE = { pile: "waste", index: 0 };

/** @param {Position} position @param {number} draws */
export const seenCard = (position, draws) => drawingOrder(position)[position.piles.waste.length - 1 + draws];

/** @param {Position} position @param {Card} card @returns {Position} */
const onWaste = (position, card) => ({ ...position, piles: { ...position.piles, waste: [{ ...card, up: true }] } });

/** Whether it could be played, were it on top of the waste. @param {Position} position @param {Card} card */
export function hasPlace(position, card) {
  const drawn = onWaste(position, card);
  return ["f", ...columnsOf(position)].some((to) => !brokenRule(drawn, `w-${to}`));
}

/** @param {number} count @returns {string[]} */
const drawing = (count) => Array(count).fill("d");

/** @param {Position} position @returns {Intent} */
const buried = ({ redeals }) => ({ refusal: redeals ? "note.after_redeal" : "note.waste_top" });

/** A tap may be a slip, so it spends no redeal. @param {Position} position @param {number} draws not 0 @returns {Intent} */
export const onSeenClick = (position, draws) => (draws > 0 ? stepOf(drawing(draws)) : buried(position));

/** The moves that bring it to the top of the waste, if they pass no unseen card. @param {Position} position @param {number} draws */
function movesTo(position, draws) {
  const { stock, waste } = position.piles;
  if (draws >= 0) return drawing(draws);
  return position.redeals && isStockSeen(position)
    ? [...drawing(stock.length), "r", ...drawing(waste.length + draws)]
    : null;
}

/** @param {Position} position @param {number} draws */
export const seenTargets = (position, draws) =>
  movesTo(position, draws) ? targets(onWaste(position, seenCard(position, draws)), ALONE) : [];

/** Draws up to it and plays it. On the waste, it is only drawn. @param {Position} position @param {number} draws @param {string} to @returns {Intent} */
export function onSeenDrop(position, draws, to) {
  if (to === "waste") return onSeenClick(position, draws);
  const way = movesTo(position, draws);
  if (!way) return buried(position);
  const drop = onDrop(onWaste(position, seenCard(position, draws)), ALONE, to);
  return drop.moves ? stepOf([...way, ...drop.moves]) : drop;
}
