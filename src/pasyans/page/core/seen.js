// What the moves so far have shown the player.

import { columnsOf } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

/** After a redeal, every card of the stock has been drawn once. @param {Position} position */
export const isStockSeen = ({ deal, piles, redeals }) =>
  !piles.stock.length || redeals < Number(deal.rules.redeals ?? 0);

/** Harp's waste and stock, from the first card drawn to the last. A redeal keeps this order. @param {Position} position */
export const drawingOrder = ({ piles }) => [...piles.waste, ...[...piles.stock].reverse()];

/** @param {Position} position */
export const isAllSeen = (position) =>
  isStockSeen(position) && columnsOf(position).every((column) => position.piles[column][0]?.up ?? true);

/** How many moves were made since the last redeal or deal, or 0 if there is none. From right after one, it is the one before. @param {import("./game.js").Game} game */
export function movesSinceDeal({ deal, line: { moves, cursor } }) {
  const last = moves.slice(0, Math.max(0, cursor - 1)).lastIndexOf(deal.game === "harp" ? "r" : "d");
  return last < 0 ? 0 : cursor - last - 1;
}
