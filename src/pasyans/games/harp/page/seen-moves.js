// What a tap or a drop does with a card of the stock or the waste that the player has seen. A card is named by the
// draws that reach it: 0 for the top of the waste, and fewer for one that is buried there.

import { onDrop, targets } from "../../../page/core/intent.js";
import { isStockSeen } from "../../../page/core/rules.js";

/** @import { Card, Position } from "../../../page/core/position.js" */

const ALONE = { pile: "waste", index: 0 };

/** The waste and the stock, from the first card drawn to the last. A redeal keeps this order. @param {Position} position */
export const drawingOrder = ({ piles }) => [...piles.waste, ...[...piles.stock].reverse()];

/** As if that card alone lay there. @param {Position} position @param {Card} card @returns {Position} */
export const onWaste = (position, card) => ({
  ...position,
  piles: { ...position.piles, waste: [{ ...card, up: true }] },
});

/** @param {number} count @returns {string[]} */
const drawing = (count) => Array(count).fill("d");

/** The moves that bring it to the top of the waste, if they pass no unseen card. @param {Position} position @param {number} draws */
function movesTo(position, draws) {
  const { stock, waste } = position.piles;
  if (draws >= 0) return drawing(draws);
  return position.redeals && isStockSeen(position)
    ? [...drawing(stock.length), "r", ...drawing(waste.length + draws)]
    : null;
}

/** @param {Position} position @param {number} draws @returns {import("../../../page/core/game-description.js").Tile} */
export function seenTile(position, draws) {
  const top = { pile: "waste", index: position.piles.waste.length - 1 };
  const card = drawingOrder(position)[top.index + draws];
  const way = movesTo(position, draws);
  const buried = { refusal: position.redeals ? "note.after_redeal" : "note.waste_top" };
  // A tap may be a slip, so it spends no redeal.
  const drawUpTo = draws > 0 ? { moves: drawing(draws) } : buried;
  /** @param {string} to */
  function drop(to) {
    if (to === "waste") return drawUpTo;
    if (!way) return buried;
    const last = onDrop(onWaste(position, card), ALONE, to);
    return last.moves ? { moves: [...way, ...last.moves], warning: draws < 0 ? "note.redealt" : undefined } : last;
  }
  const places = () => (way ? targets(onWaste(position, card), ALONE) : []);
  return { tap: draws ? drawUpTo : top, drag: { card, pile: draws ? "stock" : "waste", targets: places, drop } };
}
